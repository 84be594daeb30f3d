"""Single functions, whose statements and expressions are rewritten."""

from __future__ import annotations

from random import Random

from bench.rewrites.family import Family, Files
from bench.rewrites.functions.code import JUMPS, Member
from bench.rewrites.functions.generate import Author
from bench.rewrites.functions.language import FOLDER, Language
from bench.rewrites.functions.rewrite import rewritten, with_helpers, with_lasting_helpers


def jumps_in_lambda(program: list[Member]) -> bool:
    """Some compilers stop at that, and name no other error."""
    forms = (code for member in program for code in member.body.walk() if "$body" in code.text)
    return any(code.kind in JUMPS for form in forms for code in form.walk())


def family(suffix: str) -> Family:
    language = Language.read(suffix)

    def versions(name: str, random: Random) -> list[Files]:
        original = with_helpers(Author(language, random).function(), language, random)
        programs = [original, rewritten(original, language, random)]
        if random.random() < 0.3:
            programs = with_lasting_helpers(original, programs[1], random)
        if any(map(jumps_in_lambda, programs)):
            return []
        return [{f"{name}.{suffix}": language.source(name, it) + "\n"} for it in programs]

    return Family(suffix, FOLDER / suffix, [f"Cell.{suffix}"], versions)
