"""Makes up a project from a template, for `names` to set against a compiler.

In a template, `--- PATH` starts a file and `=== NAME` a macro. A line that is a macro's name stands
for its lines, and `@NAME` for one of its items, which a semicolon and a space divide. `@LISTED` is
a member from the front end's table of the standard library. A line that starts with `?` is mostly
left out, and one with `*` is written many times. `«a|b»` is either of its parts, and `§` the number
of the copy. Much of the code does not compile, and is not judged.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.names import library

REPEATS = 50


def sections(template: str, mark: str) -> dict[str, list[str]]:
    found = re.findall(rf"^{mark} (\S+)\n((?:(?!===|---).*\n)*)", template, flags=re.MULTILINE)
    return {name: text.splitlines() for name, text in found}


@dataclass
class Writer:
    macros: dict[str, list[str]]
    items: dict[str, list[str]]
    chance: random.Random
    #: The share of the optional lines that are written.
    density: float = 0

    def filled(self, text: str) -> str:
        text = re.sub("«(.*?)»", lambda it: self.chance.choice(it[1].split("|")), text)
        return re.sub(r"@([A-Z_]+)\b", lambda it: self.item(it[1]), text)

    def item(self, macro: str) -> str:
        return self.filled(self.chance.choice(self.items[macro]))

    def lines(self, template: list[str]) -> Iterator[str]:
        for line in map(str.strip, template):
            if line.startswith("?") and self.chance.random() > self.density:
                continue
            for _ in range(REPEATS if line.startswith("*") else 1):
                text = self.filled(line.lstrip("?*"))
                yield from self.lines(self.macros[text]) if text in self.macros else [text]


def write(name: str, folder: Path, suffix: str, count: int, seed: int) -> None:
    template = (Path(__file__).parent / f"{name}.{suffix}.txt").read_text(encoding="utf-8")
    macros, files = sections(template, "==="), sections(template, "---")
    items = {title: re.split(r";\s+", " ".join(lines).strip()) for title, lines in macros.items()}
    writer = Writer(macros, items | {"LISTED": library.members(suffix)}, random.Random(seed))
    for copy in map(str, range(count)):
        # Far scopes are reached only where few declare a name.
        writer.density = writer.chance.uniform(0.1, 0.5)
        for title, lines in files.items():
            (path := folder / title.replace("§", copy)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(writer.lines(lines)).replace("§", copy) + "\n")
