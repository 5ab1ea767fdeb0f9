"""Waitress, set up so that no crowd of stalled or abandoned connections can shut anyone out."""

from __future__ import annotations

import json
import logging
import os
import socket
import threading
import time
from collections import Counter
from typing import TYPE_CHECKING, Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask

from companion.web.streams import MOST_STREAMS

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

THREADS = MOST_STREAMS + 16
MOST_CONNECTIONS = 200  # macOS gives a process 256 files
IDLE_SECONDS = 30
STALLED_SECONDS = 10
SWEEP_SECONDS = 1
LARGEST_HEAD = 16 * 1024
# Routes have lower limits of their own. Up to this one a body is read to its end, so its sender hears the refusal.
LARGEST_READ = 4 * 1024 * 1024
BUFFERED_BYTES = 128 * 1024


def listen(host: str, port: int) -> socket.socket:
    """Takes the port, or raises OSError. Apart from serving, so that a busy port is known before any part starts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)


class _JsonError(ErrorTask):
    """Refuses what isn't HTTP, or is far too large, in the form that the routes do."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        body = json.dumps({"error": f"The request was refused: {error.body}."}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonError


class _Acceptor(TcpWSGIServer):
    channel_class = _Channel


class Server:
    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        settings = Adjustments(
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS + 20,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=SWEEP_SECONDS,
            channel_request_lookahead=1,  # which is how a stream learns that its screen has closed
            max_request_header_size=LARGEST_HEAD,
            max_request_body_size=LARGEST_READ,
            inbuf_overflow=BUFFERED_BYTES,
            outbuf_high_watermark=BUFFERED_BYTES,
            log_socket_errors=False,
            ident="companion",
        )
        self._sockets: dict[int, Any] = {}
        self._acceptor: Any = _Acceptor(
            app,
            self._sockets,
            _sock=listener,
            adj=settings,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        )
        if os.name == "nt":
            # Waitress asks for this everywhere, but on Windows it lets a second server take the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="http", daemon=True)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Lets the requests that are running finish, then hangs up."""
        self._acceptor.task_dispatcher.shutdown(timeout=2)
        self._closing = True
        self._acceptor.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._sockets, ignore_all=True)

    def _run(self) -> None:
        """Waitress's own loop, a round at a time: a socket closed in mid-round would be waited on, or reused."""
        swept = time.monotonic()
        while not self._closing:
            wasyncore.loop(SWEEP_SECONDS, use_poll=True, map=self._sockets, count=1)
            self._make_room()
            if time.monotonic() - swept >= SWEEP_SECONDS:
                self._drop_stalled()
                swept = time.monotonic()

    def _make_room(self) -> None:
        """When full, drops the greediest address's longest idle connection, where waitress would stop listening."""
        if len(self._acceptor.active_channels) > MOST_CONNECTIONS:
            *older, _newest = self._acceptor.active_channels.values()
            idle = [channel for channel in older if not channel.requests]
            held = Counter(channel.addr[0] for channel in idle)
            if idle:
                min(idle, key=lambda channel: (-held[channel.addr[0]], channel.last_activity)).handle_close()

    def _drop_stalled(self) -> None:
        """Drops peers that have stopped reading, which waitress would wait on for ever."""
        for channel in list(self._acceptor.active_channels.values()):
            if channel.total_outbufs_len and time.time() - channel.last_activity > STALLED_SECONDS:
                channel.handle_close()
