"""The client's end of the Language Server Protocol."""

from __future__ import annotations

import json
from typing import IO

from bench.measure import CommandError, Json


class Client:
    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self.requests, self.answers = requests, answers
        self.asked = 0

    def send(self, method: str, params: Json | None, **fields: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> Json:
        header = self.answers.readline()
        if not header:
            raise CommandError("the language server stopped")
        self.answers.readline()
        message: Json = json.loads(self.answers.read(int(header.split(b":")[1])))
        return message

    def ask(self, method: str, params: Json) -> Json:
        """The answer, which has no `result` if the server failed. Other messages are dropped."""
        self.asked += 1
        self.send(method, params, id=self.asked)
        while "method" in (message := self.receive()) or message["id"] != self.asked:
            pass
        return message
