"""What an IDE did."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.mutants import write

# The new text of each changed file, or None if it is gone.
Files = dict[str, str | None]


@dataclass(frozen=True)
class Edit:
    action: str
    # As the IDE's menu words it.
    title: str
    files: Files


@contextmanager
def changed_copy(folder: Path, files: Files) -> Iterator[Path]:
    """The other files are links, so `folder` must itself be temporary."""
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "after"), copy_function=os.link)
        for name, text in files.items():
            if text is None:
                (copy / name).unlink()
            else:
                write(copy / name, text)
        yield copy
