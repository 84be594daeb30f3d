"""Hierarchies of classes, whose members are renamed, moved, extracted and inlined."""

from __future__ import annotations

from random import Random

from bench.rewrites.family import Family, Files
from bench.rewrites.hierarchies.generate import Author
from bench.rewrites.hierarchies.printing import FOLDER, Printer, read_forms
from bench.rewrites.hierarchies.refactor import refactored


def family(suffix: str) -> Family:
    forms = read_forms(suffix)

    def versions(name: str, random: Random) -> list[Files]:
        original = Author(random, has_getters="getter" in forms).written()
        programs = [original, refactored(original, random)]
        if any(member.form not in forms for _, member in programs[1].members()):
            return []
        return [Printer(forms, program).files(name, suffix) for program in programs]

    return Family(suffix, FOLDER / suffix, [], versions)
