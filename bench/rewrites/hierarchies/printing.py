"""Writes a hierarchy in a language, by the templates of its `forms.txt` in `languages/`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from string import Template

from bench.rewrites.family import Files
from bench.rewrites.hierarchies.model import LOOSE, Class, Member, Operand, Program, Use

FOLDER = Path(__file__).resolve().parent / "languages"
# In the order in which they are written.
MODIFIERS = [
    "public", "private", "protected", "package", "static", "virtual", "abstract", "override",
    "hiding", "final",
]  # fmt: skip


def read_forms(suffix: str) -> dict[str, str]:
    """
    A line is `KIND: TEMPLATE`, and one for `PLACE KIND` goes first in such a place. A language
    lacks what it has no line for. `marks implementations` says that those are written as overrides.
    """
    lines = (FOLDER / suffix / "forms.txt").read_text().splitlines()
    forms = (line.partition(":") for line in lines)
    return {kind: text.removeprefix(" ").replace("\\n", "\n") for kind, _, text in forms}


@dataclass(frozen=True)
class Printer:
    forms: dict[str, str]
    program: Program
    # It writes the anonymous class, which cannot hold itself.
    is_inside: bool = False

    def fill(self, kind: str, holder: str = "", **words: str) -> str:
        form = self.forms.get(f"{holder} {kind}", self.forms.get(kind, ""))
        return Template(form).substitute(words)

    def files(self, case: str, suffix: str) -> Files:
        outermost = [it for it in self.program.classes if self.has_file(it)]
        packages = {f"{case}.far" if it.is_far else case for it in outermost}
        files = {}
        for it in outermost:
            own = f"{case}.far" if it.is_far else case
            imports = "".join(self.fill("import", package=other) for other in packages - {own})
            text = self.fill("file", package=own, imports=imports, body=self.declaration(it))
            files[f"{own.replace('.', '/')}/{it.name}.{suffix}"] = text
        return files

    def has_file(self, owner: Class) -> bool:
        if owner.kind == "anonymous":
            return "new anonymous" not in self.forms
        return not owner.outer and (owner.name != LOOSE or bool(owner.members))

    def type(self, name: str, role: str = "") -> str:
        known = self.program.named(name)
        if not known:
            return self.forms.get(f"type {name}", name)
        if known.is_generic:
            return self.fill("generic", role, name=name)
        return f"{known.outer}.{name}" if known.kind == "nested" else name

    def declaration(self, owner: Class) -> str:
        apart = [it for it in owner.members if "static" in it.modifiers and "statics" in self.forms]
        body = "".join(self.member(owner, it) for it in owner.members if it not in apart)
        if apart:
            statics = "".join(self.member(owner, it) for it in apart)
            body += self.fill("statics", owner.kind, body=statics)
        body += "".join(
            self.declaration(it) for it in self.program.classes if it.outer == owner.name
        )
        parents, parent = self.parents(owner), "".join(map(self.type, owner.parents[:1]))
        name = owner.name + "<T>" * owner.is_generic
        return self.fill(owner.kind, name=name, parent=parent, parents=parents, body=body)

    def parents(self, child: Class) -> str:
        text, last = "", ""
        for parent in filter(None, map(self.program.named, child.parents)):
            after = "first" if not last else "again" if parent.kind == last else ""
            role = "implements" if parent.kind == "interface" else "extends"
            text += self.fill(role, after, name=self.type(parent.name))
            last = parent.kind
        return text

    def modifiers(self, owner: Class, member: Member) -> str:
        """Those that say whether it overrides follow the hierarchy, as compilers make them."""
        present = set(member.modifiers)
        if not present & {"private", "protected", "package"}:
            present.add("public")
        if member.is_virtual:
            kinds = {it.kind for it in self.program.overridden(owner, member)}
            if "marks implementations" not in self.forms:
                kinds.discard("interface")
            if kinds and not ("hiding" in present and "hiding" in self.forms):
                present.add("override")
            elif not present & {"final", "abstract"}:
                present.add("virtual")
        holder = owner.kind if owner.kind == "interface" else member.kind
        words = (self.fill(it, holder) for it in MODIFIERS if it in present)
        return "".join(f"{word} " for word in words if word)

    def member(self, owner: Class, member: Member) -> str:
        kind = member.form
        writes = [use for use in member.body if use.kind == "write"]
        statements = "".join(self.use(use, kind) for use in writes)
        if kind == "constructor":
            late = (it for it in owner.members if "late" in it.modifiers)
            values = (self.fill("assign", name=it.name, value=self.value(it, kind)) for it in late)
            calls = (self.use(use, kind) for use in member.body if use.kind == "call")
            statements += "".join(values) + "".join(self.fill("do", value=it) for it in calls)
        type = self.type(member.parameter)
        return self.fill(
            kind,
            modifiers=self.modifiers(owner, member),
            name=member.name or owner.name,
            type=type,
            parameter=type and self.fill("declared parameter", type=type),
            statements=statements,
            value=self.value(member, kind),
        )

    def value(self, member: Member, holder: str) -> str:
        return " + ".join(self.use(it, holder) for it in member.body if it.kind != "write") or '""'

    def use(self, use: Use, holder: str) -> str:
        if use.kind == "mark":
            return f'"{use.name}"'
        is_loose = use.receiver.type == LOOSE
        receiver = self.operand(use.receiver, "loose" if is_loose else holder)
        argument = self.operand(use.argument, holder) if use.argument else ""
        name = f"{receiver}.{use.name}" if receiver else use.name
        return self.fill(use.kind, name=name, receiver=receiver, member=use.name, argument=argument)

    def operand(self, operand: Operand, holder: str) -> str:
        made = self.program.named(operand.type) if operand.kind == "new" else None
        if made and made.kind == "anonymous" and not self.has_file(made) and not self.is_inside:
            inside = Printer(self.forms, self.program, is_inside=True)
            return self.fill("new anonymous", body=inside.declaration(made))
        inner = self.operand(operand.inner, holder) if operand.inner else ""
        type = self.type(operand.type, operand.kind)
        return self.fill(f"the {operand.kind}", holder, type=type, inner=inner)
