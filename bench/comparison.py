"""Runs git, unfactor and RefactoringMiner over the same commits, each on one thread."""

from __future__ import annotations

import itertools
import json
import math
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from bench import peer
from bench.measure import Clock, CommandError, measure, print_table
from bench.repository import Subject

# The commits that RefactoringMiner analyses, untimed, before it starts again from the first.
WARM_UP_COMMITS = 100


@dataclass(frozen=True)
class Run:
    # The CPU seconds of each commit.
    commits: dict[str, float]
    total_seconds: float
    peak_megabytes: float
    refactorings: int | None = None
    failures: int = 0


def compare(subject: Subject, count: int, jars: Path | None) -> None:
    commits = subject.commits("HEAD", count)
    runs = {
        "git log -p": median([run_git(subject, commits) for _ in range(subject.runs)]),
        "unfactor": median([run_own(subject, commits, False) for _ in range(subject.runs)]),
        "with verdicts": median([run_own(subject, commits, True) for _ in range(subject.runs)]),
    }
    if jars and subject.language() in peer.LANGUAGES:
        try:
            runs["RefactoringMiner"] = run_peer(subject, commits, jars)
        except (OSError, CommandError) as error:
            print(f"RefactoringMiner is left out: {error}", file=sys.stderr)
    head = ["", "CPU s", "ratio", "median ms", "99th ms", "slowest ms", "slowest commit"]
    rows = [row(name, run, runs["unfactor"]) for name, run in runs.items()]
    print_table([[*head, "peak MB", "refactorings", "failed"], *rows])


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.total_seconds)[len(runs) // 2]


def run_git(subject: Subject, commits: list[str]) -> Run:
    starts: list[float] = []

    def read(line: bytes, _pid: int, clock: Clock) -> None:
        if line.startswith(b"commit "):
            starts.append(clock())

    cost = measure(subject.git("log", "-p", "--no-walk=unsorted", *commits), read)
    return Run(intervals(commits, starts), cost.cpu_seconds, cost.peak_megabytes)


def run_own(subject: Subject, commits: list[str], verdicts: bool) -> Run:
    ends, lines = [], []

    def read(line: bytes, _pid: int, clock: Clock) -> None:
        ends.append(clock())
        lines.append(line)

    options = ["--no-cache", "--jobs=1", "--format=jsonl", *([] if verdicts else ["--no-verdicts"])]
    cost = measure(subject.unfactor("log", *options, "--no-walk", *commits), read)
    reports = [json.loads(line) for line in lines]
    return Run(
        intervals(commits, ends),
        cost.cpu_seconds,
        cost.peak_megabytes,
        refactorings=sum(len(report["refactorings"]) for report in reports),
        failures=sum(report["error"] is not None for report in reports),
    )


def run_peer(subject: Subject, commits: list[str], jars: Path) -> Run:
    transcript = peer.Transcript()
    command = peer.command(subject, jars, commits, WARM_UP_COMMITS)
    cost = measure(command, lambda line, _pid, _clock: transcript.read(line))
    if len(transcript.results) < len(commits):
        raise CommandError("it did not finish" if transcript.has_started else peer.NO_START)
    results = transcript.results.values()
    return Run(
        {commit: result.cpu_seconds for commit, result in transcript.results.items()},
        sum(result.cpu_seconds for result in results),
        cost.peak_megabytes,
        refactorings=sum(len(result.refactorings or []) for result in results),
        failures=sum(result.refactorings is None for result in results),
    )


def intervals(commits: list[str], times: list[float]) -> dict[str, float]:
    """Each commit's share, from the times at which their output came."""
    steps = (end - start for start, end in itertools.pairwise([0.0, *times]))
    return dict(zip(commits, steps, strict=True))


def row(name: str, run: Run, own: Run) -> list[str]:
    seconds = sorted(run.commits.values())
    figures = statistics.median(seconds), seconds[math.ceil(0.99 * len(seconds)) - 1], seconds[-1]
    return [
        name,
        f"{run.total_seconds:.2f}",
        f"{run.total_seconds / own.total_seconds:.2f}",
        *(f"{1000 * figure:.1f}" for figure in figures),
        max(run.commits, key=lambda commit: run.commits[commit])[:10],
        f"{run.peak_megabytes:.0f}",
        "" if run.refactorings is None else str(run.refactorings),
        str(run.failures),
    ]
