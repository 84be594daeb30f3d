"""Makes small edits that are no refactorings, and lists those that `check` warns of."""

from __future__ import annotations

import json
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import mutants
from bench.changes import write
from bench.mutants import Mutant
from bench.repository import Subject

# A line that is one call or assignment, after the end of a statement or the start of a block.
STATEMENT = re.compile(
    r"(?<=[;{})]\n)[ \t]+(?P<code>[a-z_][\w.]*(?:\(.*\)| [-+]?= .*[\w)\"]);?)(?=\n)"
)
TEST = re.compile(r"(?<=\bif \().*(?=\)(?: \{)?\n)")
ARGUMENT = re.compile(r"(?<=\w\()[a-z]\w*(?=[,)])|(?<=, )[a-z]\w*(?=[,)])")
LABEL = re.compile(r"(?<=  )case [\w.]+:|(?<=  )[A-Z][\w.]*(?= -> )")


def of_statements(path: str, text: str) -> Iterator[Mutant]:
    statements = [it for it in STATEMENT.finditer(text) if is_balanced(it["code"])]
    for it in statements:
        code = it["code"]
        forms = {"gone": "", "twice": f"{code}\n{code}", "guarded": f"if (fresh()) {{ {code} }}"}
        for sort, form in forms.items():
            yield Mutant(path, it.start("code"), it.end("code"), form, (sort,))
    for one, other in pairwise(statements):
        if one.end() + 1 == other.start() and one["code"] != other["code"]:
            swapped = f"{other['code']}\n{one['code']}"
            yield Mutant(path, one.start("code"), other.end("code"), swapped, ("swapped",))


def of_expressions(path: str, text: str) -> Iterator[Mutant]:
    for it in TEST.finditer(text):
        forms = {"and": f"({it[0]}) && fresh()", "or": f"{it[0]} || fresh()", "not": f"!({it[0]})"}
        for sort, form in forms.items() if is_balanced(it[0]) else ():
            yield Mutant(path, it.start(), it.end(), form, (sort,))
    for it in ARGUMENT.finditer(text):
        yield Mutant(path, it.start(), it.end(), f"fresh({it[0]})", ("wrapped",))
    for it in LABEL.finditer(text):
        form = f"case FRESH: {it[0]}" if it[0].startswith("case") else f"{it[0]}, FRESH"
        yield Mutant(path, it.start(), it.end(), form, ("label",))


def is_balanced(code: str) -> bool:
    return all(code.count(start) == code.count(end) for start, end in ("()", "{}"))


def draw(sources: dict[str, str], seed: int, per_sort: int) -> list[Mutant]:
    by_sort: dict[tuple[str, ...], list[Mutant]] = defaultdict(list)
    for it in mutants.candidates(sources, omits=False):
        by_sort[it.place[-2:-1]].append(it)
    for path, text in sources.items():
        for it in chain(of_statements(path, text), of_expressions(path, text)):
            by_sort[it.place].append(it)
    chance = random.Random(seed)
    return [
        it for edits in by_sort.values() for it in chance.sample(edits, min(per_sort, len(edits)))
    ]


def warnings(binary: Path, edit: Mutant, text: str) -> list[str]:
    """Each edit is checked alone, since `check` takes a large change to be meant."""
    with TemporaryDirectory() as folder:
        files = [Path(folder, side, Path(edit.path).name) for side in ("before", "after")]
        for file, version in zip(files, (text, edit.applied(text)), strict=True):
            write(file, version)
        words = ["-q", "check", "--fail-on=never", "--format=json", "--dirs"]
        answer = subprocess.run([binary, *words, *files], capture_output=True, check=False).stdout
    findings = json.loads(answer)["findings"]
    return [f"{it['rule']}: {it['message']}" for it in findings if it["severity"] != "note"]


def run(subject: Subject, seed: int, per_sort: int) -> None:
    sources = mutants.read_sources(subject)
    edits = draw(sources, seed, per_sort)
    warned = 0
    for edit in edits:
        if said := warnings(subject.binary, edit, sources[edit.path]):
            warned += 1
            mutants.show(edit, sources[edit.path])
            print(*said, sep="\n")
    print(f"\n{subject.repository}: {warned} of {len(edits)} edits are warned of")
