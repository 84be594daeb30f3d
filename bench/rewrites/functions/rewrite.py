"""Rewrites a program as people refactor, but with no care for whether that is safe."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import deepcopy
from random import Random

from bench.rewrites.functions.code import JUMPS, STATEMENT, Code, Member, block, construct, negated
from bench.rewrites.functions.language import HOLE, Language

Way = list[tuple[Code, int]]


def end_of(way: Way) -> Code:
    holder, at = way[-1]
    return holder.parts[at]


def is_value(way: Way) -> bool:
    return way[-1][0].kind != "block" and end_of(way).kind != "block"


class Editor:
    """Each rewrite picks a place, and says whether it changed anything."""

    def __init__(self, program: list[Member], language: Language, random: Random) -> None:
        self.program, self.language, self.random = program, language, random
        self.body = program[0].body

    def pick(self, fits: Callable[[Way], bool]) -> Way | None:
        ways = [way for way in self.body.places() if fits(way)]
        return self.random.choice(ways) if ways else None

    def of_kind(self, *kinds: str) -> Way | None:
        return self.pick(lambda way: end_of(way).kind in kinds)

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{self.random.randrange(100, 1000)}"

    def held_as(self, type: str) -> str:
        """Mostly its own type, and now and then one that it converts to."""
        others = self.language.conversions.get(type, [])
        return self.random.choice(others) if others and self.random.random() < 0.2 else type

    def replace(self, old: Code, new: Code, where: Code) -> None:
        """Replaces some code, and half of the time its copies in `where` too."""
        copies = (
            [code for code in where.walk() if code == old] if self.random.random() < 0.5 else []
        )
        for code in [old, *copies]:
            code.become(deepcopy(new))

    def extract_variable(self) -> bool:
        if not (way := self.pick(lambda way: is_value(way) and bool(end_of(way).parts))):
            return False
        holder, at = self.random.choice([step for step in way if step[0].kind == "block"])
        at = self.random.choice([at, self.random.randint(0, at)])
        value, name = deepcopy(end_of(way)), self.fresh("v")
        type = self.held_as(value.type)
        self.replace(end_of(way), Code("name", type, name), block(*holder.parts[at:]))
        holder.parts.insert(at, Code("declare", type, name, [value]))
        return True

    def inline_variable(self) -> bool:
        if not (way := self.of_kind("declare")):
            return False
        local = way[-1][0].parts.pop(way[-1][1])
        for use in [it for it in self.body.walk() if (it.kind, it.text) == ("name", local.text)]:
            use.become(deepcopy(local.parts[0]))
        return True

    def extract_expression(self) -> bool:
        if not (way := self.pick(lambda way: is_value(way) and bool(end_of(way).parts))):
            return False
        value, given = deepcopy(end_of(way)), {}
        for part in self.random.sample(list(value.walk())[1:], self.random.randint(0, 1)):
            given[name := self.fresh("n")] = deepcopy(part)
            part.become(Code("name", self.held_as(part.type), name))
        call = self.helper(value.type, block(construct("return", value)), given)
        self.replace(end_of(way), call, self.body)
        return True

    def extract_statements(self) -> bool:
        if not (way := self.pick(lambda way: way[-1][0].kind == "block")):
            return False
        holder, start = way[-1]
        end = self.random.randint(start + 1, len(holder.parts))
        body = block(*holder.parts[start:end])
        written = [it for it in body.walk() if it.kind in ("assign", "declare")]
        if any(code.kind in JUMPS for code in body.walk()):
            statement = construct("return", self.helper(self.program[0].type, body, {}))
        elif written and self.random.random() < 0.7:
            local = self.random.choice(written)
            body.parts.append(construct("return", Code("name", local.type, local.text)))
            statement = Code(
                local.kind, local.type, local.text, [self.helper(local.type, body, {})]
            )
        else:
            statement = self.helper(STATEMENT, body, {})
        holder.parts[start:end] = [statement]
        return True

    def helper(self, type: str, body: Code, given: dict[str, Code]) -> Code:
        """Adds a function, and gives its call. `given` are the arguments that are no variables."""
        parameters = body.free_names()
        self.program.append(Member(name := self.fresh("part"), type, parameters, body))
        arguments = [given.get(it, Code("name", own, it)) for it, own in parameters.items()]
        return Code("call", type, name, arguments)

    def extract_field(self) -> bool:
        def needs_no_variable(way: Way) -> bool:
            return is_value(way) and end_of(way).kind == "form" and not end_of(way).free_names()

        if not (way := self.pick(needs_no_variable)):
            return False
        value, name = deepcopy(end_of(way)), self.fresh("kept")
        kind = self.random.choice(["field", "constant", "property"])
        self.program.append(Member(name, value.type, {}, value, kind))
        self.replace(end_of(way), Code("form", value.type, name), self.body)
        return True

    def rename(self) -> bool:
        """A variable or a helper, often to a name that means something already."""
        declared = [it.text for it in self.body.walk() if it.kind in ("declare", "each")]
        helpers = [member.name for member in self.program[1:]]
        if not declared + helpers:
            return False
        old = self.random.choice(declared + helpers)
        taken = (
            [*helpers, "put", "toString"]
            if old in helpers
            else [*declared, "count", "note", "it", "n", "size"]
        )
        new = self.random.choice([*taken, self.fresh(old)])
        for member in self.program:
            member.name = new if member.name == old else member.name
            member.parameters = {
                new if it == old else it: own for it, own in member.parameters.items()
            }
            for code in member.body.walk():
                code.text = new if code.text == old else code.text
        return old != new

    def reorder_parameters(self) -> bool:
        """Its calls mostly follow."""
        if not (helpers := [it for it in self.program[1:] if len(it.parameters) > 1]):
            return False
        helper = self.random.choice(helpers)
        helper.parameters = dict(reversed(helper.parameters.items()))
        for call in (code for member in self.program for code in member.body.walk()):
            if call.text == helper.name and self.random.random() < 0.8:
                call.parts.reverse()
        return True

    def move_statement(self) -> bool:
        """Past its neighbour, into that, or out of its own block."""
        if not (way := self.pick(lambda way: way[-1][0].kind == "block")):
            return False
        holder, at = way[-1]
        statement = holder.parts.pop(at)
        places = [(holder, near) for near in (at - 1, at + 1) if 0 <= near <= len(holder.parts)]
        for near in holder.parts[max(at - 1, 0) : at + 1]:
            inner = [part for part in near.parts if part.kind == "block"]
            places += [(part, end) for part in inner for end in (0, len(part.parts))]
        if len(way) > 2:
            places += [(way[-3][0], way[-3][1] + after) for after in (0, 1)]
        target, to = self.random.choice(places or [(holder, at)])
        target.parts.insert(to, statement)
        return bool(places)

    def share_statement(self) -> bool:
        """Copies the neighbour of an `if` into both its branches."""
        if not (way := self.of_kind("if")):
            return False
        (holder, at), choice = way[-1], end_of(way)
        near = at + self.random.choice([-1, 1])
        if not 0 <= near < len(holder.parts):
            return False
        statement = holder.parts.pop(near)
        for branch in choice.parts[1:]:
            branch.parts.insert(0 if near < at else len(branch.parts), deepcopy(statement))
        return True

    def swap_operands(self) -> bool:
        def has_like_parts(way: Way) -> bool:
            parts = end_of(way).parts
            return is_value(way) and len(parts) == 2 and parts[0].type == parts[1].type

        if way := self.pick(has_like_parts):
            end_of(way).parts.reverse()
        return bool(way)

    def invert(self) -> bool:
        if not (way := self.of_kind("if", "choice", "and", "or")):
            return False
        code = end_of(way)
        if dual := {"and": "or", "or": "and"}.get(code.kind):
            code.become(negated(construct(dual, *map(negated, code.parts), type="bool")))
        else:
            code.parts = [negated(code.parts[0]), code.parts[2], code.parts[1]]
        return True

    def invert_variable(self) -> bool:
        """A local holds the opposite, and now and then a read or a write is overlooked."""
        way = self.pick(lambda it: (end_of(it).kind, end_of(it).type) == ("declare", "bool"))
        if not way:
            return False
        name = end_of(way).text
        for code in [it for it in self.body.walk() if it.text == name]:
            if self.random.random() < 0.1:
                continue
            if code.kind == "name":
                code.become(negated(Code("name", "bool", name)))
            elif code.kind in ("declare", "assign"):
                code.parts = [negated(code.parts[0])]
        return True

    def split_test(self) -> bool:
        """`&&` as nested statements, and `||` as a chain or as two in a row."""
        if not (
            way := self.pick(
                lambda way: way[-1][0].kind == "if" and end_of(way).kind in ("and", "or")
            )
        ):
            return False
        choice, (first, second) = way[-1][0], end_of(way).parts
        _, then, otherwise = choice.parts
        inner = construct("if", second, deepcopy(then), deepcopy(otherwise))
        if end_of(way).kind == "and":
            choice.parts = [first, block(inner), self.random.choice([otherwise, block()])]
        elif self.random.random() < 0.5:
            choice.parts = [first, then, block(inner)]
        else:
            choice.parts = [first, then, block()]
            way[-2][0].parts.insert(way[-2][1] + 1, inner)
        return True

    def drop_else(self) -> bool:
        if not (
            way := self.pick(
                lambda way: end_of(way).kind == "if" and bool(end_of(way).parts[2].parts)
            )
        ):
            return False
        holder, at = way[-1]
        holder.parts[at + 1 : at + 1] = end_of(way).parts[2].parts
        end_of(way).parts[2] = block()
        return True

    def choose_by_statement(self) -> bool:
        if not (way := self.of_kind("choice")):
            return False
        holder, at = [step for step in way if step[0].kind == "block"][-1]
        choice, branches = end_of(way), []
        test, *values = choice.parts
        for value in values:
            choice.become(value)
            branches.append(block(deepcopy(holder.parts[at])))
        holder.parts[at] = construct("if", test, *branches)
        return True

    def reword(self) -> bool:
        """Puts a form in words that mean the same, or nearly."""

        def has_synonyms(way: Way) -> bool:
            return end_of(way).kind == "form" and end_of(way).text in self.language.synonyms

        if not (way := self.pick(has_synonyms)):
            return False
        code = end_of(way)
        template = self.random.choice(self.language.synonyms[code.text])
        order = [int(digit) for digit in re.findall(r"\$(\d)", template)]
        code.text = re.sub(
            r"\$(\d)", lambda it: "$" + re.findall(HOLE, code.text)[int(it[1])], template
        )
        code.parts = [deepcopy(code.parts[at]) for at in order]
        return True


REWRITES = [
    *[Editor.extract_variable] * 4,
    *[Editor.inline_variable, Editor.extract_expression, Editor.extract_statements] * 2,
    *[Editor.move_statement, Editor.reword] * 3,
    *[Editor.rename, Editor.extract_field] * 2,
    Editor.reorder_parameters,
    Editor.share_statement,
    Editor.swap_operands,
    Editor.invert,
    Editor.invert_variable,
    Editor.split_test,
    Editor.drop_else,
    Editor.choose_by_statement,
]


def with_helpers(function: Member, language: Language, random: Random) -> list[Member]:
    """The function, now and then with parts of it in others."""
    editor = Editor([function], language, random)
    for _ in range(random.choice([0, 0, 1, 2])):
        random.choice([editor.extract_expression, editor.extract_statements])()
    return editor.program


def rewritten(program: list[Member], language: Language, random: Random) -> list[Member]:
    """After one or two rewrites."""
    editor, left = Editor(deepcopy(program), language, random), random.choice([1, 1, 2])
    for _ in range(20):
        left -= left > 0 and random.choice(REWRITES)(editor)
    return editor.program


def with_lasting_helpers(
    before: list[Member], after: list[Member], random: Random
) -> list[list[Member]]:
    """Both versions have what was extracted, and either may be the one that uses it."""
    programs = [before + deepcopy(after[len(before) :]), after]
    return random.sample(programs, 2) if len(after) > len(before) else programs
