"""The cost of running one command."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass

Command = Sequence[str | os.PathLike[str]]

# The unit of ru_maxrss.
RSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def measure(command: Command) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    # Status 1 only says that `check` has findings.
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        wall_seconds=time.perf_counter() - started,
        peak_megabytes=usage.ru_maxrss * RSS_BYTES / 1e6,
    )


def median_of(runs: int, command: Command) -> Cost:
    costs = sorted((measure(command) for _ in range(runs)), key=lambda cost: cost.cpu_seconds)
    return costs[len(costs) // 2]


def print_table(rows: Sequence[tuple[str, Cost]]) -> None:
    """Each row's CPU time is also given as a multiple of the first row's."""
    width = max(len(name) for name, _ in rows)
    print(f"{'':{width}}  {'CPU s':>8} {'ratio':>7} {'wall s':>8} {'peak MB':>8}")
    for name, cost in rows:
        ratio = cost.cpu_seconds / rows[0][1].cpu_seconds
        print(
            f"{name:{width}}  {cost.cpu_seconds:8.2f} {ratio:7.2f}"
            f" {cost.wall_seconds:8.2f} {cost.peak_megabytes:8.0f}"
        )
