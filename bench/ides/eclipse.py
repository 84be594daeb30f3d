"""Has Eclipse's language server refactor the Java files of a folder at random places."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from urllib.parse import unquote, urlparse
from xml.sax.saxutils import escape

from bench.changes import Files
from bench.ides.edit import Edit
from bench.ides.javac import Compiler
from bench.lsp import Client
from bench.measure import Json
from bench.mutants import TOKEN

# Each action by the start of its title, with the types that may name it. Some have no name.
ACTIONS = {
    "Rename": "Rename",
    "Extract to method": "Extract Method|Encapsulate Attribute",
    "Extract lambda body to method": "Extract Method",
    "Extract to local variable": "Extract Variable",
    "Extract to constant": "Extract Attribute",
    "Inline local variable": "Inline Variable",
    "Inline Method": "",
    "Inline Constant": "",
    "Make Static": "Add Method Modifier",
    "Change type of": "Change Variable Type",
    "Invert local variable": "",
    "Split variable declaration": "",
    "Join variable declaration": "",
    "Convert to static import": "",
    "Convert to enhanced": "",
    "Convert to switch expression": "",
    "Convert to lambda expression": "",
    "Convert to method reference": "",
    "Convert to anonymous class": "",
}
TRIES_FOR_EACH = 60
PROJECT = """<projectDescription><name>subject</name>
<natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
<linkedResources><link><name>src</name><type>2</type><location>{}</location></link>
</linkedResources>
</projectDescription>"""
CLASSPATH = """<classpath>
<classpathentry kind="src" path="src"/><classpathentry kind="output" path="bin"/>
<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/></classpath>"""
CAPABILITIES: Json = {
    "workspace": {
        "workspaceEdit": {
            "documentChanges": True,
            "resourceOperations": ["create", "rename", "delete"],
        }
    },
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {
                "codeActionKind": {"valueSet": ["refactor", "quickassist"]}
            },
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        }
    },
}


def edits(folder: Path, seed: int, count: int, actions: list[str]) -> Iterator[Edit]:
    with tempfile.TemporaryDirectory() as scratch:
        (project := Path(scratch, "project")).mkdir()
        (project / ".project").write_text(PROJECT.format(escape(str(folder))))
        (project / ".classpath").write_text(CLASSPATH)
        command, pipe = ["jdtls", "-data", f"{scratch}/data"], subprocess.PIPE
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        ) as server:
            assert server.stdin and server.stdout
            client = Client(server.stdin, server.stdout)
            start(client, project)
            yield from User(client, Compiler(folder, Path(scratch)), Random(seed)).edits(
                count, actions
            )
            client.ask("shutdown", {})
            client.send("exit", None)


def start(client: Client, project: Path) -> None:
    client.ask("initialize", {"rootUri": project.as_uri(), "capabilities": CAPABILITIES})
    client.send("initialized", {})
    while (client.receive().get("params") or {}).get("type") != "ServiceReady":
        pass


class User:
    def __init__(self, client: Client, compiler: Compiler, random: Random) -> None:
        self.client, self.compiler, self.random = client, compiler, random
        self.folder = compiler.folder
        files = sorted(self.folder.rglob("*.java"))
        self.sources = {file: file.read_bytes().decode() for file in files}

    def edits(self, count: int, actions: list[str]) -> Iterator[Edit]:
        tokens = ((file, it) for file, text in self.sources.items() for it in TOKEN.finditer(text))
        words = [(file, it) for file, it in tokens if it.lastgroup in ("word", "string", "number")]
        done: Counter[str] = Counter()
        seen = set()
        for file, word in self.random.choices(words, k=TRIES_FOR_EACH * count):
            document = {"textDocument": {"uri": file.as_uri()}}
            for title, method, params in self.offers(document, word):
                action = next((it for it in actions if title.startswith(it)), None)
                if action and done[action] < count:
                    change = self.client.ask(method, params).get("result") or {}
                    files = self.applied(change.get("edit") or change)
                    if files and str(files) not in seen and self.compiler.accepts(files):
                        seen.add(str(files))
                        done[action] += 1
                        yield Edit(action, title, files)

    def offers(self, document: Json, word: re.Match[str]) -> Iterator[tuple[str, str, Json]]:
        """Each one's title, and the request that gives its changes."""
        place = position(word.string, word.start())
        # A name that shares no word with the old one, so that only the code can tell.
        renamed = {"position": place, "newName": "Zebra" if word[0][0].isupper() else "zebra"}
        if word[0] not in ("this", "super"):
            yield f"Rename {word[0]}", "textDocument/rename", document | renamed
        context = {"diagnostics": [], "only": ["refactor", "quickassist"]}
        asked = document | {"range": self.selection(document, word), "context": context}
        for action in self.client.ask("textDocument/codeAction", asked).get("result") or []:
            yield action["title"], "codeAction/resolve", action

    def selection(self, document: Json, word: re.Match[str]) -> Json:
        """What someone might select: some code around a word, or nothing but its place."""
        text, place = word.string, position(word.string, word.start())
        around = self.ranges(document, place)
        chosen = self.random.choice([{"start": place, "end": place}, *around[:4]])
        # Nobody extracts a mere name.
        if word.lastgroup == "word" and around[1:] and chosen == around[0]:
            chosen = around[1]
        # A statement may take its neighbours along.
        while text[(end := offset(text, chosen["end"])) - 1] in ";}" and self.random.random() < 0.6:
            following = position(text, len(text) - len(text[end:].lstrip()))
            ranges = [it for it in self.ranges(document, following) if it["start"] == following]
            if not ranges:
                break
            chosen = {"start": chosen["start"], "end": ranges[-1]["end"]}
        return chosen

    def ranges(self, document: Json, place: Json) -> list[Json]:
        """Those of the code around a place, from the inside out."""
        asked = document | {"positions": [place]}
        found = self.client.ask("textDocument/selectionRange", asked).get("result") or [None]
        ranges, node = [], found[0]
        while node:
            ranges.append(node["range"])
            node = node.get("parent")
        return ranges

    def applied(self, change: Json) -> Files:
        files: dict[Path, str | None] = {}
        by_file = change.get("changes") or {}
        steps = [{"textDocument": {"uri": uri}, "edits": it} for uri, it in by_file.items()]
        for step in steps + (change.get("documentChanges") or []):
            if step.get("kind") == "rename":
                old = path_of(step["oldUri"])
                files[path_of(step["newUri"])] = files.get(old) or self.sources.get(old)
                files[old] = None
            elif "edits" in step:
                file = path_of(step["textDocument"]["uri"])
                files[file] = edited(files.get(file) or self.sources.get(file, ""), step["edits"])
        changed = (file for file, text in files.items() if text != self.sources.get(file))
        return {str(file.relative_to(self.folder)): files[file] for file in changed}


def path_of(uri: str) -> Path:
    return Path(unquote(urlparse(uri).path))


def position(text: str, at: int) -> Json:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return {"line": text.count("\n", 0, at), "character": len(line.encode("utf-16-le")) // 2}


def offset(text: str, place: Json) -> int:
    *earlier, rest = text.split("\n", place["line"])
    column = rest[: place["character"]].encode("utf-16-le")[: 2 * place["character"]]
    return sum(len(line) + 1 for line in earlier) + len(column.decode("utf-16-le"))


def edited(text: str, edits: list[Json]) -> str:
    """Of two edits at one place, the first comes first."""
    starts = [(offset(text, it["range"]["start"]), at) for at, it in enumerate(edits)]
    ends = [offset(text, it["range"]["end"]) for it in edits]
    for start, at in sorted(starts, reverse=True):
        text = text[:start] + edits[at]["newText"] + text[ends[at] :]
    return text
