"""What an IDE did."""

from __future__ import annotations

from dataclasses import dataclass

from bench.changes import Files


@dataclass(frozen=True)
class Edit:
    action: str
    # As the IDE's menu words it.
    title: str
    files: Files
