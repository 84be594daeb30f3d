"""Sets what `diff` folds against what the two versions of each program do."""

from __future__ import annotations

import difflib
import json
import os
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.measure import print_table
from bench.rewrites import toolchain
from bench.rewrites.code import JUMPS, Member
from bench.rewrites.generate import Author
from bench.rewrites.language import FOLDER, Language
from bench.rewrites.rewrite import rewritten, with_helpers

SIDES = ("before", "after")


def jumps_in_lambda(program: list[Member]) -> bool:
    """Some compilers stop at that, and name no other error."""
    forms = (code for member in program for code in member.body.walk() if "$body" in code.text)
    return any(code.kind in JUMPS for form in forms for code in form.walk())


def made_up(language: Language, seed: int, count: int) -> dict[str, list[str]]:
    """Each case's two versions. Half are reversed, which makes an inlining of an extraction."""
    cases = {}
    for number in range(count):
        name, random = f"Case{number}", Random(f"{seed} {number}")
        original = with_helpers(Author(language, random).function(), language, random)
        programs = [original, rewritten(original, language, random)]
        random.shuffle(programs)
        if programs[0] != programs[1] and not any(map(jumps_in_lambda, programs)):
            cases[name] = [language.source(name, program) + "\n" for program in programs]
    return cases


def is_same(one: str, other: str) -> bool:
    """A verdict says nothing of what came before an implicit failure, and that may be a throw."""
    return one == other or ("fails" in (one, other) and "!" in one + other)


def behave_alike(suffix: str, cases: dict[str, list[str]]) -> dict[str, bool]:
    """Of each case whose two versions compile."""
    with TemporaryDirectory() as root, ThreadPoolExecutor(len(SIDES)) as pool:
        folders = [Path(root, side) for side in SIDES]
        for at, folder in enumerate(folders):
            shutil.copytree(FOLDER / suffix, folder)
            for name, versions in cases.items():
                (folder / f"{name}.{suffix}").write_text(versions[at])
        names = list(cases)
        while bad := set().union(*pool.map(lambda it: toolchain.rejected(suffix, it), folders)):
            names = [name for name in names if name not in bad]
            for file in (folder / f"{name}.{suffix}" for folder in folders for name in bad):
                file.unlink()
        before, after = pool.map(lambda it: toolchain.outcomes(suffix, it, names), folders)
    runs = ((name, before[name], after[name]) for name in names)
    return {name: len(old) == len(new) and all(map(is_same, old, new)) for name, old, new in runs}


def folds_wholly(binary: Path, suffix: str, name: str, versions: list[str]) -> bool:
    with TemporaryDirectory() as root:
        for side, text in zip(SIDES, versions, strict=True):
            (folder := Path(root, side)).mkdir()
            shutil.copy(FOLDER / suffix / f"Cell.{suffix}", folder)
            (folder / f"{name}.{suffix}").write_text(text)
        arguments = ["diff", "--format", "json", "--jobs", "1", "--dirs", *SIDES]
        diff = json.loads(subprocess.check_output([binary, *arguments], cwd=root))
    return all(span["kind"] != "edit" for file in diff["files"] for span in file["ranges"])


def run(binary: Path, suffix: str, seed: int, count: int) -> None:
    cases = made_up(Language.read(suffix), seed, count)
    alike = behave_alike(suffix, cases)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        folded = pool.map(lambda name: folds_wholly(binary, suffix, name, cases[name]), alike)
        folds = dict(zip(alike, folded, strict=True))
    for name in (name for name in alike if folds[name] and not alike[name]):
        before, after = (text.splitlines() for text in cases[name])
        print(
            *difflib.unified_diff(before, after, name, name, n=len(before), lineterm=""), sep="\n"
        )
    tally = Counter((alike[name], folds[name]) for name in alike)
    rows = [
        [label, str(tally[same, True] + tally[same, False]), str(tally[same, True])]
        for label, same in (("behave alike", True), ("differ", False))
    ]
    print_table([["", "rewrites", "fold wholly"], *rows])
