"""Runs the benchmarks on tiny inputs, and judges no time. UNFACTOR names the program."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bench import scaling

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ["UNFACTOR"]
METHODS = 4


def bench(*arguments: str | Path) -> str:
    command: list[str | Path] = [sys.executable, "-m", "bench", "--bin", BINARY, "--runs=1"]
    return subprocess.check_output([*command, *arguments], cwd=ROOT, text=True)


@pytest.fixture
def repository(tmp_path: Path) -> Path:
    """Its second commit renames each method, and a local in each."""
    scaling.write("alike-methods", METHODS, tmp_path)
    root = tmp_path / "project"
    git = ["git", "-C", str(root), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for version in ("before", "after"):
        shutil.copytree(tmp_path / version, root, dirs_exist_ok=True)
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", version]):
            subprocess.run([*git, *arguments], check=True)
    return root


def test_the_comparison_runs_without_the_peer(repository: Path, tmp_path: Path) -> None:
    table = bench("log", "--jars", tmp_path / "absent", repository)
    assert "Java, 2 commits" in table
    assert "RefactoringMiner" not in table
    own = next(line for line in table.splitlines() if line.startswith("unfactor"))
    assert own.split()[-2:] == [str(2 * METHODS), "0"]


def test_mining_sees_every_commit(repository: Path) -> None:
    assert "2 commits; resident" in bench("mine", repository)


def test_a_sample_is_fixed_by_its_seed(repository: Path) -> None:
    first, again, other = (bench("sample", "-n3", f"--seed={s}", repository) for s in (1, 1, 2))
    assert first == again != other
    assert first.count("+++ Invoice.java") >= 3


def test_each_generated_change_has_its_refactorings() -> None:
    rows = [line.split() for line in bench("scale", "-n4").splitlines() if "detect" in line]
    assert {row[0]: int(row[-1]) for row in rows} == {
        "moved-classes:": 40 + 1,
        "renamed-classes:": 2 * 40 + 1,
        "alike-methods:": 2 * 40,
        "alike-statements:": 2,
    }
