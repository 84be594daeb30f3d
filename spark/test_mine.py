"""Runs the job for real, in local mode. UNFACTOR names the program."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mine import Miner, Task
from pyspark.sql import SparkSession

BINARY = os.environ["UNFACTOR"]
COMMITS = 7


@pytest.fixture
def repository(tmp_path: Path) -> Path:
    folder = tmp_path / "shop"
    git = ["git", "-C", str(folder), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    folder.mkdir()
    subprocess.run([*git, "init", "-q"], check=True)
    for step in range(COMMITS):
        method = f"int step{step}(int price) {{ log(price); return price * 2; }}"
        (folder / "Order.java").write_text(f"class Order {{ {method} }}")
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", f"Step {step}"], check=True)
    return folder


def test_rows_equal_those_of_log(repository: Path, tmp_path: Path) -> None:
    listed = [str(repository), repository.as_uri(), str(tmp_path / "absent")]
    (tmp_path / "list").write_text("\r\n".join(listed), encoding="utf-8-sig")
    job = [Path(__file__).with_name("run-local"), tmp_path / "list", tmp_path / "out"]
    subprocess.run([*job, "--commits-per-task=3"], check=True)

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as spark:
        rows = [row.asDict(True) for row in spark.read.parquet(str(tmp_path / "out")).collect()]

    log = [BINARY, "log", "-C", str(repository), "--all", "--no-cache", "--format=jsonl"]
    expected = [json.loads(line) for line in subprocess.check_output(log).splitlines()]
    assert sum(len(row["refactorings"]) for row in expected) == COMMITS - 1
    for name in listed[:2]:
        mined = {row["sha1"]: row for row in rows if row["repository"] == name}
        assert mined == {row["sha1"]: row | {"repository": name} for row in expected}
    assert [row["repository"] for row in rows if row["error"]] == listed[2:]
    assert len(rows) == 2 * COMMITS + 1


def test_a_crash_costs_one_commit(repository: Path, tmp_path: Path) -> None:
    crashing = tmp_path / "crashing"
    crashing.write_text(f'#!/bin/sh\n"{BINARY}" "$@" | head -n 4\nexit 3\n')
    crashing.chmod(0o755)
    miner = Miner(str(crashing), None, commits_per_task=100, timeout_seconds=60, verdicts=False)
    [task] = miner.split(str(repository))
    rows = [json.loads(row) for row in miner.mine(task)]
    assert Task(str(repository), [row["sha1"] for row in rows]) == task
    assert [row["sha1"] for row in rows if row["error"]] == [task.commits[4]]
