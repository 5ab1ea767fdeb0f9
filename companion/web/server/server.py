"""This module runs Hypercorn on a thread of its own."""

from __future__ import annotations

import asyncio
import logging
import socket
import ssl
import threading
from contextlib import closing, suppress
from typing import Any, NamedTuple

from flask import Flask
from hypercorn.asyncio import serve
from hypercorn.config import Config, Sockets

from companion.web.server.connections import Connections, Listener
from companion.web.server.gateway import Gateway
from companion.worker import start_thread

IDLE_SECONDS = 30
LAST_REQUESTS_SECONDS = 2


class Listening(NamedTuple):
    http: socket.socket
    https: socket.socket
    tls: ssl.SSLContext


class _Settings(Config):
    backlog = 1024
    errorlog = logging.getLogger("hypercorn")
    graceful_timeout = LAST_REQUESTS_SECONDS
    include_server_header = False
    keep_alive_timeout = IDLE_SECONDS
    ssl_enabled = True
    ssl_handshake_timeout = IDLE_SECONDS

    def __init__(self, sockets: Sockets, tls: ssl.SSLContext) -> None:
        self._sockets, self._tls = sockets, tls

    def create_ssl_context(self) -> ssl.SSLContext:
        return self._tls

    def create_sockets(self) -> Sockets:
        return self._sockets


class Server:
    def __init__(self, app: Flask, listening: Listening) -> None:
        self._connections = Connections()
        self._gateway = Gateway(app, self._connections)
        https, http = (Listener(each, self._connections) for each in (listening.https, listening.http))
        self._settings = _Settings(Sockets([https], [http], []), listening.tls)
        self._stop = asyncio.Event()
        # Windows's default loop would accept connections without asking the Listener.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(_report)
        self._thread: threading.Thread | None = None

    @property
    def alive(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        self._thread = start_thread("http", self._run)

    def close(self) -> None:
        """Lets the requests that are running finish, then hangs up."""
        with suppress(RuntimeError):  # it has stopped already
            self._loop.call_soon_threadsafe(self._stop.set)
        if self._thread:
            self._thread.join(2 * LAST_REQUESTS_SECONDS)

    def _run(self) -> None:
        with closing(self._gateway), asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(serve(self._gateway, self._settings, shutdown_trigger=self._until_stopped))  # type: ignore[arg-type]
            except ssl.SSLError:  # Hypercorn's last act passes this on, if a browser spoke as it was hung up on
                if not self._stop.is_set():
                    raise

    async def _until_stopped(self) -> None:
        await self._stop.wait()
        self._connections.drop_idle()


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Reports an error in the server's loop, unless it is only a connection that broke."""
    if not isinstance(context.get("exception"), OSError | asyncio.CancelledError):
        loop.default_exception_handler(context)
