"""Small programs as trees, in terms that the three languages share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

STATEMENT = "void"
JUMPS = ("return", "break", "continue")
TRUTHS = ("true", "false")


@dataclass
class Code:
    """
    `kind` is one of
    - `form`: `text` is a template of the language, with a `$type` for each part;
    - `name`: a use of the variable `text`;
    - `declare` and `assign`, of the variable `text` with one part, its value;
    - `each` (a list, a block), whose variable is `text`;
    - `call` of the helper `text`, with its arguments;
    - `block`, or a key of the language's `constructs`.
    """

    kind: str
    type: str = STATEMENT
    text: str = ""
    parts: list[Code] = field(default_factory=list)

    def walk(self) -> Iterator[Code]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def places(self) -> Iterator[list[tuple[Code, int]]]:
        """For each piece of code below, the way there: each holder, and the place in it."""
        for at, part in enumerate(self.parts):
            yield [(self, at)]
            yield from ([(self, at), *way] for way in part.places())

    def become(self, other: Code) -> None:
        self.kind, self.type, self.text, self.parts = (
            other.kind,
            other.type,
            other.text,
            other.parts,
        )

    def free_names(self) -> dict[str, str]:
        """The variables that it uses and does not declare, with their types."""
        own = {code.text for code in self.walk() if code.kind in ("declare", "each")}
        uses = (code for code in self.walk() if code.kind in ("name", "assign"))
        return {use.text: use.type for use in uses if use.text not in own}


@dataclass
class Member:
    name: str
    type: str
    parameters: dict[str, str]
    body: Code
    # Its key among the language's `constructs`.
    kind: str = "function"


def block(*statements: Code) -> Code:
    return Code("block", parts=list(statements))


def construct(kind: str, *parts: Code, type: str = STATEMENT) -> Code:
    return Code(kind, type, parts=list(parts))


def negated(test: Code) -> Code:
    if test.kind == "form" and test.text in TRUTHS:
        return Code("form", "bool", TRUTHS[test.text == "true"])
    return test.parts[0] if test.kind == "not" else construct("not", test, type="bool")
