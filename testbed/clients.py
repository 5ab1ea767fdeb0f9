"""A plain HTTP client that keeps cookies, and sends exactly the headers that it is given."""

from __future__ import annotations

import http.client
import json
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from http.cookies import SimpleCookie
from typing import Any

from testbed.waiting import PATIENCE, eventually

Headers = Mapping[str, str] | None
Body = dict[str, Any] | bytes | None

PAST_THE_WARNING = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
PAST_THE_WARNING.check_hostname, PAST_THE_WARNING.verify_mode = False, ssl.CERT_NONE


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        assert self.headers.get_content_type() == "application/json", self.body
        return json.loads(self.body)

    @property
    def ok(self) -> Any:
        assert self.status == 200, self.body
        return self.json

    def refusal(self, status: int) -> Any:
        assert self.status == status, self.body
        assert self.json["code"] and isinstance(self.json["params"], dict)
        return self.json["error"]


class Stream:
    def __init__(self, connection: http.client.HTTPConnection, response: http.client.HTTPResponse) -> None:
        self.connection, self.response, self.status = connection, response, response.status

    def event(self) -> list[str]:
        """The next event's lines, or none once the stream has ended."""
        return list(iter(lambda: self.response.readline().rstrip(b"\n").decode(), ""))

    def state(self, wanted: Callable[[Any], object] = lambda state: True) -> Any:
        deadline = time.monotonic() + PATIENCE
        while (lines := self.event()) and time.monotonic() < deadline:
            if lines[0].startswith("data: ") and wanted(state := json.loads(lines[0].removeprefix("data: "))):
                return state
        raise AssertionError("no such state came")

    def ends(self) -> bool:
        return eventually(lambda: not self.event())

    def close(self) -> None:
        self.response.close()
        self.connection.close()


class Client:
    def __init__(
        self, port: int, address: str = "127.0.0.1", headers: Headers = None, tls: ssl.SSLContext | None = None
    ) -> None:
        self.address, self.port, self.tls = address, port, tls
        self.headers = dict(headers or {})
        self.cookies = SimpleCookie()

    def send(self, method: str, path: str, body: Body = None, headers: Headers = None) -> Answer:
        connection, response = self._open(method, path, body, headers)
        endless = response.headers.get_content_type() == "text/event-stream"
        answer = Answer(response.status, response.headers, response.readline() if endless else response.read())
        Stream(connection, response).close()
        return answer

    def get(self, path: str, **headers: str) -> Answer:
        return self.send("GET", path, None, headers)

    def post(self, path: str, body: Body = b"{}", **headers: str) -> Answer:
        return self.send("POST", path, body, headers)

    def stream(self, path: str = "/api/events") -> Stream:
        return Stream(*self._open("GET", path, None, None))

    def start(self, *players: str, mode: str = "party", **more: object) -> Any:
        return self.post("/api/game", {"mode": mode, "players": players or ["Ana", "Ben"], **more}).ok

    def act(self, do: str, **fields: object) -> Answer:
        return self.post("/api/actions", {"do": do, **fields})

    def play(self, story: str) -> Any:
        """Plays cards and calls, as in "4H higher 9S"."""
        for word in story.split():
            answer = self.act("call", call=word) if word in ("higher", "lower") else self.act("flip", card=word)
            state = answer.ok
        return state

    def _open(
        self, method: str, path: str, body: Body, headers: Headers
    ) -> tuple[http.client.HTTPConnection, http.client.HTTPResponse]:
        sent = {**self.headers, **{name.replace("_", "-"): value for name, value in (headers or {}).items()}}
        if self.cookies:
            sent["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        kind = partial(http.client.HTTPSConnection, context=self.tls) if self.tls else http.client.HTTPConnection
        connection = kind(self.address, self.port, timeout=PATIENCE)
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, sent)
        response = connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return connection, response
