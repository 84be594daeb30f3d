"""Small hierarchies of classes. Every value is a text that tells which members made it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

# The types of parameters, besides the classes. The type variable is always filled with a text.
TEXT, ANY, VARIABLE = "text", "any", "variable"
# The holder of extensions and of functions outside a class, and that of the code which is run.
LOOSE, ENTRY = "Loose", "Entry"


@dataclass(frozen=True)
class Operand:
    """
    A receiver or an argument. `kind` is `implied`, `this`, `super`, `outer`, `parameter`, `text`,
    or, with a `type`, `static`, `new` or the `cast` of `inner`.
    """

    kind: str
    type: str = ""
    inner: Operand | None = None

    def substituted(self, by: dict[str, Operand]) -> Operand:
        return by.get(self.kind) or replace(self, inner=self.inner and self.inner.substituted(by))


IMPLIED, THIS, PARAMETER = Operand("implied"), Operand("this"), Operand("parameter")


@dataclass
class Use:
    """`kind` is `call`, `reference`, `read`, `write`, or `mark` for the literal `name`."""

    kind: str
    name: str
    receiver: Operand = IMPLIED
    argument: Operand | None = None

    def substituted(self, by: dict[str, Operand]) -> Use:
        receiver = self.receiver if self.kind == "mark" else self.receiver.substituted(by)
        return Use(self.kind, self.name, receiver, self.argument and self.argument.substituted(by))


@dataclass(eq=False)
class Member:
    """
    `kind` is `method`, `field`, `getter` or `constructor`. The `modifiers` are among `private`,
    `protected`, `package`, `static`, `final`, `abstract`, `extension`, `hiding` for one that does
    not override, and `late` for a field that the constructor fills.
    """

    kind: str
    name: str
    parameter: str = ""
    modifiers: set[str] = field(default_factory=set)
    body: list[Use] = field(default_factory=list)

    @property
    def signature(self) -> tuple[str, str]:
        return self.name, TEXT if self.parameter == VARIABLE else self.parameter

    @property
    def form(self) -> str:
        """The template that writes it."""
        marks = self.modifiers & {"extension", "late", "abstract"}
        return " ".join([*sorted(marks), self.kind])

    @property
    def is_virtual(self) -> bool:
        return self.kind != "constructor" and not self.modifiers & {"private", "static"}


@dataclass(eq=False)
class Class:
    """
    `kind` is `class`, `abstract class`, `interface`, `loose`, `anonymous`, or with an `outer`
    class, `inner` or `nested`.
    """

    kind: str
    name: str
    parents: list[str] = field(default_factory=list)
    outer: str = ""
    # It is in a package of its own, with the others that are far.
    is_far: bool = False
    is_generic: bool = False
    members: list[Member] = field(default_factory=list)

    def add(self, member: Member) -> None:
        """Unless it has one of that signature with a body."""
        rivals = [it for it in self.members if it.signature == member.signature]
        if all("abstract" in it.modifiers for it in rivals):
            self.members = [*(it for it in self.members if it not in rivals), member]


@dataclass(frozen=True)
class Site:
    """A use, and where it stands."""

    owner: Class
    member: Member
    use: Use


@dataclass
class Program:
    """It resolves names only roughly, as someone in a hurry would."""

    classes: list[Class]

    def named(self, name: str) -> Class | None:
        return next((it for it in self.classes if it.name == name), None)

    def lineage(self, name: str) -> list[Class]:
        """A class and all above it, nearest first."""
        found = [it for it in [self.named(name)] if it]
        for one in found:
            found += [it for it in map(self.named, one.parents) if it and it not in found]
        return found

    def children(self, parent: Class) -> list[Class]:
        return [it for it in self.classes if parent.name in it.parents]

    def members(self) -> list[tuple[Class, Member]]:
        return [(owner, member) for owner in self.classes for member in owner.members]

    def sites(self) -> Iterator[Site]:
        for owner, member in self.members():
            yield from (Site(owner, member, use) for use in member.body if use.kind != "mark")

    def overridden(self, owner: Class, member: Member) -> list[Class]:
        """The supertypes that have a member which this one overrides."""
        return [
            parent
            for parent in self.lineage(owner.name)[1:]
            if any(it.signature == member.signature and it.is_virtual for it in parent.members)
        ]

    def type_of(self, operand: Operand, owner: Class, member: Member) -> str:
        types = {"parameter": member.parameter, "outer": owner.outer, "text": TEXT}
        types["super"] = next(iter(owner.parents), "")
        return operand.type or types.get(operand.kind, owner.name)

    def accepts(self, parameter: str, argument: str) -> bool:
        kin = [argument, ANY, *(it.name for it in self.lineage(argument))]
        kin += [VARIABLE] * (argument == TEXT)
        return parameter in kin if argument else not parameter

    def reachable(self, receiver: Operand, owner: Class, member: Member) -> list[Member]:
        """The members that a receiver offers, nearest first."""
        scopes = [self.type_of(receiver, owner, member), *[owner.outer] * (receiver == IMPLIED)]
        holders = [it for scope in [*scopes, LOOSE] for it in self.lineage(scope)]
        return [
            it
            for holder in holders
            for it in holder.members
            if it.kind != "constructor"
            and ("private" not in it.modifiers or holder.name in (owner.name, owner.outer))
            and (holder.name != LOOSE or receiver.type == LOOSE or "extension" in it.modifiers)
        ]

    def target(self, site: Site) -> Member | None:
        use, place = site.use, (site.owner, site.member)
        argument = self.type_of(use.argument, *place) if use.argument else ""
        namesakes = (it for it in self.reachable(use.receiver, *place) if it.name == use.name)
        fitting = (
            it
            for it in namesakes
            if "extension" in it.modifiers or self.accepts(it.parameter, argument)
        )
        return next(fitting, None)

    def users(self, members: list[Member]) -> list[Site]:
        return [site for site in self.sites() if self.target(site) in members]
