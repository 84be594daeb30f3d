"""Runs git, unfactor and RefactoringMiner over the same commits, each on one thread."""

from __future__ import annotations

import itertools
import json
import math
import os
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Clock, Command, CommandError, measure, print_table
from bench.repository import Subject

PEER = Path(__file__).resolve().parent / "peer"
# The commits that RefactoringMiner analyses, untimed, before it starts again from the first.
WARM_UP_COMMITS = 100
LANGUAGES = {".java": "Java", ".kt": "Kotlin", ".cs": "C#"}
PEER_LANGUAGES = {"Java", "Kotlin"}


@dataclass(frozen=True)
class Run:
    # The CPU seconds of each commit.
    commits: dict[str, float]
    total_seconds: float
    peak_megabytes: float
    refactorings: int | None = None
    failures: int = 0


def fetch_peer(folder: Path) -> Path | None:
    """The folder with RefactoringMiner's jars, if Maven can fill it."""
    copy = ["dependency:copy-dependencies", f"-DoutputDirectory={folder}"]
    try:
        subprocess.run(["mvn", "--batch-mode", "--quiet", "-f", PEER, *copy], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"RefactoringMiner is left out: {error}", file=sys.stderr)
        return None
    return folder


def compare(subject: Subject, count: int, jars: Path | None) -> None:
    commits = subject.ask_git("rev-list", "--no-merges", f"-{count}", "HEAD").split()
    language = language_of(subject)
    print(f"\n{subject.repository}: {language}, {len(commits)} commits to {commits[0][:10]}")
    if lacking := incomplete(subject, commits):
        print(f"{len(lacking)} of them are left out, since this partial clone lacks a file of each")
        commits = [commit for commit in commits if commit not in lacking]
    runs = {
        "git log -p": median([run_git(subject, commits) for _ in range(subject.runs)]),
        "unfactor": median([run_own(subject, commits, False) for _ in range(subject.runs)]),
        "with verdicts": median([run_own(subject, commits, True) for _ in range(subject.runs)]),
    }
    if jars and language in PEER_LANGUAGES:
        try:
            runs["RefactoringMiner"] = run_peer(subject, commits, jars)
        except (OSError, CommandError) as error:
            print(f"RefactoringMiner is left out: {error}", file=sys.stderr)
    head = ["", "CPU s", "ratio", "median ms", "99th ms", "slowest ms", "slowest commit"]
    rows = [row(name, run, runs["unfactor"]) for name, run in runs.items()]
    print_table([[*head, "peak MB", "refactorings", "failed"], *rows])


def language_of(subject: Subject) -> str:
    paths = subject.ask_git("ls-tree", "-r", "--name-only", "HEAD").splitlines()
    suffixes = Counter(Path(path).suffix for path in paths)
    return LANGUAGES[max(LANGUAGES, key=lambda suffix: suffixes[suffix])]


def incomplete(subject: Subject, commits: list[str]) -> set[str]:
    """The commits that change a file which the clone lacks. A tool might go and fetch it."""
    objects = subject.ask_git("rev-list", "--objects", "--missing=print", "HEAD").splitlines()
    missing = {line[1:] for line in objects if line.startswith("?")}
    raw = ["--raw", "--no-abbrev", "--no-renames", "--format=%x00%H"]
    changes = subject.ask_git("log", *raw, "--no-walk", *commits).split("\0")[1:]
    return {change.split()[0] for change in changes if not missing.isdisjoint(change.split())}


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
    seconds, outcomes = {}, []

    def read(line: bytes, _pid: int, _clock: Clock) -> None:
        if line.startswith(b"timed "):
            _, commit, nanoseconds, outcome = line.decode().split()
            seconds[commit] = int(nanoseconds) / 1e9
            outcomes.append(outcome)

    home = os.environ.get("JAVA_HOME")
    quiet = f"-Dlogback.configurationFile={PEER / 'logback.xml'}"
    java: Command = [Path(home, "bin", "java") if home else "java", quiet, "-cp", jars / "*"]
    folder = subject.ask_git("rev-parse", "--absolute-git-dir")
    cost = measure([*java, PEER / "Peer.java", folder, str(WARM_UP_COMMITS), *commits], read)
    if len(seconds) < len(commits):
        raise CommandError("it did not finish; is JAVA_HOME a JDK that is new enough for it?")
    return Run(
        seconds,
        sum(seconds.values()),
        cost.peak_megabytes,
        refactorings=sum(int(outcome) for outcome in outcomes if outcome != "failed"),
        failures=outcomes.count("failed"),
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
