"""Runs the benchmarks on tiny inputs, and judges no time. UNFACTOR names the program."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from bench import scaling
from bench.ides import eclipse
from bench.ides import trial as ide_trial
from bench.ides.edit import Edit
from bench.measure import Json
from bench.names import library, overloads, templates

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


def stand_in_for_java(folder: Path, monkeypatch: pytest.MonkeyPatch, script: str) -> None:
    """`script` is Python, and has the commits that it is asked about in `commits`."""
    java = folder / "bin" / "java"
    java.parent.mkdir()
    head = "import sys, time\ncommits = sys.argv[7:]\nprint('started', flush=True)\n"
    java.write_text(f"#!{sys.executable}\n{head}{textwrap.dedent(script)}")
    java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(folder))


def test_agreement_is_counted_by_type_and_the_rest_is_listed(
    repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    method = "package {}0(price int) : int"
    renamed = f"Rename Method {method.format('total')}  renamed to {method.format('gross')}"
    script = f"""
        print("found", "Rename Method", "{renamed} from class Invoice", sep="\\t")
        print("found", "Move Class", "Move Class a.Bill moved to b.Bill", sep="\\t")
        print("done", commits[0], 1, sep="\\t")
    """
    stand_in_for_java(tmp_path, monkeypatch, script)
    lines = bench("agree", "--jars", tmp_path, repository, "HEAD~1..HEAD").splitlines()
    assert "- Move Class a.Bill moved to b.Bill" in lines
    assert sum(line.startswith("+ Rename Method") for line in lines) == METHODS - 1
    assert [line.split() for line in lines[-4:]] == [
        ["Rename", "Variable", "0", "4", "0", "0.00"],
        ["Rename", "Method", "1", "3", "0", "0.40"],
        ["Move", "Class", "0", "0", "1", "0.00"],
        ["all", "1", "7", "1", "0.20"],
    ]
    narrowed = bench("agree", "--jars", tmp_path, "-n1", "--type=rename-method", repository)
    assert narrowed.split()[-5:] == ["all", "1", "3", "0", "0.40"]


def test_a_commit_that_holds_the_peer_up_costs_only_itself(
    repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    script = """
        if len(commits) > 1:
            time.sleep(600)
        print("done", commits[0], 1, sep="\\t")
    """
    stand_in_for_java(tmp_path, monkeypatch, script)
    newest = subprocess.check_output(["git", "-C", repository, "rev-parse", "HEAD"], text=True)
    report = bench("agree", "--jars", tmp_path, "--timeout=2", repository)
    assert report.endswith(f"RefactoringMiner did not analyse them: {newest[:10]}\n")


def test_blind_labels_give_each_tool_its_accuracy(
    repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    method = "package {}0(price int) : int"
    renamed = f"Rename Method {method.format('total')} renamed to {method.format('gross')}"
    newest = subprocess.check_output(["git", "-C", repository, "rev-parse", "HEAD"], text=True)
    script = f"""
        for commit in commits:
            if commit == "{newest.strip()}":
                print("found", "Rename Method", "{renamed} in class Invoice", sep="\\t")
                print("found", "Move Class", "Move Class a.Bill moved to b.Bill", sep="\\t")
            print("done", commit, 1, sep="\\t")
    """
    stand_in_for_java(tmp_path, monkeypatch, script)
    key, labels = tmp_path / "key", tmp_path / "labels"
    sheet = bench("blind", "--jars", tmp_path, "--seed=1", "--size=2", "--key", key, repository)
    assert "RefactoringMiner" not in sheet
    rows = [line.split("\t") for line in sheet.splitlines()]
    labels.write_text("".join(f"{r[0]} {'wrong' if 'Bill' in r[3] else 'right'}\n" for r in rows))
    lines = [line.split() for line in bench("unblind", key, labels).splitlines()]
    assert ["unfactor", "7", "2", "0", "0"] in lines
    assert lines[-2:] == [
        ["unfactor", "1.00", "1.00", "1.00"],
        ["RefactoringMiner", "0.50", "0.12", "0.20"],
    ]
    labels.write_text("1 right\n")
    with pytest.raises(subprocess.CalledProcessError):
        bench("unblind", key, labels)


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
        "extracted-methods:": 40,
        "renamed-fields:": 40,
        "passed-literals:": 40,
        "inverted-conditions:": 40,
    }


@pytest.mark.parametrize("programs", [["-n200"], ["-n600", "--hierarchies"]])
def test_no_rewrite_that_is_seen_to_change_behaviour_folds(programs: list[str]) -> None:
    *_, alike, differing = bench("rewrites", "java", "--seed=1", *programs).splitlines()
    assert int(alike.split()[-2]) > 20
    count, folded, warned = map(int, differing.split()[-3:])
    assert count > 10
    assert folded == 0 < warned


@pytest.mark.parametrize("options", [[], ["--omit"]])
def test_no_mutant_of_the_generated_methods_folds(repository: Path, options: list[str]) -> None:
    hidden, _, tried = bench("mutants", "--seed=1", *options, repository).split()[-5:-2]
    assert int(hidden) == 0 < int(tried)


def test_plain_edits_are_made_and_not_warned_of(repository: Path) -> None:
    warned, _, made = bench("edits", "--seed=1", repository).split()[-7:-4]
    assert int(warned) == 0 < int(made)


@pytest.mark.parametrize("suffix", overloads.LANGUAGES)
def test_made_up_overloads_can_be_read(suffix: str, tmp_path: Path) -> None:
    for side in ("before", "after"):
        (tmp_path / side).mkdir()
    overloads.write(tmp_path / "after", suffix, count=40, seed=1)
    words = ["detect", "--format=json", "--dirs", "before", "after"]
    report = json.loads(subprocess.check_output([BINARY, *words], cwd=tmp_path))
    assert report["commits"][0]["skipped"] == []
    assert len(list((tmp_path / "after").glob(f"*[0-9].{suffix}"))) == 40


@pytest.mark.parametrize("suffix", overloads.LANGUAGES)
@pytest.mark.parametrize("name", ["scopes", "overrides", "types"])
def test_a_template_is_filled_in_wholly(name: str, suffix: str, tmp_path: Path) -> None:
    templates.write(name, tmp_path, suffix, count=5, seed=1)
    text = "".join(it.read_text(encoding="utf-8") for it in tmp_path.rglob(f"*.{suffix}"))
    assert text.count("class ") >= 5
    assert re.findall(r"[«»§]|@[A-Z_]+\b|^[A-Z_]+$|^[?*]", text, flags=re.MULTILINE) == []


def test_the_listed_members_of_a_library_are_read() -> None:
    assert {"aString.Trim", "Math.Floor", "aArray.Length"} <= set(library.members("cs"))


def test_a_commit_that_only_renames_is_found_and_folds(repository: Path) -> None:
    assert bench("plain", repository).endswith(": 1 of 1 such commits fold wholly\n")


def test_an_ides_refactorings_are_counted_by_action(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    source = "class A {{ void f() {{ {} }} }}\n".format
    (tmp_path / "A.java").write_text(source("int n = X.next(); X.use(n); X.log(n);"))
    made = [
        Edit("Rename", "Rename n", {"A.java": source("int z = X.next(); X.use(z); X.log(z);")}),
        Edit("Rename", "Rename use", {"A.java": source("int n = X.next(); X.z(n); X.log(n);")}),
        Edit(
            "Inline local variable",
            "Inline n",
            {"A.java": source("X.use(X.next()); X.log(X.next());")},
        ),
    ]
    monkeypatch.setattr(eclipse, "edits", lambda *_: made)
    ide_trial.run(Path(BINARY), tmp_path, seed=1, count=2, only=[])
    printed = capsys.readouterr().out
    assert "A.java: Rename use\n  it is not named" in printed
    rows = [" ".join(line.split()) for line in printed.splitlines()[-3:]]
    assert rows == ["Rename 2 1 of 2 1 0", "Inline local variable 1 1 of 1 0 1", "all 3 2 of 3 1 1"]


def test_a_servers_edits_count_columns_in_utf_16_and_keep_their_order() -> None:
    def edit(start: int, end: int, text: str) -> Json:
        places = [{"line": 1, "character": column} for column in (start, end)]
        return {"range": dict(zip(("start", "end"), places, strict=True)), "newText": text}

    edits = [edit(3, 3, "a"), edit(3, 4, "b"), edit(0, 0, "c")]
    assert eclipse.edited("first\n\U0001f600 x;\n", edits) == "first\nc\U0001f600 ab;\n"


def test_the_resolver_is_set_against_javac(tmp_path: Path) -> None:
    (tmp_path / "Till.java").write_text(
        textwrap.dedent("""
        class Till implements Comparable<Till> {
            String mark = "é";
            int total(long tax) { return 1; }
            int total(int tax) { return total((long) tax); }
            public int compareTo(Till other) { return other.total(2); }
        }"""),
        encoding="utf-8",
    )
    names, overrides, types = bench("names", tmp_path).splitlines()
    assert overrides == "overrides: 3 right, 0 left open, 0 wrong"
    for line in (names, types):
        assert line.endswith(" right, 0 left open, 0 wrong")
        assert int(line.split()[1]) > 3
