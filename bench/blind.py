"""A sample of both tools' reports that does not say whose each is, and the tally of its labels."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass
from pathlib import Path

from bench import agreement
from bench.measure import CommandError, print_table
from bench.repository import LANGUAGES, Subject

BOTH, OWN, PEER = GROUPS = ("both", "unfactor", "RefactoringMiner")
LABELS = ("right", "wrong", "unclear")
# A sweeping commit would fill the sample with one change.
MOST_FILES = 20


@dataclass(frozen=True)
class Draw:
    seed: int
    # Of each history.
    commits: int
    # Of each group.
    reports: int


def draw_commits(subject: Subject, draw: Draw) -> list[str]:
    sources = [f"*{suffix}" for suffix in LANGUAGES]
    log = subject.ask_git(
        "log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%H", "--", *sources
    )
    changes = (change.split("\n") for change in log.split("\0")[1:])
    small = [commit for commit, *paths in changes if sum(map(bool, paths)) <= MOST_FILES]
    commits = random.Random(draw.seed).sample(small, min(draw.commits, len(small)))
    lacking = subject.incomplete(commits)
    return [commit for commit in commits if commit not in lacking]


def write_sheet(
    subjects: list[Subject], draw: Draw, jars: Path, patience: float, key: Path
) -> None:
    """Prints the reports to be labelled, and keeps in `key` who made them."""
    found: dict[str, list[str]] = {group: [] for group in GROUPS}
    for subject in subjects:
        commits = draw_commits(subject, draw)
        own = agreement.own_reports(subject, commits)
        peers = agreement.peer_reports(subject, commits, jars, patience)
        for commit in (commit for commit in commits if commit in own and commit in peers):
            outcome = agreement.compare(own[commit], peers[commit])
            by_group = (outcome.both, outcome.own_only, outcome.peer_only)
            for group, reports in zip(GROUPS, by_group, strict=True):
                texts = (" ".join(one.description.split()) for one in reports)
                found[group] += (f"{subject.repository}\t{commit}\t{text}" for text in texts)
    chance = random.Random(draw.seed)
    sheet = sorted(
        (report, group)
        for group, reports in found.items()
        for report in chance.sample(reports, min(draw.reports, len(reports)))
    )
    for number, (report, _) in enumerate(sheet, 1):
        print(f"{number}\t{report}")
    sizes = {group: len(reports) for group, reports in found.items()}
    key.write_text(json.dumps({"sizes": sizes, "groups": [group for _, group in sheet]}))


def read_labels(path: Path, count: int) -> list[str]:
    """Each line has a report's number, its label, and whatever else."""
    rows = [line.split() for line in path.read_text().splitlines()]
    labels = {row[0]: row[1] for row in rows if len(row) > 1}
    in_order = [labels.get(str(number), "") for number in range(1, count + 1)]
    for number, label in enumerate(in_order, 1):
        if label not in LABELS:
            raise CommandError(f"{path}: report {number} needs one of {', '.join(LABELS)}")
    return in_order


def tally(key: Path, labels: Path) -> None:
    """What is unclear counts as half right. Recall is of the right reports of either tool."""
    known = json.loads(key.read_text())
    sizes, groups = known["sizes"], known["groups"]
    judged = list(zip(groups, read_labels(labels, len(groups)), strict=True))
    counts = {group: [judged.count((group, label)) for label in LABELS] for group in GROUPS}
    right = {
        group: sizes[group] * (good + unclear / 2) / max(good + bad + unclear, 1)
        for group, (good, bad, unclear) in counts.items()
    }
    rows = [[group, *map(str, (sizes[group], *counts[group]))] for group in GROUPS]
    print_table([["reported by", "reports", *LABELS], *rows])

    def scores(tool: str) -> list[str]:
        hits, made, true = right[BOTH] + right[tool], sizes[BOTH] + sizes[tool], sum(right.values())
        shares = ((hits, made), (hits, true), (2 * hits, made + true))
        return [tool, *(f"{part / whole:.2f}" if whole else "" for part, whole in shares)]

    print()
    print_table([["estimated", "precision", "recall", "F1"], scores(OWN), scores(PEER)])
