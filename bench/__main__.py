"""The benchmarks' command line."""

from __future__ import annotations

import argparse
import subprocess
from pathlib import Path

from bench import editing, repository

ROOT = Path(__file__).resolve().parent.parent


def release_build() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "unfactor"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("--bin", type=Path, help="the program (default: make a release build)")
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many runs")
    benchmarks = parser.add_subparsers(dest="benchmark", required=True)

    def over_repository(name: str, summary: str) -> argparse.ArgumentParser:
        benchmark = benchmarks.add_parser(name, help=summary)
        benchmark.add_argument("repository", type=Path)
        return benchmark

    log = over_repository("log", "`log` on one thread, beside `git log -p`")
    log.add_argument("-n", dest="commits", type=int, default=500)
    over_repository("mine", "a whole history on one core, on two, and from the database")
    history = over_repository("history", "`history`, beside `git log --follow`")
    history.add_argument("places", nargs="+", metavar="FILE:LINE")
    review = over_repository("review", "`show` of a commit, and `check` of the work tree")
    review.add_argument("commit")
    edit = benchmarks.add_parser("edit", help="the language server, on a 2,000-line file")
    edit.add_argument("-n", dest="edits", type=int, default=10_000)
    return parser.parse_args()


def main() -> None:
    options = arguments()
    binary = (options.bin or release_build()).resolve()
    if options.benchmark == "edit":
        editing.run(binary, options.edits)
        return
    subject = repository.Subject(binary, options.repository, options.runs)
    match options.benchmark:
        case "log":
            subject.log(options.commits)
        case "mine":
            subject.mine()
        case "history":
            subject.history(options.places)
        case "review":
            subject.review(options.commit)


if __name__ == "__main__":
    main()
