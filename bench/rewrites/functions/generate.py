"""Makes up functions that use few variables, so that their tests and effects bear on each other."""

from __future__ import annotations

import re
from copy import deepcopy
from random import Random

from bench.rewrites.functions.code import STATEMENT, TRUTHS, Code, Member, block, construct
from bench.rewrites.functions.language import HOLE, Language

PARAMETERS = {
    "a": "int", "b": "int", "c": "bool", "d": "double", "w": "long", "x": "box", "y": "box",
    "s": "text", "t": "text", "xs": "list", "ys": "array", "p": "cell", "q": "cell", "o": "any",
    "k": "small", "sb": "buffer", "m": "map", "u": "point",
}  # fmt: skip
BLOCKS = {"block", "loop", "body"}
FLAG = "v0"


class Author:
    def __init__(self, language: Language, random: Random) -> None:
        self.language, self.random = language, random
        self.types = ["int", "bool", *random.sample(sorted(set(PARAMETERS.values())), 2)]
        self.result = random.choice(self.types)
        self.written: list[Code] = []
        self.locals = 0

    def function(self) -> Member:
        scope = dict(PARAMETERS)
        statements = self.flag_in_loop(scope) if self.random.random() < 0.1 else []
        statements += self.statements(scope, self.random.randint(1, 4), depth=2, in_loop=False)
        end = construct("return", self.expression(self.result, scope, 1))
        return Member("run", self.result, PARAMETERS, block(*statements, end))

    def flag_in_loop(self, scope: dict[str, str]) -> list[Code]:
        """Declares a truth value that each round may leave to the next."""
        scope[FLAG], inner = "bool", scope | {"e0": "int", FLAG: "bool"}
        first, later = (Code("form", "bool", self.random.choice(TRUTHS)) for _ in range(2))
        value = self.random.choice([later, self.expression("bool", inner, 2)])
        write = Code("assign", "bool", FLAG, [value])
        guarded = construct("if", self.expression("bool", inner, 1), block(write), block())
        body = self.statements(dict(inner), self.random.randint(0, 2), depth=1, in_loop=True)
        body.insert(self.random.randint(0, len(body)), self.random.choice([write, guarded]))
        loop = Code("each", "int", "e0", [self.expression("array", scope, 0), block(*body)])
        use = construct("use", Code("name", "bool", FLAG))
        return [Code("declare", "bool", FLAG, [first]), loop, use]

    def form(
        self, type: str, scope: dict[str, str], depth: int, holds_blocks: bool = False
    ) -> Code | None:
        def fits(template: str) -> bool:
            holes = set(re.findall(HOLE, template))
            return holes - BLOCKS <= set(self.types) and bool(holes & BLOCKS) == holds_blocks

        def fill(hole: str) -> Code:
            if hole == "body":
                return block(*self.statements(dict(scope), 1, depth=0, in_loop=False))
            if hole in BLOCKS:
                return self.block(scope, depth, in_loop=hole == "loop")
            return self.expression(hole, scope, depth - 1)

        if not (templates := list(filter(fits, self.language.forms[type]))):
            return None
        self.locals += 1
        template = self.random.choice(templates).replace("#", str(self.locals))
        return Code("form", type, template, [fill(hole) for hole in re.findall(HOLE, template)])

    def expression(self, type: str, scope: dict[str, str], depth: int) -> Code:
        def is_usable(code: Code) -> bool:
            return code.type == type and code.free_names().keys() <= scope.keys()

        draw = self.random.random()
        if draw < 0.15 and (earlier := list(filter(is_usable, self.written))):
            return deepcopy(self.random.choice(earlier))
        code = None
        if depth > 0 and type == "bool" and draw > 0.7:
            tests = [self.expression(type, scope, max(depth - 1, 1)) for _ in range(2)]
            code = construct(self.random.choice(["and", "or"]), *tests, type=type)
        elif depth > 0 and draw > 0.92:
            values = [self.expression(type, scope, depth - 1) for _ in range(2)]
            code = construct("choice", self.expression("bool", scope, 1), *values, type=type)
        elif (depth > 0 and draw > 0.25) or draw > 0.85:
            code = self.form(type, scope, depth)
        if code:
            self.written.append(code)
            return code
        names = [name for name, own in scope.items() if own == type]
        return Code("name", type, self.random.choice(names + names[-1:]))

    def statements(
        self, scope: dict[str, str], count: int, depth: int, in_loop: bool
    ) -> list[Code]:
        """Adds the locals that they declare to `scope`."""
        statements = [self.statement(scope, depth, in_loop) for _ in range(count)]
        used = {code.text for code in block(*statements).walk() if code.kind == "name"}
        unused = [it for it in statements if it.kind == "declare" and it.text not in used]
        return statements + [construct("use", Code("name", it.type, it.text)) for it in unused]

    def block(self, outer: dict[str, str], depth: int, in_loop: bool) -> Code:
        scope = dict(outer)
        statements = self.statements(scope, self.random.randint(1, 2), depth - 1, in_loop)
        jump = self.random.choice(["return", "throw", *["break", "continue"] * in_loop, *[""] * 5])
        if jump:
            value = [self.expression(self.result, outer, 1)] * (jump == "return")
            statements = statements * self.random.randint(0, 1) + [construct(jump, *value)]
        return block(*statements)

    def statement(self, scope: dict[str, str], depth: int, in_loop: bool) -> Code:
        def inner(in_loop: bool = in_loop, **more: str) -> Code:
            return self.block(scope | more, depth, in_loop)

        simple = ["form"] * 4 + ["declare"] * 3 + ["assign"] * 2
        kind = self.random.choice(
            simple + ["if"] * 5 + ["each"] + ["compound"] * 3 if depth else simple
        )
        assignable = [name for name in scope if name.startswith("v")]
        self.locals += 1
        match kind:
            case "assign" if assignable:
                name = self.random.choice(assignable)
                return Code(kind, scope[name], name, [self.expression(scope[name], scope, 2)])
            case "declare":
                name, type = f"v{self.locals}", self.random.choice(self.types)
                value = self.expression(type, scope, 2)
                scope[name] = type
                return Code(kind, type, name, [value])
            case "if":
                otherwise = inner() if self.random.random() < 0.4 else block()
                return construct(kind, self.expression("bool", scope, 2), inner(), otherwise)
            case "each":
                name = f"e{self.locals}"
                source = self.expression(self.random.choice(["list", "array"]), scope, 0)
                return Code(kind, "int", name, [source, inner(True, **{name: "int"})])
            case "compound":
                return self.form(STATEMENT, scope, depth, holds_blocks=True) or block()
        return self.form(STATEMENT, scope, 2) or block()
