"""Sets what unfactor says of each refactoring against what the IDE was asked to do."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.changes import changed_copy, shows_edit
from bench.ides import eclipse, roslyn
from bench.ides.edit import Edit
from bench.measure import Command, CommandError, Json, print_table


@dataclass(frozen=True)
class Outcome:
    edit: Edit
    # None if the action is no type of refactoring.
    is_named: bool | None
    folds: bool
    warnings: list[str]


def judged(binary: Path, before: Path, edit: Edit, types: str) -> Outcome:
    with changed_copy(before, edit.files) as after:

        def ask(*command: str) -> Json:
            options: Command = ["--format=json", "--jobs=1", "--dirs", before, after]
            answer: Json = json.loads(subprocess.check_output([binary, "-q", *command, *options]))
            return answer

        diff, check = ask("diff"), ask("check", "--fail-on=never")
    return Outcome(
        edit,
        any(re.match(types, it["type"]) for it in diff["refactorings"]) if types else None,
        not any(map(shows_edit, diff["files"])),
        [it["message"] for it in check["findings"] if it["severity"] != "note"],
    )


def row(label: str, outcomes: list[Outcome]) -> list[str]:
    named = [it.is_named for it in outcomes if it.is_named is not None]
    counts = [sum(it.folds for it in outcomes), sum(bool(it.warnings) for it in outcomes)]
    return [
        label,
        str(len(outcomes)),
        f"{sum(named)} of {len(named)}" if named else "",
        *map(str, counts),
    ]


def run(binary: Path, folder: Path, seed: int, count: int, only: list[str]) -> None:
    ide = eclipse if any(folder.rglob("*.java")) else roslyn
    if ide is roslyn and not any(folder.rglob("*.cs")):
        raise CommandError(f"{folder} has neither Java nor C#")
    if unknown := set(only) - set(ide.ACTIONS):
        raise CommandError(f"{', '.join(unknown)}: the actions are {', '.join(ide.ACTIONS)}")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        before = shutil.copytree(folder, Path(scratch, "before").resolve())
        edits = list(ide.edits(before, seed, count, only or list(ide.ACTIONS)))
        outcomes = list(
            pool.map(lambda it: judged(binary, before, it, ide.ACTIONS[it.action]), edits)
        )
    by_action = defaultdict(list)
    for outcome in outcomes:
        by_action[outcome.edit.action].append(outcome)
        for remark in outcome.warnings or ["it is not named"] * (outcome.is_named is False):
            print(f"{next(iter(outcome.edit.files))}: {outcome.edit.title}\n  {remark}")
    rows = [row(action, by_action[action]) for action in ide.ACTIONS if action in by_action]
    print_table([["", "made", "named", "fold wholly", "warned of"], *rows, row("all", outcomes)])
