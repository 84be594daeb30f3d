"""What a trial needs to know of a kind of program."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

# The text of each file, by a path that starts with the name of its case.
Files = dict[str, str]


@dataclass(frozen=True)
class Family:
    suffix: str
    # The folder of the code that runs the cases.
    harness: Path
    # The files of the harness that unfactor is shown too.
    shown: list[str]
    # Makes up the case of a name: a program and its rewrite, or nothing.
    versions: Callable[[str, Random], list[Files]]
