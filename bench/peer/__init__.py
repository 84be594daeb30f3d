"""Runs RefactoringMiner, as a black box, through `Peer.java`."""

from __future__ import annotations

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bench.measure import Command
from bench.repository import Subject

HERE = Path(__file__).resolve().parent
LANGUAGES = {"Java", "Kotlin"}
NO_START = "it did not run; is JAVA_HOME a JDK that is new enough for it?"


class Refactoring(NamedTuple):
    type: str
    description: str


@dataclass(frozen=True)
class Result:
    cpu_seconds: float
    # None if it failed on the commit.
    refactorings: list[Refactoring] | None


@dataclass
class Transcript:
    """What `Peer.java` has printed so far."""

    has_started: bool = False
    results: dict[str, Result] = field(default_factory=dict)
    pending: list[Refactoring] = field(default_factory=list)

    def read(self, line: bytes) -> None:
        match line.decode(errors="replace").rstrip("\r\n").split("\t"):
            case ["started"]:
                self.has_started = True
            case ["found", kind, description]:
                self.pending.append(Refactoring(kind, description))
            case ["done" | "failed" as outcome, commit, nanoseconds]:
                found = self.pending if outcome == "done" else None
                self.results[commit] = Result(int(nanoseconds) / 1e9, found)
                self.pending = []


def fetch(folder: Path) -> Path | None:
    """The folder with RefactoringMiner's jars, if Maven can fill it."""
    copy = ["dependency:copy-dependencies", f"-DoutputDirectory={folder}"]
    try:
        subprocess.run(["mvn", "--batch-mode", "--quiet", "-f", HERE, *copy], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Maven did not fetch RefactoringMiner: {error}", file=sys.stderr)
        return None
    return folder


def command(subject: Subject, jars: Path, commits: list[str], warm_up: int = 0) -> Command:
    """It first analyses `warm_up` of the commits in silence."""
    home = os.environ.get("JAVA_HOME")
    quiet = f"-Dlogback.configurationFile={HERE / 'logback.xml'}"
    java: Command = [Path(home, "bin", "java") if home else "java", quiet, "-cp", jars / "*"]
    folder = subject.ask_git("rev-parse", "--absolute-git-dir")
    return [*java, HERE / "Peer.java", folder, str(warm_up), *commits]
