"""A stand-in for a WLED lamp, on real sockets. It treats packets as `handleDDPPacket` and `realtimeLock` do."""

from __future__ import annotations

import json
import os
import socket
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Pixels = list[tuple[int, ...]]

OWN_LIGHTING = "the owner's"


class Wled:
    def __init__(self, count: int = 30, timeout: float = 2.5, port: int = 0) -> None:
        self.count, self.timeout = count, timeout
        self.frames, self.posts, self.stalled = list[tuple[float, Pixels]](), list[object](), threading.Event()
        self._pixels, self._live_until, self._closed = Pixels([(0, 0, 0)] * count), 0.0, False
        # DDP's port is fixed, so each process takes a loopback address of its own.
        host = "127." + ".".join(map(str, (os.getpid() | 1 << 23).to_bytes(3)))
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.bind((host, 4048))
        self._udp.settimeout(0.05)
        self._http = ThreadingHTTPServer((host, port), self._handler())
        self.port = self._http.server_port
        self.address = f"{host}:{self.port}"
        self._threads = [
            threading.Thread(target=self._receive),
            threading.Thread(target=self._http.serve_forever, args=[0.05]),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def shows(self) -> Pixels | str:
        return self.frames[-1][1] if time.monotonic() < self._live_until else OWN_LIGHTING

    def close(self) -> None:
        self._closed = True
        self._http.shutdown()
        for thread in self._threads:
            thread.join()
        self._http.server_close()
        self._udp.close()

    def _receive(self) -> None:
        while not self._closed:
            with suppress(TimeoutError):
                packet = self._udp.recv(1450)
                flags, _, kind, _, offset, length = struct.unpack(">BBBBIH", packet[:10])
                channels, data = 4 if kind & 0b111000 == 0b011000 else 3, packet[14 if flags & 0x10 else 10 :]
                for led in range(min(length // channels, self.count - offset // channels)):
                    self._pixels[offset // channels + led] = tuple(data[led * channels :][:3])
                if flags & 1:
                    self.frames.append((time.monotonic(), list(self._pixels)))
                    self._live_until = time.monotonic() + self.timeout

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        lamp = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.answer(self.path == "/json/info" and {"ver": "0.15.0", "leds": {"count": lamp.count, "pwr": 0}})

            def do_POST(self) -> None:
                lamp.posts.append(body := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                understood = (self.path, self.headers["Content-Type"]) == ("/json/state", "application/json")
                if understood and body.get("live") is False:
                    lamp._live_until = 0
                self.answer(understood and {"success": True})

            def answer(self, body: object) -> None:
                while lamp.stalled.is_set() and not lamp._closed:
                    time.sleep(0.02)
                with suppress(OSError):
                    self.send_response(200 if body else 404)
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_: object) -> None:
                pass

        return Handler
