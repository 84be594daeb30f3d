"""Refactors a hierarchy with no care for whether that is safe."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import TypeVar

from bench.rewrites.hierarchies.generate import FIELDS, METHODS
from bench.rewrites.hierarchies.model import (
    ANY,
    ENTRY,
    IMPLIED,
    LOOSE,
    PARAMETER,
    TEXT,
    THIS,
    VARIABLE,
    Class,
    Member,
    Operand,
    Program,
    Use,
)

T = TypeVar("T")


class DoesNotApply(Exception):
    """The program has no place for a refactoring."""


def refactored(original: Program, random: Random) -> Program:
    editor = Editor(deepcopy(original), random)
    refactorings = [
        *[editor.rename, editor.pull_up, editor.push_down, editor.extract, editor.inline] * 2,
        editor.move_static, editor.move_to_parameter, editor.make_static, editor.make_extension,
        editor.encapsulate, editor.change_modifier, editor.change_parameter, editor.requalify,
        editor.reorder, editor.initialise_in_constructor, editor.extract_superclass,
        editor.extract_interface, editor.collapse, editor.nest, editor.repackage,
        editor.move_in_or_out, editor.hand_name_on, editor.hand_class_name_on,
    ]  # fmt: skip
    for _ in range(random.choice([1, 1, 2])):
        with suppress(DoesNotApply):
            random.choice(refactorings)()
    return editor.program


class Editor:
    def __init__(self, program: Program, random: Random) -> None:
        self.program, self.random = program, random

    def one_of(self, choices: Sequence[T]) -> T:
        if not choices:
            raise DoesNotApply
        return self.random.choice(choices)

    def maybe(self) -> bool:
        return self.random.random() < 0.5

    def some_class(self) -> Class:
        return self.one_of([it for it in self.program.classes if it.name not in (ENTRY, LOOSE)])

    def some_member(self, *kinds: str) -> tuple[Class, Member]:
        members = self.program.members()
        return self.one_of([it for it in members if it[1].kind in kinds and it[0].name != ENTRY])

    def parent(self, child: Class) -> Class:
        return self.one_of(self.program.lineage(child.name)[1:])

    def new_name(self, kind: str) -> str:
        """One that is taken elsewhere, more often than not."""
        return self.one_of([*FIELDS, "h", "x"] if kind != "method" else [*METHODS, "e", "q"])

    def with_namesakes(self, member: Member) -> list[Member]:
        """As a rule, people think of the overrides."""
        members = [it for _, it in self.program.members() if it.signature == member.signature]
        return members if self.random.random() < 0.6 else [member]

    def rename(self) -> None:
        _, member = self.some_member("method", "field", "getter")
        members, name = self.with_namesakes(member), self.new_name(member.kind)
        for site in self.program.users(members):
            site.use.name = name
        for it in members:
            it.name = name

    def hand_name_on(self) -> None:
        """One member gets a new name, and another of its class the old. A use may stay behind."""
        owner, first = self.some_member("method", "field", "getter")
        second = self.one_of([it for it in owner.members if it.kind == first.kind and it != first])
        names = [(first, "z"), (second, first.name)]
        uses = [(site.use, name) for it, name in names for site in self.program.users([it])]
        for use, name in uses:
            use.name = name if self.random.random() < 0.9 else use.name
        for it, name in names:
            it.name = name

    def hand_class_name_on(self) -> None:
        first, second = self.some_class(), self.some_class()
        names = {second.name: first.name, first.name: self.one_of(["Z", second.name])}
        self.retype(names, follows=0.9)
        for it in {first, second}:
            it.name = names[it.name]

    def retype(self, names: dict[str, str], follows: float = 1) -> None:
        """Changes the names of classes where they are used, in bodies only by some chance."""

        def renamed(name: str) -> str:
            return names.get(name, name)

        def retyped(it: Operand) -> Operand:
            type = renamed(it.type) if self.random.random() < follows else it.type
            return replace(it, type=type, inner=it.inner and retyped(it.inner))

        for it in self.program.classes:
            it.parents, it.outer = [*map(renamed, it.parents)], renamed(it.outer)
        for _, member in self.program.members():
            member.parameter = renamed(member.parameter)
            for use in member.body:
                use.receiver = retyped(use.receiver)
                use.argument = use.argument and retyped(use.argument)

    def relocate(self, owner: Class, member: Member, targets: list[Class]) -> None:
        owner.members.remove(member)
        for target in targets:
            target.add(deepcopy(member))

    def pull_up(self) -> None:
        owner, member = self.some_member("method", "field", "getter", "constructor")
        parent = self.parent(owner)
        if "private" in member.modifiers:
            member.modifiers = member.modifiers - {"private"} | {"protected"}
        if self.maybe():
            member.body = [use.substituted({"super": THIS}) for use in member.body]
        self.relocate(owner, member, [parent])
        for sibling in (it for it in self.program.children(parent) if self.maybe()):
            sibling.members = [it for it in sibling.members if it.signature != member.signature]

    def push_down(self) -> None:
        owner, member = self.some_member("method", "field", "getter", "constructor")
        children = self.program.children(owner)
        self.relocate(owner, member, children if self.maybe() else [self.one_of(children)])
        if owner.kind != "class" and member.kind == "method" and self.maybe():
            owner.add(Member("method", member.name, member.parameter, {"abstract"}))

    def move_static(self) -> None:
        statics = [it for it in self.program.members() if "static" in it[1].modifiers]
        (owner, member), target = self.one_of(statics), self.one_of(self.program.classes[:-1])
        for site in self.program.users([member]):
            site.use.receiver = Operand("static", target.name)
        if self.maybe():
            qualified = {"implied": Operand("static", owner.name)}
            member.body = [use.substituted(qualified) for use in member.body]
        member.modifiers.discard("private")
        self.relocate(owner, member, [target])

    def move_to_parameter(self) -> None:
        owner, member = self.some_member("method")
        target = self.one_of(self.program.lineage(member.parameter)[:1])
        is_static = "static" in member.modifiers
        for site in self.program.users([member]):
            use = site.use
            source = THIS if use.receiver == IMPLIED else use.receiver
            use.receiver, use.argument = use.argument or THIS, None if is_static else source
        source = Operand("static", owner.name) if is_static else PARAMETER
        swapped = {"implied": source, "this": source, "parameter": self.one_of([THIS, IMPLIED])}
        member.body = [use.substituted(swapped) for use in member.body]
        member.parameter, member.modifiers = "" if is_static else owner.name, set()
        self.relocate(owner, member, [target])

    def take_receiver(self) -> tuple[Class, Member, list[Use]]:
        """Makes a method's receiver its parameter, and gives its calls."""
        members = self.program.members()
        plain = [it for it in members if it[1].kind == "method" and not it[1].parameter]
        owner, member = self.one_of(plain[:-1])
        calls = [site.use for site in self.program.users([member])]
        passed = {"implied": PARAMETER, "this": PARAMETER}
        member.body = [use.substituted(passed) for use in member.body]
        member.parameter, member.modifiers = owner.name, {"static"}
        for call in calls:
            call.receiver = call.receiver.substituted({"implied": THIS, "super": THIS})
        return owner, member, calls

    def make_static(self) -> None:
        owner, _, calls = self.take_receiver()
        for call in calls:
            call.receiver, call.argument = Operand("static", owner.name), call.receiver

    def make_extension(self) -> None:
        owner, member, _ = self.take_receiver()
        member.modifiers.add("extension")
        self.relocate(owner, member, self.program.lineage(LOOSE))

    def extract(self) -> None:
        owner, host = self.some_member("method", "field", "getter", "constructor")
        start = self.one_of(range(len(host.body)))
        piece = slice(start, self.random.randint(start + 1, len(host.body)))
        modifiers = host.modifiers & {"static"} | ({"private"} if self.maybe() else set())
        parameter = self.one_of([host.parameter, host.parameter, ""])
        method = Member("method", self.new_name("method"), parameter, modifiers, host.body[piece])
        host.body[piece] = [Use("call", method.name, IMPLIED, PARAMETER if parameter else None)]
        self.one_of([owner, *self.program.lineage(owner.name)]).members.append(method)

    def inline(self) -> None:
        owner, member = self.some_member("method", "field", "getter")
        sites = [it for it in self.program.users([member]) if it.member is not member]
        for site in sites:
            given = {"parameter": site.use.argument or PARAMETER}
            if site.use.receiver.kind not in ("implied", "super"):
                given |= {"implied": site.use.receiver, "this": site.use.receiver}
            at = next(at for at, use in enumerate(site.member.body) if use is site.use)
            site.member.body[at : at + 1] = [use.substituted(given) for use in member.body]
        if sites:
            owner.members.remove(member)

    def encapsulate(self) -> None:
        owner, field = self.some_member("field")
        kind = self.one_of(["method", "getter"])
        name = self.new_name("method") if kind == "method" else "h"
        for site in self.program.users([field]):
            if site.use.kind == "read":
                site.use.kind, site.use.name = "call" if kind == "method" else "read", name
        body = [Use("read", field.name)]
        owner.members.append(Member(kind, name, "", field.modifiers & {"static"}, body))

    def change_modifier(self) -> None:
        _, member = self.some_member("method", "field", "getter")
        modifier = self.one_of(["private", "protected", "package", "static", "final", "hiding"])
        for it in self.with_namesakes(member):
            it.modifiers ^= {modifier}

    def change_parameter(self) -> None:
        _, member = self.some_member("method")
        members, parameter = (
            self.with_namesakes(member),
            self.one_of(["", TEXT, ANY, VARIABLE, "A", "B"]),
        )
        for site in self.program.users(members):
            site.use.argument = (site.use.argument or Operand("text")) if parameter else None
        for it in members:
            it.parameter = parameter

    def requalify(self) -> None:
        site = self.one_of(list(self.program.sites()))
        use, above = site.use, self.one_of(self.program.lineage(site.owner.name)).name
        if use.argument and self.maybe():
            use.argument = use.argument.inner or Operand("cast", ANY, use.argument)
        else:
            others = [IMPLIED, THIS, Operand("super"), Operand("static", above)]
            others += [Operand("outer", site.owner.outer)] * 4 * (site.owner.kind == "inner")
            use.receiver = use.receiver.inner or self.one_of(others)

    def reorder(self) -> None:
        self.random.shuffle(self.some_class().members)

    def initialise_in_constructor(self) -> None:
        owner, field = self.some_member("field")
        if all(it.kind != "constructor" for it in owner.members):
            owner.members.append(Member("constructor", ""))
        field.modifiers.add("late")

    def lift(self, child: Class, parent: Class) -> None:
        self.program.classes.insert(0, parent)
        for member in [it for it in child.members if self.maybe()]:
            if parent.kind == "class" or (member.kind == "method" and not member.modifiers):
                self.relocate(child, member, [parent])

    def extract_superclass(self) -> None:
        child = self.some_class()
        self.lift(child, Class("class", "S", child.parents))
        child.parents = ["S"]

    def extract_interface(self) -> None:
        child = self.some_class()
        self.lift(child, Class("interface", "J"))
        child.parents.append("J")

    def collapse(self) -> None:
        child = self.some_class()
        parent = self.one_of(self.program.lineage(child.name)[1:2])
        for member in list(child.members):
            self.relocate(child, member, [parent])
        self.program.classes.remove(child)
        self.retype({child.name: parent.name})

    def nest(self) -> None:
        moved = self.one_of(self.program.lineage("D")[:1])
        moved.outer = self.one_of(["", "A", "B", "C"])
        moved.kind = self.one_of(["inner", "nested"]) if moved.outer else "class"

    def move_in_or_out(self) -> None:
        inner = self.one_of([it for it in self.program.classes if it.outer])
        source, target = self.random.sample(
            [inner, self.one_of(self.program.lineage(inner.outer)[:1])], 2
        )
        self.relocate(source, self.one_of(source.members), [target])

    def repackage(self) -> None:
        self.some_class().is_far ^= True
