"""Generates changes of a usual size and of ten times it, to show how the cost grows."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.measure import Command, median_of, print_table

# The files of one version, by path, given the size and whether it is the after version.
Generator = Callable[[int, bool], dict[str, str]]

COMMANDS = ("detect --no-verdicts", "diff", "check")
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


def extracted_methods(size: int, after: bool) -> dict[str, str]:
    """A part of each method is extracted, and every tenth of those parts is edited."""

    def methods(number: int) -> str:
        rate = 20 if after and number % 10 == 0 else 10
        part = f'        audit("rule{number}", price);\n        charge(price * {rate}, {number});\n'
        head = f"    void bill{number}(int price) {{\n        open({number});\n"
        if not after:
            return f"{head}{part}    }}\n\n"
        extracted = f"    void post{number}(int price) {{\n{part}    }}\n\n"
        return f"{head}        post{number}(price);\n    }}\n\n{extracted}"

    return {"Billing.java": f"class Billing {{\n{''.join(map(methods, range(size)))}}}\n"}


def renamed_fields(size: int, after: bool) -> dict[str, str]:
    """Each has an initialiser and a getter."""
    name = "limit" if after else "max"
    fields = (
        f"    private int {name}{number} = {number};\n"
        f"    int get{number}() {{ return {name}{number}; }}\n"
        for number in range(size)
    )
    return {"Limits.java": f"class Limits {{\n{''.join(fields)}}}\n"}


def passed_literals(size: int, after: bool) -> dict[str, str]:
    """Each method takes a literal that it spelled out. Its caller is also edited."""

    def methods(number: int) -> str:
        parameter, rate, argument = (", int rate", "rate", ", 7") if after else ("", "7", "")
        return (
            f"    int fee{number}(int price{parameter}) {{ return price * {rate} + {number}; }}\n"
            f"    void bill{number}(int price) {{\n"
            f"        charge(fee{number}(price{argument}), {int(after)});\n    }}\n"
        )

    return {"Fees.java": f"class Fees {{\n{''.join(map(methods, range(size)))}}}\n"}


def inverted_conditions(size: int, after: bool) -> dict[str, str]:
    """All are in one method."""
    test, first, second = ("!=", "skip", "take") if after else ("==", "take", "skip")
    statements = (
        f"        if (code {test} {n}) {{ {first}({n}); }} else {{ {second}({n}); }}\n"
        for n in range(size)
    )
    method = f"    void route(int code) {{\n{''.join(statements)}    }}\n"
    return {"Router.java": f"class Router {{\n{method}}}\n"}


CHANGES: dict[str, Generator] = {
    "moved-classes": moved_classes,
    "renamed-classes": renamed_classes,
    "alike-methods": alike_methods,
    "alike-statements": alike_statements,
    "extracted-methods": extracted_methods,
    "renamed-fields": renamed_fields,
    "passed-literals": passed_literals,
    "inverted-conditions": inverted_conditions,
}


def write(change: str, size: int, folder: Path) -> None:
    for version in ("before", "after"):
        for path, text in CHANGES[change](size, version == "after").items():
            file = folder / version / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)


def command(binary: Path, arguments: str, folder: Path) -> Command:
    options = ["-q", "--jobs=1", "--dirs"]
    return [binary, *arguments.split(), *options, folder / "before", folder / "after"]


def count_refactorings(binary: Path, folder: Path) -> str:
    detect = command(binary, "detect --no-verdicts --format=json", folder)
    result = json.loads(subprocess.check_output(detect))
    found = len(result["commits"][0]["refactorings"])
    return f"{found}{' (over budget)' if result['skipped'] else ''}"


def run(binary: Path, size: int, changes: list[str], keep: Path | None, runs: int) -> None:
    sizes = size, size * GROWTH
    rows = [["", *(f"CPU s at {one}" for one in sizes), "growth", "refactorings"]]
    with tempfile.TemporaryDirectory() as scratch:
        for change in changes:
            folders = [(keep or Path(scratch)) / f"{change}-{one}" for one in sizes]
            for one, folder in zip(sizes, folders, strict=True):
                write(change, one, folder)
            found = count_refactorings(binary, folders[-1])
            for arguments in COMMANDS:
                commands = (command(binary, arguments, folder) for folder in folders)
                small, large = (median_of(runs, one).cpu_seconds for one in commands)
                figures = [f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"]
                rows.append([f"{change}: {arguments}", *figures, found])
    print_table(rows)
