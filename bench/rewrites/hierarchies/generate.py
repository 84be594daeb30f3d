"""Makes up hierarchies with few names, so that members override, hide and overload each other."""

from __future__ import annotations

from random import Random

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

# A member uses only names that come before its own, so that programs end.
FIELDS, METHODS = ["f", "g"], ["k", "m", "n", "p"]
# Only those from here on, which no initialiser uses, make objects.
MAKERS = METHODS[2:]


class Author:
    def __init__(self, random: Random, has_getters: bool) -> None:
        self.random, self.has_getters, self.marks = random, has_getters, 0
        chance = random.random
        classes = [Class("abstract class" if chance() < 0.3 else "class", "A")]
        classes[0].is_generic = chance() < 0.25
        classes.append(Class("class", "B", ["A"], is_far=chance() < 0.15))
        classes.append(Class("class", "C", [random.choice("AB")]))
        if chance() < 0.3:
            classes.insert(0, Class("interface", "I"))
            random.choice(classes[1:]).parents.append("I")
        if chance() < 0.5:
            kind = random.choice(["class", "inner", "inner", "nested"])
            outer = "" if kind == "class" else random.choice("ABC")
            classes.append(Class(kind, "D", random.choice([[], ["A"]]), outer))
        if chance() < 0.3:
            classes.append(Class("anonymous", "N", [random.choice("AB")]))
        self.program = Program([*classes, Class("loose", LOOSE), Class("class", ENTRY)])
        self.made = [it.name for it in classes if it.kind in ("class", "nested", "anonymous")]

    def written(self) -> Program:
        *classes, _, entry = self.program.classes
        for owner in classes:
            for _ in range(self.random.randint(1, 4)):
                self.declare(owner)
            self.implement(owner)
        for owner, member in self.program.members():
            self.fill(owner, member, self.random.randint(0, 2))
        entry.members.append(Member("method", "run"))
        self.fill(entry, entry.members[0], 8)
        return self.program

    def declare(self, owner: Class) -> None:
        choice = self.random.choice
        is_full = owner.kind not in ("interface", "anonymous")
        kinds = ["method"] * 5 + ["field", "field", "constructor"] * is_full
        member = Member(choice(kinds + ["getter"] * 2 * self.has_getters), "")
        if member.kind == "method":
            member.name = choice(METHODS)
            types = [TEXT, ANY, "A", "B", *[VARIABLE] * 3 * owner.is_generic]
            member.parameter = choice([*types, *[""] * 4])
        elif member.kind != "constructor":
            member.name = choice(FIELDS)
        rare = ["private", "private", "static", "static", "package"] * is_full
        if member.kind == "method" and owner.kind in ("interface", "abstract class"):
            rare += ["abstract"] * 4
        if self.program.overridden(owner, member):
            rare = ["hiding"] * 2
        if member.name:
            member.modifiers = {choice(rare)} if rare and self.random.random() < 0.35 else set()
        owner.add(member)

    def implement(self, owner: Class) -> None:
        for parent in self.program.lineage(owner.name)[1:]:
            for member in (it for it in parent.members if "abstract" in it.modifiers):
                owner.add(Member("method", *member.signature))

    def fill(self, owner: Class, member: Member, count: int) -> None:
        self.marks += 1
        uses = (self.use(owner, member) for _ in range(count))
        if "abstract" not in member.modifiers:
            member.body = [Use("mark", str(self.marks)), *(it for it in uses if it)]

    def objects(self, owner: Class, member: Member) -> list[Operand]:
        found = [PARAMETER] * 2 * bool(self.program.named(member.parameter))
        if "static" not in member.modifiers and owner.name != ENTRY:
            found += [THIS, Operand("cast", self.above(owner.name), THIS)]
        if member.name in MAKERS or owner.name == ENTRY:
            made = Operand("new", self.random.choice([it for it in self.made if it != owner.name]))
            found += self.inner_objects(owner) if THIS in found else []
            found += [made] * (made.type != "N") + [Operand("cast", self.above(made.type), made)]
        return found

    def inner_objects(self, owner: Class) -> list[Operand]:
        inner = (it for it in self.program.classes if (it.kind, it.outer) == ("inner", owner.name))
        return [Operand("new", it.name) for it in inner] * 3

    def above(self, name: str) -> str:
        named = [it for it in self.program.lineage(name) if it.kind != "anonymous"]
        return self.random.choice(named).name

    def use(self, owner: Class, member: Member) -> Use | None:
        program, choice = self.program, self.random.choice
        objects = self.objects(owner, member)
        receivers = [*objects * 2, Operand("static", choice("ABC"))]
        if owner.name != ENTRY:
            receivers += [IMPLIED] * 8
        if THIS in objects:
            receivers += [Operand("super")] * 3 * bool(owner.parents)
            receivers += [Operand("outer", owner.outer)] * 3 * (owner.kind == "inner")
        receiver = choice(receivers)
        targets = [
            it for it in program.reachable(receiver, owner, member) if may_use(member, receiver, it)
        ]
        if not targets:
            return None
        target = choice(targets)
        is_rare = self.random.random() < 0.25
        if target.kind != "method":
            writes = is_rare and member.kind != "field" and target.kind == "field"
            return Use("write" if writes else "read", target.name, receiver)
        if is_rare and not target.parameter and receiver.kind in ("this", "new", "cast"):
            return Use("reference", target.name, receiver)
        arguments = [
            it
            for it in [*objects, Operand("text"), Operand("cast", ANY, Operand("text"))]
            if program.accepts(target.parameter, program.type_of(it, owner, member))
        ]
        if target.parameter and not arguments:
            return None
        return Use("call", target.name, receiver, choice(arguments) if arguments else None)


def may_use(user: Member, receiver: Operand, target: Member) -> bool:
    if "static" in target.modifiers:
        if receiver.kind not in ("implied", "static"):
            return False
    elif receiver.kind == "static" or (receiver == IMPLIED and "static" in user.modifiers):
        return False
    if target.kind != "method":
        return user.kind not in ("field", "getter") or target.name < user.name
    if user.kind == "getter":
        return False
    if user.kind != "method":
        return target.name not in MAKERS
    return target.name < user.name or (receiver.kind == "super" and target.name == user.name)
