"""How a language writes the programs, read from its `forms.txt` in `languages/`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from bench.rewrites.functions.code import STATEMENT, Code, Member

HOLE = r"\$([a-z]+)"
FOLDER = Path(__file__).resolve().parent / "languages"


@dataclass(frozen=True)
class Language:
    # The name of each type.
    types: dict[str, str]
    # The types to which a value converts without a word.
    conversions: dict[str, list[str]]
    # For each kind of code: `$0` is its first part, `$name` its text and `$type` its type.
    constructs: dict[str, str]
    # The templates of each type, and for some of them others, in which `$0` is the first hole.
    forms: dict[str, list[str]]
    synonyms: dict[str, list[str]]

    @staticmethod
    def read(suffix: str) -> Language:
        """
        A line is `type NAME WIDER...: TEXT`, `construct KIND: TEXT` or `TYPE: FORM ~ SYNONYM...`.
        A `#` in a form is a new number, for the names that it declares.
        """
        language = Language({}, {}, {}, {}, {})
        for line in (FOLDER / suffix / "forms.txt").read_text().splitlines():
            head, _, text = line.partition(": ")
            match head.split():
                case ["type", name, *wider]:
                    language.types[name], language.conversions[name] = text, wider
                case ["construct", kind]:
                    language.constructs[kind] = text.replace("\\n", "\n")
                case [type]:
                    form, *others = text.split(" ~ ")
                    language.forms.setdefault(type, []).append(form)
                    if others:
                        language.synonyms[form] = others
        return language

    def source(self, name: str, program: list[Member]) -> str:
        return self.fill("class", name, STATEMENT, ["\n".join(map(self.function, program))])

    def function(self, function: Member) -> str:
        parameters = [self.fill("parameter", *it, []) for it in function.parameters.items()]
        parts = [", ".join(parameters), self.print(function.body)]
        return self.fill(function.kind, function.name, function.type, parts)

    def fill(self, kind: str, name: str, type: str, parts: list[str]) -> str:
        words = {"name": name, "type": self.types[type]} | {
            str(at): it for at, it in enumerate(parts)
        }
        return re.sub(r"\$(name|type|\d)", lambda hole: words[hole[1]], self.constructs[kind])

    def operand(self, code: Code) -> str:
        text = self.print(code)
        if code.kind == "block":
            return f"{{\n{text}}}"
        return text if code.kind == "call" or text.isalnum() else f"({text})"

    def print(self, code: Code) -> str:
        match code.kind:
            case "name":
                return code.text
            case "block":
                return "".join(self.statement(part) + "\n" for part in code.parts)
            case "call":
                return f"{code.text}({', '.join(map(self.print, code.parts))})"
            case "form":
                parts = map(self.operand, code.parts)
                return re.sub(HOLE, lambda _: next(parts), code.text)
            case "if" if not code.parts[2].parts:
                return self.fill("then", "", STATEMENT, [*map(self.print, code.parts)])
        write = self.operand if code.kind in ("and", "or", "not", "choice") else self.print
        return self.fill(code.kind, code.text, code.type, [*map(write, code.parts)])

    def statement(self, code: Code) -> str:
        text = self.print(code)
        return self.fill("do", "", STATEMENT, [text]) if code.kind in ("form", "call") else text
