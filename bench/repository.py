"""The benchmarks that run on a repository of the user's choice."""

from __future__ import annotations

import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench.measure import (
    Clock,
    Command,
    CommandError,
    Cost,
    measure,
    median_of,
    print_costs,
    resident_megabytes,
)

MEMORY_SAMPLES = 5
LANGUAGES = {".java": "Java", ".kt": "Kotlin", ".cs": "C#"}


@dataclass(frozen=True)
class Subject:
    binary: Path
    repository: Path
    runs: int = 1

    def git(self, *arguments: str) -> Command:
        return ["git", "-C", self.repository, *arguments]

    def unfactor(self, *arguments: str) -> Command:
        return [self.binary, "-q", "-C", self.repository, *arguments]

    def ask_git(self, *arguments: str) -> str:
        return subprocess.check_output(self.git(*arguments)).decode(errors="replace").rstrip()

    def language(self) -> str:
        paths = self.ask_git("ls-tree", "-r", "--name-only", "HEAD").splitlines()
        suffixes = Counter(Path(path).suffix for path in paths)
        return LANGUAGES[max(LANGUAGES, key=lambda suffix: suffixes[suffix])]

    def commits(self, revisions: str, count: int) -> list[str]:
        """The newest that every tool can read, merges aside. It says which they are."""
        commits = self.ask_git("rev-list", "--no-merges", f"-{count}", revisions, "--").split()
        if not commits:
            raise CommandError(f"{revisions} has no commits")
        extent = f"{len(commits)} commits to {commits[0][:10]}"
        print(f"\n{self.repository}: {self.language()}, {extent}")
        if lacking := self.incomplete(commits):
            print(f"{len(lacking)} are left out, since this partial clone lacks a file of each")
        return [commit for commit in commits if commit not in lacking]

    def incomplete(self, commits: list[str]) -> set[str]:
        """The commits that change a file which the clone lacks. A tool might go and fetch it."""
        objects = self.ask_git("rev-list", "--objects", "--missing=print", *commits).splitlines()
        missing = {line[1:] for line in objects if line.startswith("?")}
        raw = ["--raw", "--no-abbrev", "--no-renames", "--format=%x00%H"]
        changes = self.ask_git("log", *raw, "--no-walk", *commits).split("\0")[1:]
        return {change.split()[0] for change in changes if not missing.isdisjoint(change.split())}

    def git_cost(self, *arguments: str) -> tuple[str, Cost]:
        return " ".join(["git", *arguments]), median_of(self.runs, self.git(*arguments))

    def own_cost(self, *arguments: str) -> tuple[str, Cost]:
        return " ".join(["unfactor", *arguments]), median_of(self.runs, self.unfactor(*arguments))

    def mine(self, revision: str, one_core: bool) -> None:
        commits = int(self.ask_git("rev-list", "--count", "--no-merges", revision))
        done, memory = 0, []

        def sample(_line: bytes, pid: int, _clock: Clock) -> None:
            nonlocal done
            done += 1
            if done % (commits // (MEMORY_SAMPLES + 1) + 1) == 0:
                memory.append(f"{resident_megabytes(pid):.0f} MB after {done}")

        def log(cache: str, jobs: str) -> Command:
            options = ["--format", "jsonl", "--cache-dir", cache, "--jobs", jobs]
            return self.unfactor("log", revision, *options)

        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
            costs = {"one core": measure(log(one, "1"))} if one_core else {}
            costs["two cores"] = measure(log(two, "2"), sample)
            costs["second run"] = measure(log(two, "2"))
        print_costs(list(costs.items()))
        print(f"{done} commits; resident on two cores: {', '.join(memory)}")
        for slow, fast in (("one core", "two cores"), ("two cores", "second run")):
            if slow in costs:
                ratio = costs[slow].wall_seconds / costs[fast].wall_seconds
                print(f"{fast}: {ratio:.2f} times as fast as {slow}")

    def history(self, places: list[str]) -> None:
        for place in places:
            baseline = self.git_cost("log", "--follow", "--", place.rsplit(":", 1)[0])
            print_costs([baseline, self.own_cost("history", "--no-cache", place)])

    def review(self, commit: str) -> None:
        costs = [self.git_cost("show", commit), self.own_cost("show", commit)]
        if self.ask_git("rev-parse", "--is-bare-repository") == "false":
            costs.append(self.own_cost("check"))
        print_costs(costs)
