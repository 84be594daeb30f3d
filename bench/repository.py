"""The benchmarks that run on a repository of the user's choice."""

from __future__ import annotations

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Cost, measure, median_of, print_table


@dataclass(frozen=True)
class Subject:
    binary: Path
    repository: Path
    runs: int

    def git(self, *arguments: str) -> tuple[str, Cost]:
        cost = median_of(self.runs, ["git", "-C", self.repository, *arguments])
        return " ".join(["git", *arguments]), cost

    def unfactor(self, *arguments: str) -> tuple[str, Cost]:
        cost = median_of(self.runs, [self.binary, "-q", "-C", self.repository, *arguments])
        return " ".join(["unfactor", *arguments]), cost

    def log(self, commits: int) -> None:
        log = ["log", "-n", str(commits), "--no-cache", "--jobs", "1", "--format", "jsonl"]
        baseline = self.git("log", "-p", "--no-merges", f"-{commits}")
        print_table([baseline, self.unfactor(*log, "--no-verdicts"), self.unfactor(*log)])

    def mine(self) -> None:
        log = [str(self.binary), "log", "-q", "-C", str(self.repository), "--all", "--format=jsonl"]
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
            runs = [("one core", one, "1"), ("two cores", two, "2"), ("second run", two, "2")]
            rows = [
                (name, measure([*log, "--cache-dir", cache, "--jobs", jobs]))
                for name, cache, jobs in runs
            ]
        print_table(rows)

    def history(self, places: list[str]) -> None:
        for place in places:
            baseline = self.git("log", "--follow", "--", place.rsplit(":", 1)[0])
            print_table([baseline, self.unfactor("history", "--no-cache", place)])

    def review(self, commit: str) -> None:
        rows = [self.git("show", commit), self.unfactor("show", commit)]
        is_bare = ["git", "-C", str(self.repository), "rev-parse", "--is-bare-repository"]
        if subprocess.check_output(is_bare, text=True).strip() == "false":
            rows.append(self.unfactor("check"))
        print_table(rows)
