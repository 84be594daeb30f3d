"""Makes up a project in which a few names are declared in many scopes, for `names`.

Each language has a template. `=== NAME` starts a macro and `--- PATH` a file. A line that is a
macro's name stands for its lines, one that starts with `?` is mostly left out, `«a|b»` is either
of its parts, and `§` is the number of the copy. Many uses do not compile, and are left out.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = ("java", "kt", "cs")


def sections(template: str, mark: str) -> dict[str, list[str]]:
    found = re.findall(rf"^{mark} (\S+)\n((?:(?!===|---).*\n)*)", template, flags=re.MULTILINE)
    return {name: text.splitlines() for name, text in found}


def expand(
    lines: list[str], macros: dict[str, list[str]], density: float, chance: random.Random
) -> Iterator[str]:
    for line in map(str.strip, lines):
        if line.startswith("?") and chance.random() > density:
            continue
        text = re.sub("«(.*?)»", lambda it: chance.choice(it[1].split("|")), line.lstrip("?"))
        yield from expand(macros[text], macros, density, chance) if text in macros else [text]


def write(folder: Path, suffix: str, count: int, seed: int) -> None:
    template = (Path(__file__).parent / f"{suffix}.txt").read_text(encoding="utf-8")
    macros, files, chance = (
        sections(template, "==="),
        sections(template, "---"),
        random.Random(seed),
    )
    for copy in map(str, range(count)):
        # Far scopes are reached only where few declare a name.
        density = chance.uniform(0.1, 0.5)
        for name, lines in files.items():
            text = "\n".join(expand(lines, macros, density, chance))
            (path := folder / name.replace("§", copy)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace("§", copy) + "\n")
