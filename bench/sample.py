"""Draws a seeded random sample of the reports on some histories, to be judged against the code."""

from __future__ import annotations

import json
import random
import subprocess
from dataclasses import dataclass

from bench.measure import Json
from bench.repository import Subject

# Of a longer location, only the start is shown.
LINES_SHOWN = 12
LOCATIONS_SHOWN = 2


@dataclass(frozen=True)
class Report:
    subject: Subject
    commit: Json
    refactoring: Json


def reports(subject: Subject) -> list[list[Report]]:
    """For each commit that has any."""
    log = subject.unfactor("log", "--no-verdicts", "--no-cache", "--format=jsonl")
    commits = map(json.loads, subprocess.check_output(log).splitlines())
    found = ([Report(subject, c, one) for one in c["refactorings"]] for c in commits)
    return [of_commit for of_commit in found if of_commit]


def draw(commits: list[list[Report]], size: int, seed: int, by_commit: bool) -> list[Report]:
    chance = random.Random(seed)
    if by_commit:
        return [chance.choice(one) for one in chance.sample(commits, min(size, len(commits)))]
    everything = [report for commit in commits for report in commit]
    return chance.sample(everything, min(size, len(everything)))


def show(number: int, report: Report) -> None:
    commit, refactoring = report.commit, report.refactoring
    print(f"\n{number}. {commit['sha1'][:10]} {commit['subject']}\n{refactoring['description']}")
    sides = ("-", "parent", "leftSideLocations"), ("+", "sha1", "rightSideLocations")
    for mark, revision, locations in sides:
        for place in refactoring[locations][:LOCATIONS_SHOWN]:
            path, first, last = place["filePath"], place["startLine"], place["endLine"]
            lines = report.subject.ask_git("show", f"{commit[revision]}:{path}").split("\n")
            print(f"{mark * 3} {path}:{first} ({place['description']})")
            for line in lines[first - 1 : last][:LINES_SHOWN]:
                print(mark, line)


def run(subjects: list[Subject], size: int, seed: int, by_commit: bool) -> None:
    commits = [commit for subject in subjects for commit in reports(subject)]
    print(f"{sum(map(len, commits))} reports in {len(commits)} commits")
    for number, report in enumerate(draw(commits, size, seed, by_commit), 1):
        show(number, report)
