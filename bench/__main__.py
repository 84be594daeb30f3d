"""The benchmarks' command line."""

from __future__ import annotations

import argparse
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import (
    agreement,
    blind,
    comparison,
    editing,
    edits,
    mutants,
    names,
    peer,
    plain,
    sample,
    scaling,
)
from bench.ides import trial as ide_trial
from bench.measure import CommandError
from bench.names import overloads, templates
from bench.repository import Subject
from bench.rewrites import functions, hierarchies, trial

ROOT = Path(__file__).resolve().parent.parent
JARS = ROOT / "target" / "peer"
JARS_HELP = "the folder of RefactoringMiner's jars (default: ask Maven for them)"
MADE_UP = {
    "overloads": "overloads",
    "scopes": "namesakes in many scopes",
    "overrides": "hierarchies",
    "types": "expressions",
}


def release_build() -> Path:
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "unfactor"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("--bin", type=Path, help="the program (default: make a release build)")
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many runs")
    parser.set_defaults(repositories=[])
    benchmarks = parser.add_subparsers(dest="benchmark", required=True)

    def over(count: int | str, name: str, summary: str) -> argparse.ArgumentParser:
        benchmark = benchmarks.add_parser(name, help=summary)
        benchmark.add_argument("repositories", nargs=count, type=Path, metavar="REPOSITORY")
        return benchmark

    log = over("+", "log", "`log` on one thread, beside `git log -p` and RefactoringMiner")
    log.add_argument("-n", dest="commits", type=int, default=500)
    source = log.add_mutually_exclusive_group()
    source.add_argument("--jars", type=Path, help=JARS_HELP)
    source.add_argument("--no-peer", action="store_true", help="leave RefactoringMiner out")
    agree = over(1, "agree", "how far the reports agree with RefactoringMiner's, and where not")
    agree.add_argument("range", nargs="?", default="HEAD", metavar="RANGE")
    agree.add_argument("-n", dest="commits", type=int, default=500)
    agree.add_argument("--type", action="append", default=[], help="count only this type")
    sheet = over("+", "blind", "a sample of both tools' reports, to be labelled blind")
    sheet.add_argument("-n", dest="commits", type=int, default=200, help="of each history")
    sheet.add_argument("--size", type=int, default=100, help="reports of both, and of each alone")
    sheet.add_argument("--seed", type=int, required=True)
    sheet.add_argument("--key", type=Path, required=True, help="keep here who reported what")
    for with_peer in (agree, sheet):
        with_peer.add_argument("--timeout", type=float, default=60, help="its seconds for a commit")
        with_peer.add_argument("--jars", type=Path, help=JARS_HELP)
    unblind = benchmarks.add_parser("unblind", help="each tool's accuracy, from those labels")
    unblind.add_argument("key", type=Path)
    unblind.add_argument("labels", type=Path)
    mine = over(1, "mine", "a whole history on one core, on two, and from the database")
    mine.add_argument("--from", dest="revision", default="HEAD")
    mine.add_argument("--skip-one-core", action="store_true")
    history = over(1, "history", "`history`, beside `git log --follow`")
    history.add_argument("places", nargs="+", metavar="FILE:LINE")
    review = over(1, "review", "`show` of a commit, and `check` of the work tree")
    review.add_argument("commit")
    edit = benchmarks.add_parser("edit", help="the language server, on a 2,000-line file")
    edit.add_argument("-n", dest="edits", type=int, default=10_000)
    scale = benchmarks.add_parser("scale", help="generated changes, at a size and at ten times it")
    scale.add_argument("-n", dest="size", type=int, default=500)
    scale.add_argument("--only", action="append", choices=list(scaling.CHANGES))
    scale.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the changes here")
    rewrites = benchmarks.add_parser("rewrites", help="what folds, against what programs do")
    rewrites.add_argument("language", choices=["java", "kt", "cs"])
    rewrites.add_argument("-n", dest="size", type=int, default=5000)
    rewrites.add_argument("--seed", type=int, required=True)
    rewrites.add_argument("--hierarchies", action="store_true", help="of classes, not of functions")
    ides = benchmarks.add_parser("ides", help="what is found of the refactorings that an IDE makes")
    ides.add_argument("folder", type=Path, metavar="FOLDER", help="the Java or C# of one project")
    ides.add_argument("-n", dest="size", type=int, default=40, help="of each action, at most")
    ides.add_argument("--seed", type=int, required=True)
    ides.add_argument("--only", action="append", default=[], metavar="ACTION")
    resolved = benchmarks.add_parser("names", help="names and types, against the compiler's")
    resolved.add_argument("folder", type=Path, metavar="FOLDER", help="the sources of one project")
    for name, subject in MADE_UP.items():
        made_up = benchmarks.add_parser(name, help=f"made-up {subject}, against the compiler")
        made_up.add_argument("language", choices=overloads.LANGUAGES)
        made_up.add_argument("-n", dest="size", type=int, default=300, help="cases")
        made_up.add_argument("--seed", type=int, required=True)
    mutated = over("+", "mutants", "the changes to single tokens of a project that fold")
    mutated.add_argument("--omit", action="store_true", help="leave out optional syntax instead")
    mutated.add_argument("-n", dest="size", type=int, default=10, help="in each sort of place")
    mutated.add_argument("--seed", type=int, required=True)
    edited = over("+", "edits", "the plain edits of a project that `check` warns of")
    edited.add_argument("-n", dest="size", type=int, default=100, help="of each sort")
    edited.add_argument("--seed", type=int, required=True)
    simple = over("+", "plain", "the commits that only rename or move, and yet do not fold")
    simple.add_argument("-n", dest="commits", type=int, default=5000, help="of each history")
    drawn = over("+", "sample", "a random sample of the reports, with their code, to be judged")
    drawn.add_argument("-n", dest="size", type=int, default=150)
    drawn.add_argument("--seed", type=int, required=True)
    drawn.add_argument("--by-commit", action="store_true", help="draw commits, and one of each")
    return parser.parse_args()


def required_jars(options: argparse.Namespace) -> Path:
    jars: Path | None = options.jars or peer.fetch(JARS)
    if not jars:
        raise CommandError("name the folder of its jars with --jars")
    return jars


def run(options: argparse.Namespace) -> None:
    binary = (options.bin or release_build()).resolve()
    subjects = [Subject(binary, path, options.runs) for path in options.repositories]
    match options.benchmark:
        case "log":
            jars = None if options.no_peer else options.jars or peer.fetch(JARS)
            for subject in subjects:
                comparison.compare(subject, options.commits, jars)
        case "agree":
            jars = required_jars(options)
            commits = subjects[0].commits(options.range, options.commits)
            agreement.run(subjects[0], commits, jars, options.timeout, options.type)
        case "blind":
            draw = blind.Draw(options.seed, options.commits, options.size)
            blind.write_sheet(subjects, draw, required_jars(options), options.timeout, options.key)
        case "unblind":
            blind.tally(options.key, options.labels)
        case "mine":
            subjects[0].mine(options.revision, one_core=not options.skip_one_core)
        case "history":
            subjects[0].history(options.places)
        case "review":
            subjects[0].review(options.commit)
        case "edit":
            editing.run(binary, options.edits)
        case "scale":
            changes = options.only or list(scaling.CHANGES)
            scaling.run(binary, options.size, changes, options.keep, options.runs)
        case "rewrites":
            family = hierarchies.family if options.hierarchies else functions.family
            trial.run(binary, family(options.language), options.seed, options.size)
        case "ides":
            ide_trial.run(binary, options.folder, options.seed, options.size, options.only)
        case "names":
            names.run(ROOT, options.folder)
        case name if name in MADE_UP:
            write = overloads.write if name == "overloads" else partial(templates.write, name)
            with TemporaryDirectory() as folder:
                write(Path(folder), options.language, options.size, options.seed)
                names.run(ROOT, Path(folder))
        case "mutants":
            for subject in subjects:
                mutants.run(subject, options.seed, options.size, options.omit)
        case "edits":
            for subject in subjects:
                edits.run(subject, options.seed, options.size)
        case "plain":
            for subject in subjects:
                plain.run(subject, options.commits)
        case "sample":
            sample.run(subjects, options.size, options.seed, options.by_commit)


if __name__ == "__main__":
    try:
        run(arguments())
    except (CommandError, subprocess.CalledProcessError, OSError) as error:
        raise SystemExit(f"bench: {error}") from None
