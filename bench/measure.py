"""The cost of running one command."""

from __future__ import annotations

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Command = Sequence[str | os.PathLike[str]]
Json = dict[str, Any]
Clock = Callable[[], float]
# Takes a line of a command's output, the command's process id and its clock.
Reader = Callable[[bytes, int, Clock], None]

# The unit of ru_maxrss.
RSS_BYTES = 1 if sys.platform == "darwin" else 1024


class CommandError(Exception):
    """A measured command did not run to its end."""


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def measure(command: Command, read: Reader | None = None) -> Cost:
    started = time.perf_counter()
    output = subprocess.PIPE if read else subprocess.DEVNULL
    # With this, git flushes after each commit.
    environment = {**os.environ, "GIT_FLUSH": "1"}
    with subprocess.Popen(command, stdout=output, env=environment) as process:
        if read and process.stdout:
            clock = clock_of(process.pid)
            for line in process.stdout:
                read(line, process.pid, clock)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    # Status 1 only says that `check` has findings.
    if process.returncode not in (0, 1):
        raise CommandError(f"{command[0]} exited with {process.returncode}")
    return Cost(
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        wall_seconds=time.perf_counter() - started,
        peak_megabytes=usage.ru_maxrss * RSS_BYTES / 1e6,
    )


def clock_of(pid: int) -> Clock:
    """A process's CPU time where the system tells it, and else the time from now."""
    find, clock = getattr(ctypes.CDLL(None), "clock_getcpuclockid", None), ctypes.c_int()
    if find and find(pid, ctypes.byref(clock)) == 0:
        return lambda: time.clock_gettime(clock.value)
    started = time.perf_counter()
    return lambda: time.perf_counter() - started


def median_of(runs: int, command: Command) -> Cost:
    costs = sorted((measure(command) for _ in range(runs)), key=lambda cost: cost.cpu_seconds)
    return costs[len(costs) // 2]


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        aligned = (cell.rjust(width) for cell, width in zip(cells, others, strict=True))
        print(name.ljust(first), *aligned, sep="  ", flush=True)


def print_costs(costs: Sequence[tuple[str, Cost]]) -> None:
    """Each row's CPU time is also given as a multiple of the first row's."""
    rows = [
        [
            name,
            f"{cost.cpu_seconds:.2f}",
            f"{cost.cpu_seconds / costs[0][1].cpu_seconds:.2f}",
            f"{cost.wall_seconds:.2f}",
            f"{cost.peak_megabytes:.0f}",
        ]
        for name, cost in costs
    ]
    print_table([["", "CPU s", "ratio", "wall s", "peak MB"], *rows])


def resident_megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6
