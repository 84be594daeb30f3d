"""Finds the commits whose text shows that they only rename or move, and lists what does not fold.

They need no labels: all of such a commit should fold, unless it is incomplete or does more.
"""

from __future__ import annotations

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bench.repository import LANGUAGES, Subject

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|//.*|\w+|\S')
# Comments, imports and package clauses.
ASIDE = re.compile(r"\s*(/\*|\*|//|import |package |namespace |using [\w.]+;)")
CLASS_HEAD = re.compile(r"\b(class|object) \w+\s*\{?\s*$")
# What code gains or loses when it moves.
SETTING = {"public", "protected", "internal", "private", "static", "partial", "{", "}"}
VERBS = ("Rename", "Move", "Pull", "Push")


@dataclass
class Commit:
    title: str
    # The removed and the added lines of each hunk.
    hunks: list[tuple[list[str], list[str]]] = field(default_factory=list)

    def only_renames(self) -> bool:
        changed = []
        for old, new in ([tokens(*lines) for lines in hunk] for hunk in self.hunks):
            if len(old) != len(new):
                return False
            changed += [
                word for pair in zip(old, new, strict=True) if pair[0] != pair[1] for word in pair
            ]
        return bool(changed) and all(map(str.isidentifier, changed))

    def only_moves(self) -> bool:
        def code(side: int) -> Counter[tuple[str, ...]]:
            lines = (it for hunk in self.hunks for it in hunk[side] if not CLASS_HEAD.search(it))
            bare = (tuple(word for word in tokens(it) if word not in SETTING) for it in lines)
            return Counter(filter(None, bare))

        return bool(removed := code(0)) and removed == code(1)


def tokens(*lines: str) -> list[str]:
    code = (line for line in lines if not ASIDE.match(line))
    return [word for line in code for word in TOKEN.findall(line) if not word.startswith("//")]


def commits(subject: Subject, count: int) -> Iterator[Commit]:
    options = ["--no-merges", f"-{count}", "-U0", "-M", "--format=%x00%h %s"]
    log = subject.ask_git("log", *options, "--", *(f"*{suffix}" for suffix in LANGUAGES))
    for entry in log.split("\n\0"):
        title, *lines = entry.lstrip("\0").split("\n")
        commit, in_hunk = Commit(title), False
        for line in lines:
            in_hunk = line.startswith("@@") or (in_hunk and not line.startswith("diff "))
            if line.startswith("@@"):
                commit.hunks.append(([], []))
            elif in_hunk and line.startswith(("-", "+")):
                commit.hunks[-1][line[0] == "+"].append(line[1:].lstrip("\ufeff"))
        yield commit


def run(subject: Subject, count: int) -> None:
    tried = folded = 0
    for commit in (it for it in commits(subject, count) if it.only_renames() or it.only_moves()):
        command = subject.unfactor("diff", "-c", commit.title.split()[0], "--format=json")
        diff = json.loads(subprocess.check_output(command))
        # Else it only uses another method or type, or reorders statements.
        if diff["skipped"] or not any(it["type"].startswith(VERBS) for it in diff["refactorings"]):
            continue
        edits = [
            f"{file[it['side']]}:{it['start']} {it['hint'] or ''}"
            for file in diff["files"]
            for it in file["ranges"]
            if it["kind"] == "edit" and file[it["side"]].endswith(tuple(LANGUAGES))
        ]
        tried, folded = tried + 1, folded + (not edits)
        if edits:
            print(f"\n{commit.title}", *edits[:3], sep="\n  ")
    print(f"\n{subject.repository}: {folded} of {tried} such commits fold wholly")
