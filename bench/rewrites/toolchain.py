"""Compiles and runs the programs with each language's own tools, which must be on the path."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from bench import dotnet
from bench.measure import Command, CommandError

COMPILE_ERROR = r"(Case\d+)(?:/\w+)*\.\w+[:(][\d:,) ]+error"


def execute(command: Command, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=folder, env=dotnet.ENVIRONMENT, capture_output=True, text=True, check=False
    )


def rejected(suffix: str, folder: Path) -> set[str]:
    """Compiles the folder, and gives the cases that have errors."""
    compiler: Command
    match suffix:
        case "java":
            compiler = ["javac", "-Xmaxerrs", "0", "-XDshould-stop.ifError=FLOW", "-d", "classes"]
        case "kt":
            compiler = ["kotlinc", "-J-Xmx4g", "-nowarn", "-include-runtime", "-d", "main.jar"]
        case _:
            compiler = dotnet.compiler(folder)
    # There are too many for a command line.
    files = (f"{file.relative_to(folder)}\n" for file in folder.rglob(f"*.{suffix}"))
    (folder / "sources.txt").write_text("".join(files))
    done = execute([*compiler, "@sources.txt"], folder)
    cases = set(re.findall(COMPILE_ERROR, done.stdout + done.stderr))
    if done.returncode and not cases:
        raise CommandError(f"{compiler[0]} failed: {done.stdout}{done.stderr}")
    return cases


def outcomes(suffix: str, folder: Path, cases: list[str]) -> dict[str, list[str]]:
    """
    For each input, `fails` after an implicit failure, and else a hash of all that the case did,
    with a `!` if something was thrown. A case that ended the process has none.
    """
    launchers = {
        "java": ["java", "-cp", "classes", "Main"],
        "kt": ["java", "-cp", "main.jar", "Main"],
        "cs": ["dotnet", "main.dll"],
    }
    done = execute([*launchers[suffix], *cases], folder)
    found = {name: rest for name, *rest in map(str.split, done.stdout.splitlines())}
    if not done.returncode:
        return found
    # A rename can make a helper call itself, and .NET cannot catch what follows.
    if "Stack overflow" not in done.stderr:
        raise CommandError(f"the programs stopped: {done.stderr}")
    overflowed, *others = cases[len(found) :]
    return found | {overflowed: []} | outcomes(suffix, folder, others)
