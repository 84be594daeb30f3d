"""Tells whether a change to a Java project compiles, since Eclipse's server does not check that."""

from __future__ import annotations

import subprocess
from pathlib import Path

from bench.changes import Files, changed_copy
from bench.measure import Command, CommandError

JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn"]


class Compiler:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.classes = folder, scratch / "classes"
        built = subprocess.run(
            [*JAVAC, "-d", self.classes, *folder.rglob("*.java")],
            capture_output=True,
            text=True,
            check=False,
        )
        if built.returncode:
            raise CommandError(f"the project must compile with the JDK alone:\n{built.stderr}")

    def accepts(self, files: Files) -> bool:
        with changed_copy(self.folder, files) as copy:
            changed = [copy / name for name, text in files.items() if text is not None]
            command: Command = [
                *JAVAC,
                "-cp",
                self.classes,
                "-d",
                copy.with_name("classes"),
                *changed,
            ]
            return not subprocess.run(command, capture_output=True, check=False).returncode
