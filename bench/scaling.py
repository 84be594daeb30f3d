"""Generates changes of a usual size and of ten times it, to show how the cost grows."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.measure import Cost, measure, print_table

# The files of one version, by path, given the size and whether it is the after version.
Generator = Callable[[int, bool], dict[str, str]]

GROWTH = 10
CLASSES_PER_PACKAGE = 20


def classes(size: int, root: str, name: str) -> dict[str, str]:
    """Each uses the next, so that a move changes imports, and a rename changes types."""

    def package(number: int) -> str:
        return f"{root}.part{number // CLASSES_PER_PACKAGE}"

    def source(number: int, other: int) -> str:
        return (
            f"package {package(number)};\n\nimport {package(other)}.{name}{other};\n\n"
            f"public class {name}{number} {{\n"
            f"    private {name}{other} next;\n"
            "    private int count;\n\n"
            "    public int size() {\n        return count + next.size();\n    }\n\n"
            f"    public void add{number}(int amount) {{\n"
            f"        count += amount * {number};\n    }}\n}}\n"
        )

    return {
        f"{package(n).replace('.', '/')}/{name}{n}.java": source(n, (n + 1) % size)
        for n in range(size)
    }


def moved_classes(size: int, after: bool) -> dict[str, str]:
    return classes(size, "store" if after else "shop", "Item")


def renamed_classes(size: int, after: bool) -> dict[str, str]:
    return classes(size, "store", "Article") if after else classes(size, "shop", "Item")


def alike_methods(size: int, after: bool) -> dict[str, str]:
    """They differ in one number. Each is renamed, and so is its local."""
    name, local = ("gross", "levy") if after else ("total", "tax")
    methods = (
        f"    int {name}{number}(int price) {{\n"
        f"        int {local} = price * {number} / 100;\n"
        f"        log(price, {local});\n"
        f"        return price + {local};\n    }}\n\n"
        for number in range(size)
    )
    return {"Invoice.java": f"class Invoice {{\n{''.join(methods)}}}\n"}


def alike_statements(size: int, after: bool) -> dict[str, str]:
    """All use a renamed parameter, every tenth is edited, and the last quarter is extracted."""
    table = "rates" if after else "table"

    def statement(number: int) -> str:
        edit = " * 2" if after and number % 10 == 0 else ""
        return f'        {table}.put("zone{number}", base + {number % 7}{edit});\n'

    def method(name: str, numbers: range, tail: str = "") -> str:
        body = "".join(map(statement, numbers))
        return f"    void {name}(Table {table}, int base) {{\n{body}{tail}    }}\n"

    kept = size * 3 // 4
    methods = method("fill", range(size))
    if after:
        methods = method("fill", range(kept), f"        fillRest({table}, base);\n")
        methods += method("fillRest", range(kept, size))
    return {"Tariff.java": f"class Tariff {{\n{methods}}}\n"}


CHANGES: dict[str, Generator] = {
    "moved-classes": moved_classes,
    "renamed-classes": renamed_classes,
    "alike-methods": alike_methods,
    "alike-statements": alike_statements,
}


def write(change: str, size: int, folder: Path) -> None:
    for version in ("before", "after"):
        for path, text in CHANGES[change](size, version == "after").items():
            file = folder / version / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)


def analyse(binary: Path, arguments: list[str], folder: Path) -> tuple[Cost, str]:
    """The cost, and how many refactorings were found."""
    lines: list[bytes] = []
    options = ["-q", "--jobs=1", "--format=json", "--dirs"]
    command = [str(binary), *arguments, *options, str(folder / "before"), str(folder / "after")]
    cost = measure(command, lambda line, _pid, _clock: lines.append(line))
    result = json.loads(b"".join(lines))
    found = len(result.get("commits", [result])[0]["refactorings"])
    return cost, f"{found}{' (over budget)' if result['skipped'] else ''}"


def run(binary: Path, size: int, changes: list[str], keep: Path | None) -> None:
    sizes = size, size * GROWTH
    rows = [["", *(f"CPU s at {one}" for one in sizes), "growth", "refactorings"]]
    with tempfile.TemporaryDirectory() as scratch:
        for change in changes:
            folders = [(keep or Path(scratch)) / f"{change}-{one}" for one in sizes]
            for one, folder in zip(sizes, folders, strict=True):
                write(change, one, folder)
            for arguments in (["detect", "--no-verdicts"], ["diff"]):
                (small, _), (large, found) = (analyse(binary, arguments, f) for f in folders)
                seconds = [f"{cost.cpu_seconds:.2f}" for cost in (small, large)]
                growth = f"{large.cpu_seconds / small.cpu_seconds:.1f}"
                name = f"{change}: {' '.join(arguments)}"
                rows.append([name, *seconds, growth, found])
    print_table(rows)
