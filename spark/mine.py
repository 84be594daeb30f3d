"""Mines a list of repositories with Apache Spark, and writes a Parquet row for each commit."""

from __future__ import annotations

import argparse
import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pyspark import SparkFiles
from pyspark.sql import SparkSession

LOCATIONS = """ARRAY<STRUCT<filePath: STRING, startLine: INT, endLine: INT, startColumn: INT,
    endColumn: INT, codeElementType: STRING, description: STRING, codeElement: STRING>>"""
# A line of `unfactor log --format jsonl`.
SCHEMA = f"""repository STRING, sha1 STRING, url STRING, parent STRING, author STRING, date STRING,
    subject STRING, toolVersion STRING, error STRING,
    refactorings ARRAY<STRUCT<type: STRING, description: STRING, summary: STRING, markup: STRING,
        leftSideLocations: {LOCATIONS}, rightSideLocations: {LOCATIONS},
        verdict: STRING, reason: STRING, partOf: INT>>,
    skipped ARRAY<STRUCT<file: STRING, reason: STRING>>"""


class Task(NamedTuple):
    """Neighbouring commits of one repository, or the reason why it has none."""

    repository: str
    commits: list[str]
    error: str | None = None


@dataclass(frozen=True)
class Miner:
    """What runs on the executors."""

    binary: str
    clones: str | None
    commits_per_task: int
    timeout_seconds: int
    verdicts: bool

    def split(self, repository: str) -> list[Task]:
        try:
            git = ["git", "-C", self.folder(repository), "rev-list", "--no-merges"]
            starts = ["--ignore-missing", "HEAD", "--branches", "--tags", "--remotes"]
            commits = self.run([*git, *starts]).split()
        except (OSError, subprocess.SubprocessError) as error:
            return [Task(repository, [], describe(error))]
        size = self.commits_per_task
        return [Task(repository, commits[at : at + size]) for at in range(0, len(commits), size)]

    def mine(self, task: Task) -> Iterator[str]:
        """JSON rows. If the program dies, that costs the commit it was at, and the rest go on."""
        if task.error:
            yield error_row(task.repository, None, task.error)
        left = task.commits
        while left:
            try:
                lines, failure = self.log(self.folder(task.repository), left)
            except (OSError, subprocess.SubprocessError) as error:
                yield from (error_row(task.repository, sha1, describe(error)) for sha1 in left)
                return
            for line in lines:
                yield json.dumps(json.loads(line) | {"repository": task.repository})
            if failure is None or len(lines) == len(left):
                return
            yield error_row(task.repository, left[len(lines)], failure)
            left = left[len(lines) + 1 :]

    def log(self, folder: str, commits: list[str]) -> tuple[list[str], str | None]:
        """The whole lines that `unfactor log` printed, and why it stopped early if it did."""
        program = shutil.which(self.binary) or SparkFiles.get(Path(self.binary).name)
        command = [program, "log", "-C", folder, "--stdin", "--format=jsonl", "--jobs=1"]
        command += ["--no-cache"] if self.verdicts else ["--no-cache", "--no-verdicts"]
        try:
            return self.run(command, "\n".join(commits)).split("\n")[:-1], None
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            return (error.stdout or b"").decode(errors="replace").split("\n")[:-1], describe(error)

    def folder(self, repository: str) -> str:
        """A folder is used in place. Anything else is cloned, once for each machine."""
        if Path(repository).is_dir():
            return repository
        clones = Path(self.clones or SparkFiles.getRootDirectory())
        clone = clones / f"{hashlib.sha256(repository.encode()).hexdigest()[:20]}.git"
        if not clone.exists():
            clones.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=clones) as scratch:
                self.run(["git", "clone", "--quiet", "--bare", "--", repository, f"{scratch}/git"])
                try:
                    Path(scratch, "git").rename(clone)
                except OSError:
                    # Another task may have been quicker.
                    if not clone.exists():
                        raise
        return str(clone)

    def run(self, command: list[str], lines: str = "") -> str:
        # With no terminal of its own, git fails where it would ask for a password.
        return subprocess.run(
            command,
            input=lines.encode(),
            capture_output=True,
            timeout=self.timeout_seconds,
            check=True,
            start_new_session=True,
        ).stdout.decode()


def describe(error: Exception) -> str:
    if isinstance(error, subprocess.TimeoutExpired):
        return f"no result in {error.timeout:.0f} s"
    if isinstance(error, subprocess.CalledProcessError):
        return f"exit status {error.returncode}: {error.stderr.decode(errors='replace').strip()}"
    return str(error)


def error_row(repository: str, sha1: str | None, error: str) -> str:
    return json.dumps({"repository": repository, "sha1": sha1, "error": error})


def read_list(path: Path) -> list[str]:
    lines = (line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    return list(dict.fromkeys(line for line in lines if line and not line.startswith("#")))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, help="a file with one folder or clone URL a line")
    parser.add_argument("output", help="the Parquet folder to make")
    parser.add_argument("--bin", default="unfactor", help="the program, on PATH or in --files")
    parser.add_argument("--clones", help="where executors keep clones (default: until the end)")
    parser.add_argument("--commits-per-task", type=int, default=1000)
    parser.add_argument("--timeout", type=int, default=1800, help="seconds for a clone or a task")
    parser.add_argument("--no-verdicts", action="store_true")
    options = parser.parse_args()
    if options.commits_per_task < 1:
        parser.error("--commits-per-task must be at least 1")
    if not options.list.is_file():
        parser.error(f"no such file: {options.list}")
    return options


def main() -> None:
    options = arguments()
    repositories = read_list(options.list)
    verdicts = not options.no_verdicts
    miner = Miner(options.bin, options.clones, options.commits_per_task, options.timeout, verdicts)
    with SparkSession.builder.appName("unfactor").getOrCreate() as spark:
        listed = spark.sparkContext.parallelize(repositories, max(1, len(repositories)))
        tasks = listed.flatMap(miner.split).cache()
        numbered = tasks.zipWithIndex().map(lambda pair: (pair[1], pair[0]))
        spread = numbered.partitionBy(max(1, tasks.count()), int).values()
        spark.read.json(spread.flatMap(miner.mine), schema=SCHEMA).write.parquet(options.output)


if __name__ == "__main__":
    main()
