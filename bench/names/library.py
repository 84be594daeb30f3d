"""Reads which members of the standard library the front ends list."""

from __future__ import annotations

import re
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "crates" / "lang" / "src"
TABLES = {
    "java": ("jvm/mod.rs", "java/library.rs"),
    "kt": ("jvm/mod.rs", "kotlin/library.rs"),
    "cs": ("csharp/library.rs",),
}


def members(suffix: str) -> list[str]:
    """Each member after its class, as in `List.of`, and after a variable, as in `aList.size`."""
    text = "".join((SOURCES / it).read_text(encoding="utf-8") for it in TABLES[suffix])
    text = text.replace("\\\n", "")
    constants = dict(re.findall(r'const (\w+): &str =\s*"([^"]*)"', text))
    found = []
    for constant, written, names in re.findall(r'Calls::new\((?:(\w+)|"([^"]*)"), "([^"]*)"', text):
        owners = constants.get(constant, written).replace("[]", "Array").replace("*", "String")
        receivers = [f"a{it}." for it in owners.split()]
        # Only in C# does a keyword name a class.
        receivers += [f"{it}." for it in owners.split() if suffix == "cs" or not it.islower()]
        found += [it + name for it in receivers or [""] for name in names.split() if name != "new"]
    return found
