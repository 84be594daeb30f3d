"""Sets what the resolver makes of a project's names and types against what its compiler does.

Each `Names` program prints a line for each expression, with tabs between its file, its end, its
name or else its start, what it refers to, and the simple name of its type. The fourth is `library`,
or places within the declaration as `file:offset`. What the compiler does not know is empty. The
line of a member has the word `member` for a name, and the places of all that it overrides.
"""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import dotnet
from bench.measure import Command, CommandError

HERE = Path(__file__).resolve().parent


def javac(_scratch: Path, folder: Path) -> Command:
    return ["java", HERE / "Names.java", folder]


def roslyn(scratch: Path, folder: Path) -> Command:
    libraries = list((dotnet.sdk() / "Roslyn" / "bincore").glob("Microsoft.CodeAnalysis*.dll"))
    references = [f"-r:{shutil.copy(library, scratch)}" for library in libraries]
    build: Command = [*dotnet.compiler(scratch), *references, HERE / "Names.cs"]
    subprocess.run(build, cwd=scratch, env=dotnet.ENVIRONMENT, check=True)
    return ["dotnet", scratch / "main.dll", folder]


def kotlinc(scratch: Path, folder: Path) -> Command:
    program = shutil.which("kotlinc")
    if not program:
        raise CommandError("kotlinc is not on the path")
    jars = Path(program).resolve().parent.parent / "lib"
    compiler = jars / "kotlin-compiler.jar"
    if not compiler.is_file():
        raise CommandError(f"{compiler} is missing: put the compiler's own bin folder on the path")
    build: Command = [program, "-nowarn", "-cp", compiler, "-d", scratch, HERE / "Names.kt"]
    subprocess.run(build, check=True)
    libraries = [jars / "kotlin-stdlib.jar", jars / "kotlinx-coroutines-core-jvm.jar"]
    return ["java", "-Xss16m", "-cp", f"{scratch}:{compiler}", "NamesKt", folder, *libraries]


COMPILERS: dict[str, Callable[[Path, Path], Command]] = {
    ".java": javac,
    ".cs": roslyn,
    ".kt": kotlinc,
}


def write_as_ascii(sources: list[Path], folder: Path, copy: Path) -> None:
    """So that every program counts the same offsets."""
    for source in sources:
        text = source.read_text(encoding="utf-8-sig", errors="replace")
        (target := copy / source.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes("".join(it if it.isascii() else "x" for it in text).encode())


def run(root: Path, folder: Path) -> None:
    sources = {suffix: list(folder.rglob(f"*{suffix}")) for suffix in COMPILERS}
    suffix = max(sources, key=lambda it: len(sources[it]))
    if not sources[suffix]:
        raise CommandError(f"{folder} has no Java, Kotlin or C#")
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "subject").resolve()
        write_as_ascii(sources[suffix], folder, copy)
        command = COMPILERS[suffix](Path(scratch), copy)
        answers = subprocess.check_output(command, env=dotnet.ENVIRONMENT)
        compare: Command = ["cargo", "run", "--quiet", "--example", "names", "--", copy]
        subprocess.run(compare, cwd=root, input=answers, check=True)
