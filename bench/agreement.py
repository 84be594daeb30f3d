"""Runs unfactor and RefactoringMiner over the same commits, and lists where they differ."""

from __future__ import annotations

import json
import subprocess
import threading
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bench import peer
from bench.measure import CommandError, print_table
from bench.peer import Refactoring
from bench.repository import Subject

# Each commit's refactorings. One that a tool could not analyse is absent.
Reports = dict[str, list[Refactoring]]


@dataclass(frozen=True)
class Outcome:
    """The refactorings of one commit, by who reports them."""

    both: list[Refactoring]
    own_only: list[Refactoring]
    peer_only: list[Refactoring]


def own_reports(subject: Subject, commits: list[str]) -> Reports:
    log = subject.unfactor("log", "--stdin", "--no-verdicts", "--no-cache", "--format=jsonl")
    lines = subprocess.check_output(log, input="\n".join(commits).encode()).splitlines()
    return {
        commit["sha1"]: [Refactoring(r["type"], r["description"]) for r in commit["refactorings"]]
        for commit in map(json.loads, lines)
        if commit["error"] is None
    }


def peer_reports(subject: Subject, commits: list[str], jars: Path, patience: float) -> Reports:
    """A commit that crashes the peer, or takes it longer than `patience`, costs only itself."""
    reports: Reports = {}
    while commits:
        results = run_peer(subject, commits, jars, patience)
        for commit, result in results.items():
            if result.refactorings is not None:
                reports[commit] = result.refactorings
        commits = commits[len(results) + 1 :]
    return reports


def run_peer(
    subject: Subject, commits: list[str], jars: Path, patience: float
) -> dict[str, peer.Result]:
    """The results up to the first commit that it does not finish."""
    transcript = peer.Transcript()
    with subprocess.Popen(peer.command(subject, jars, commits), stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(patience, process.kill)
        try:
            for line in process.stdout or ():
                transcript.read(line)
                watchdog.cancel()
                if transcript.has_started:
                    watchdog = threading.Timer(patience, process.kill)
                    watchdog.start()
        finally:
            watchdog.cancel()
            process.kill()
    if not transcript.has_started:
        raise CommandError(f"RefactoringMiner: {peer.NO_START}")
    return transcript.results


def by_wording(refactorings: Iterable[Refactoring]) -> dict[str, Refactoring]:
    """White space does not count, nor whether an element is said to be in or from its class."""
    return {
        "".join(one.description.replace(" in class ", " from class ").split()): one
        for one in refactorings
    }


def compare(own: list[Refactoring], peers: list[Refactoring]) -> Outcome:
    ours, theirs = by_wording(own), by_wording(peers)
    return Outcome(
        both=[one for key, one in ours.items() if key in theirs],
        own_only=[one for key, one in ours.items() if key not in theirs],
        peer_only=[one for key, one in theirs.items() if key not in ours],
    )


def print_disagreements(subject: Subject, commit: str, outcome: Outcome) -> None:
    lines = [(one, "+") for one in outcome.own_only] + [(one, "-") for one in outcome.peer_only]
    if lines:
        print(f"\n{commit[:10]} {subject.ask_git('log', '-1', '--format=%s', commit)}")
    for one, mark in sorted(lines):
        print(mark, " ".join(one.description.split()))


def print_agreement(outcomes: list[Outcome]) -> None:
    """By type, those with most disagreements first."""
    both = Counter(one.type for outcome in outcomes for one in outcome.both)
    own = Counter(one.type for outcome in outcomes for one in outcome.own_only)
    peers = Counter(one.type for outcome in outcomes for one in outcome.peer_only)

    def row(name: str, agreed: int, *alone: int) -> list[str]:
        f1 = f"{2 * agreed / (2 * agreed + sum(alone)):.2f}" if agreed or any(alone) else ""
        return [name, *map(str, (agreed, *alone)), f1]

    types = sorted(both | own | peers, key=lambda name: (-own[name] - peers[name], name))
    rows = [row(name, both[name], own[name], peers[name]) for name in types]
    head = ["", "both", "+ unfactor only", "- RefactoringMiner only", "F1"]
    print_table([head, *rows, row("all", both.total(), own.total(), peers.total())])


def run(
    subject: Subject, commits: list[str], jars: Path, patience: float, types: list[str]
) -> None:
    """With `types`, only refactorings of those count."""
    own, peers = own_reports(subject, commits), peer_reports(subject, commits, jars, patience)
    names = {name.lower().replace("-", " ") for name in types}

    def wanted(refactorings: list[Refactoring]) -> list[Refactoring]:
        return [one for one in refactorings if not names or one.type.lower() in names]

    outcomes = {c: compare(wanted(own[c]), wanted(peers[c])) for c in own if c in peers}
    for commit, outcome in outcomes.items():
        print_disagreements(subject, commit, outcome)
    print()
    print_agreement(list(outcomes.values()))
    for tool, reports in (("unfactor", own), ("RefactoringMiner", peers)):
        if lost := [commit[:10] for commit in commits if commit not in reports]:
            print(f"Left out, since {tool} did not analyse them: {' '.join(lost)}")
