"""Changes single tokens of a project, in each sort of place, and lists the changes that fold."""

from __future__ import annotations

import io
import json
import random
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.changes import Files, changed_copy, shows_edit, write
from bench.repository import LANGUAGES, Subject

# One comparison takes one mutant of each file, so this is also the number of comparisons.
MOST_IN_A_FILE = 12

TOKEN = re.compile(
    r"""(?P<aside>//.*|/\*[\s\S]*?\*/|^[ \t]*(?:\#|import\s|package\s|namespace\s|using\s+\w).*)
    |(?P<text>\"\"\"[\s\S]*?\"\"\"|@\$?"(?:[^"]|"")*"|'(?:\\.[^']*|[^'\\])'|`[^`\n]*`)
    |(?P<string>"(?:\\.|[^"\\\n])*")
    |(?P<number>\d[\w.]*)
    |(?P<word>\w+)
    |(?P<sign>[-+=!<>&|]+|\S)""",
    re.VERBOSE | re.MULTILINE,
)
OPPOSITES = [("true", "false"), ("==", "!="), ("&&", "||"), ("++", "--"), ("+=", "-="), ("+", "-")]
OPPOSITE = dict(OPPOSITES) | {other: one for one, other in OPPOSITES}
KEYWORD = re.compile("return|case|is|in|not|and|or|else|new|yield|throw|await|when|as|by|to")
# What a grammar often lets be left out: a keyword, or brackets with none inside.
OPTIONAL = re.compile(
    r"(?:await|async|using|ref|out|yield|else|not|inner|data)\b"
    r"|\([^()\"\n]+\)|<[\w\s,.?]+>|\[[^][\"\n]+\]"
)
MEMBER = re.compile(r"(?:\.|::)\w+")


@dataclass(frozen=True)
class Mutant:
    path: str
    start: int
    end: int
    replacement: str
    # Its sort, and those of the tokens around it.
    place: tuple[str, ...]

    def applied(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


def sort_of(token: re.Match[str]) -> str:
    is_own_sort = token.lastgroup == "sign" or KEYWORD.fullmatch(token[0])
    return token[0] if is_own_sort else str(token.lastgroup)


def place_of(code: list[re.Match[str]], at: int) -> tuple[str, ...]:
    return tuple(map(sort_of, code[max(at - 2, 0) : at + 2]))


def member_after(token: re.Match[str]) -> str | None:
    """What a class's name qualifies."""
    member = MEMBER.match(token.string, token.end())
    return member[0] if member and token.lastgroup == "word" and token[0][0].isupper() else None


def replacement(token: re.Match[str], owners: dict[str, list[str]]) -> str | None:
    if token.lastgroup == "string":
        return '"Q' + token[0][1:]
    if token.lastgroup == "number":
        return str(int(token[0]) + 1) if token[0].isdecimal() else None
    if member := member_after(token):
        return next((owner for owner in owners[member] if owner != token[0]), None)
    return OPPOSITE.get(token[0])


def candidates(sources: dict[str, str], omits: bool) -> Iterator[Mutant]:
    tokens = {path: list(TOKEN.finditer(text)) for path, text in sources.items()}
    owners: dict[str, list[str]] = defaultdict(list)
    for token in (token for of_file in tokens.values() for token in of_file):
        if (member := member_after(token)) and token[0] not in owners[member]:
            owners[member].append(token[0])
    for path, of_file in tokens.items():
        code = [token for token in of_file if token.lastgroup != "aside"]
        for at, token in enumerate(code):
            if omits and (optional := OPTIONAL.match(token.string, token.start())):
                # A word that stands apart from its brackets is a keyword, such as `catch`.
                keyword = code[at - 1][0] if code[at - 1].end() < token.start() else ""
                place = (keyword, *place_of(code, at))
                yield Mutant(path, token.start(), optional.end(), " ", place)
            elif not omits and (other := replacement(token, owners)):
                yield Mutant(path, token.start(), token.end(), other, place_of(code, at))


def draw(sources: dict[str, str], seed: int, per_place: int, omits: bool) -> list[list[Mutant]]:
    """For each comparison. Rare sorts of places get as many mutants as common ones."""
    everything = list(candidates(sources, omits))
    random.Random(seed).shuffle(everything)
    rounds: list[list[Mutant]] = [[] for _ in range(MOST_IN_A_FILE)]
    in_place: Counter[tuple[str, ...]] = Counter()
    in_file: Counter[str] = Counter()
    for mutant in everything:
        if in_place[mutant.place] < per_place and in_file[mutant.path] < MOST_IN_A_FILE:
            rounds[in_file[mutant.path]].append(mutant)
            in_place[mutant.place] += 1
            in_file[mutant.path] += 1
    return [mutants for mutants in rounds if mutants]


def read_sources(subject: Subject) -> dict[str, str]:
    """Those of the project's main language, as far as the clone has them."""
    language = subject.language()
    suffix = next(end for end, name in LANGUAGES.items() if name == language)
    listed = subject.ask_git("ls-tree", "-r", "-z", "--name-only", "HEAD").split("\0")
    paths = [path for path in listed if path.endswith(suffix)]
    asked = "".join(f"HEAD:{path}\n" for path in paths).encode()
    answers = io.BytesIO(subprocess.check_output(subject.git("cat-file", "--batch"), input=asked))
    sources = {}
    for path in paths:
        size = answers.readline().split()[-1]
        if size.isdigit():
            sources[path] = answers.read(int(size) + 1)[:-1].decode(errors="replace")
    return sources


def folded(
    binary: Path, before: Path, sources: dict[str, str], batch: list[Mutant]
) -> list[Mutant]:
    files: Files = {it.path: it.applied(sources[it.path]) for it in batch}
    with changed_copy(before, files) as after:
        diff = subprocess.check_output(
            [binary, "-q", "diff", "--dirs", before, after, "--format=json"]
        )
    shown = {it["after"] for it in json.loads(diff)["files"] if shows_edit(it)}
    return [mutant for mutant in batch if mutant.path not in shown]


def show(mutant: Mutant, text: str) -> None:
    line = text.count("\n", 0, mutant.start)
    print(f"\n{mutant.path}:{line + 1}")
    for mark, version in ("-", text), ("+", mutant.applied(text)):
        print(mark, version.split("\n")[line].strip())


def run(subject: Subject, seed: int, per_place: int, omits: bool) -> None:
    sources = read_sources(subject)
    rounds = draw(sources, seed, per_place, omits)
    with tempfile.TemporaryDirectory() as folder:
        before = Path(folder) / "before"
        for path, text in sources.items():
            write(before / path, text)
        hidden = [it for batch in rounds for it in folded(subject.binary, before, sources, batch)]
    for mutant in hidden:
        show(mutant, sources[mutant.path])
    print(f"\n{subject.repository}: {len(hidden)} of {sum(map(len, rounds))} mutants fold")
