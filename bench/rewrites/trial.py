"""Sets what `diff` folds and `check` warns of against what the versions of each program do."""

from __future__ import annotations

import difflib
import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.changes import shows_edit
from bench.measure import Json, print_table
from bench.rewrites import toolchain
from bench.rewrites.family import Family, Files

SIDES = ("before", "after")


def made_up(family: Family, seed: int, count: int) -> dict[str, list[Files]]:
    """Each case's two versions. Half are reversed, which makes an inlining of an extraction."""
    cases = {}
    for number in range(count):
        name, random = f"Case{number}", Random(f"{seed} {number}")
        versions = family.versions(name, random)
        random.shuffle(versions)
        if versions and versions[0] != versions[1]:
            cases[name] = versions
    return cases


def write(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def is_same(one: str, other: str) -> bool:
    """A verdict says nothing of what came before an implicit failure, and that may be a throw."""
    return one == other or ("fails" in (one, other) and "!" in one + other)


def behave_alike(family: Family, cases: dict[str, list[Files]]) -> dict[str, bool]:
    """Of each case whose two versions compile."""
    suffix = family.suffix
    with TemporaryDirectory() as root, ThreadPoolExecutor(len(SIDES)) as pool:
        folders = [Path(root, side) for side in SIDES]
        for at, folder in enumerate(folders):
            shutil.copytree(family.harness, folder)
            for versions in cases.values():
                write(versions[at], folder)
        names = list(cases)
        while bad := set().union(*pool.map(lambda it: toolchain.rejected(suffix, it), folders)):
            names = [name for name in names if name not in bad]
            for at, folder in enumerate(folders):
                for file in (file for name in bad for file in cases[name][at]):
                    (folder / file).unlink()
        before, after = pool.map(lambda it: toolchain.outcomes(suffix, it, names), folders)
    runs = ((name, before[name], after[name]) for name in before if name in after)
    return {name: len(old) == len(new) and all(map(is_same, old, new)) for name, old, new in runs}


class Judgement(NamedTuple):
    folds_wholly: bool
    is_warned_of: bool


def judge(binary: Path, family: Family, versions: list[Files]) -> Judgement:
    with TemporaryDirectory() as root:
        for side, files in zip(SIDES, versions, strict=True):
            (folder := Path(root, side)).mkdir()
            for name in family.shown:
                shutil.copy(family.harness / name, folder)
            write(files, folder)

        def report(*command: str) -> Json:
            options = ["--format", "json", "--jobs", "1", "--dirs", *SIDES]
            answer: Json = json.loads(
                subprocess.check_output([binary, *command, *options], cwd=root)
            )
            return answer

        files, findings = report("diff")["files"], report("check", "--fail-on", "never")["findings"]
    warned = any(finding["severity"] != "note" for finding in findings)
    return Judgement(not any(map(shows_edit, files)), warned)


def print_rewrite(name: str, versions: list[Files]) -> None:
    before, after = ("".join(files.values()).splitlines() for files in versions)
    print(*difflib.unified_diff(before, after, name, name, n=len(before), lineterm=""), sep="\n")


def run(binary: Path, family: Family, seed: int, count: int) -> None:
    cases = made_up(family, seed, count)
    alike = behave_alike(family, cases)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        judgements = pool.map(lambda name: judge(binary, family, cases[name]), alike)
        judged = dict(zip(alike, judgements, strict=True))
    for name in (name for name in alike if judged[name].folds_wholly and not alike[name]):
        print_rewrite(name, cases[name])
    rows = [["", "rewrites", "fold wholly", "warned of"]]
    for label, same in (("behave alike", True), ("differ", False)):
        group = [judged[name] for name in alike if alike[name] == same]
        folded, warned = sum(it.folds_wholly for it in group), sum(it.is_warned_of for it in group)
        rows.append([label, str(len(group)), str(folded), str(warned)])
    print_table(rows)
