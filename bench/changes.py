"""Makes a changed copy of a folder, and reads what `diff` says of a change."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import Json

# The new text of each changed file, or None if it is gone.
Files = dict[str, str | None]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # It may be a link to the other version's file.
    path.unlink(missing_ok=True)
    path.write_bytes(text.encode())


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


def shows_edit(file: Json) -> bool:
    """Whether something stays unfolded in one of the `files` of a diff."""
    return any(it["kind"] == "edit" for it in file["ranges"])
