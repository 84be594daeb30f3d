"""Types into a large file under the language server, and times the diagnostics."""

from __future__ import annotations

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.lsp import Client
from bench.measure import Json, resident_megabytes

METHODS = 200
MEMORY_SAMPLES = 5


def source(edit: int) -> str:
    """A class of 2,000 lines. Each edit is new text, and most have a refactoring to check."""
    methods = [
        f"    int total{number}(int[] prices) {{\n"
        f"        int sum = {number};\n"
        "        for (int price : prices) {\n"
        "            sum += price;\n"
        "        }\n"
        f"        int tax = sum * {number + 2} / 100;\n"
        "        sum += tax;\n"
        "        return sum;\n"
        "    }\n\n"
        for number in range(METHODS)
    ]
    if edit:
        number = edit // 50 % METHODS
        taxing = f"        int tax = sum * {number + 2} / 100;\n        sum += tax;\n"
        methods[number] = methods[number].replace(taxing, f"        addTax{edit}(sum);\n")
        methods[number] += f"    private void addTax{edit}(int sum) {{\n{taxing}    }}\n\n"
    return f"class Invoice {{\n{''.join(methods)}}}\n"


def diagnostics(client: Client, version: int) -> list[Json]:
    while (params := client.receive().get("params") or {}).get("version") != version:
        pass
    return list(params["diagnostics"])


def run(binary: Path, edits: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "Invoice.java"
        file.write_text(source(0))
        git = ["git", "-C", folder, "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
            subprocess.run([*git, *arguments], check=True)
        pipe = subprocess.PIPE
        with subprocess.Popen([binary, "lsp"], stdin=pipe, stdout=pipe) as server:
            assert server.stdin and server.stdout
            type_into(Client(server.stdin, server.stdout), file.as_uri(), edits, server.pid)


def type_into(client: Client, uri: str, edits: int, pid: int) -> None:
    options = {"debounceMilliseconds": 0}
    client.send("initialize", {"capabilities": {}, "initializationOptions": options}, id=1)
    client.send("initialized", {})
    opened = {"uri": uri, "languageId": "java", "version": 0, "text": source(0)}
    client.send("textDocument/didOpen", {"textDocument": opened})
    diagnostics(client, 0)
    times, memory, flagged = [], [], 0
    for edit in range(1, edits + 1):
        document, changes = {"uri": uri, "version": edit}, [{"text": source(edit)}]
        started = time.perf_counter()
        client.send("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        flagged += bool(diagnostics(client, edit))
        times.append(1000 * (time.perf_counter() - started))
        if edit % max(1, edits // MEMORY_SAMPLES) == 0:
            memory.append(f"{resident_megabytes(pid):.0f} MB after {edit}")
    client.send("shutdown", None, id=2)
    client.send("exit", None)
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{edits} edits, {flagged} with a diagnostic")
    print(f"median {median:.1f} ms, 99th percentile {slow:.1f} ms")
    print("resident: " + ", ".join(memory))
