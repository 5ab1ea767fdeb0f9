"""Real servers: in this process, where a test can reach their services, or as the command that a host runs."""

from __future__ import annotations

import os
import re
import secrets
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from flask import Flask

from companion.backups.copies import Backups
from companion.cli.camera_listener import CameraListener
from companion.cli.hosting import HTTPS_OFFSET, take_ports
from companion.cli.settings import ServerSection
from companion.hardware import GpioSettings, TableHardware
from companion.hardware.systemd import Power
from companion.health import HealthMonitor
from companion.table import Table
from companion.vision.camera import TableCamera
from companion.voice.listener import TableMicrophone
from companion.web.access.addresses import link
from companion.web.access.codes import Codes, Role
from companion.web.app import TABLE_ROUTES, create_app
from companion.web.server.server import Server
from companion.web.services import Services
from testbed.clients import PAST_THE_WARNING, Client
from testbed.waiting import PATIENCE, eventually

# Asking for a name that isn't loopback makes a loopback peer as foreign as a phone.
NAME = "table.test"
# Below those that the system gives to outgoing connections, which could take a server's port while it restarts.
# Each of four workers has its own, with room for https, or one could take a port that another has just found free.
FIRST_PORT = 12_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 4 * 5_000
PORTS = range(FIRST_PORT, FIRST_PORT + 4_500)


def free_port() -> int:
    """One whose https port is free too."""
    while True:
        port = secrets.choice(PORTS)
        with suppress(OSError):
            for each in (port, port + HTTPS_OFFSET):
                socket.create_server(("127.0.0.1", each)).close()
            return port


class Site:
    def __init__(self, services: Services, app: Flask) -> None:
        self.services, self.app = services, app
        self.port, self.https_port = services.addresses.port, services.addresses.https_port
        self.table, self.codes = services.table, services.codes

    def url(self, role: str) -> str:
        """The link for a browser on another machine."""
        return link(NAME, self.port, Role(role), self.codes.of(Role(role)))

    def local(self) -> Client:
        return Client(self.port)

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def stranger(self, https: bool = False) -> Client:
        if https:
            return Client(self.https_port, headers={"Host": f"{NAME}:{self.https_port}"}, tls=PAST_THE_WARNING)
        return Client(self.port, headers={"Host": f"{NAME}:{self.port}"})

    def holding(self, code: str) -> Client:
        client = self.stranger(https=code != self.codes.guest)
        page = "/camera/start" if code == self.codes.of(Role.CAMERA) else "/"
        assert client.get(f"{page}?code={code}").status == 303
        return client

    def guest(self, seat: str | None = None) -> Client:
        client = self.holding(self.codes.guest)
        if seat:
            assert client.post("/api/seat", {"seat": seat}).ok["asked"] == seat
            assert self.local().post("/api/seat/allow", {"seat": seat}).ok
        return client


@contextmanager
def running(
    data: Path, address: str = "127.0.0.1", source: str = "none", port: int = 0, **server: Any
) -> Iterator[Site]:
    with ExitStack() as stack:
        table = stack.enter_context(Table(data))
        hardware = TableHardware(table, gpio=GpioSettings(enabled=False), serial="none", power=Power({}))
        stack.enter_context(hardware)
        camera = stack.enter_context(closing(TableCamera(source, data=data, on_sighting=table.see)))
        microphone = stack.enter_context(closing(TableMicrophone("off", table.hear)))
        stack.enter_context(table.listen(CameraListener(camera, microphone)))
        camera.start()
        health = stack.enter_context(closing(HealthMonitor(table.storage, *hardware.parts, camera, microphone)))
        settings = ServerSection(host=address, port=port or free_port(), allow_hosts=(NAME,), **server)
        listening, addresses = stack.enter_context(take_ports(settings, data))
        backups = stack.enter_context(closing(Backups(table, data)))
        services = Services(table, Codes(data), camera, microphone, hardware, health, addresses, backups=backups)
        app = create_app(services, *TABLE_ROUTES)
        listener = stack.enter_context(closing(Server(app, listening)))
        stack.callback(services.close)
        listener.start()
        yield Site(services, app)


class Command:
    """`companion ARGUMENTS`, on loopback and a free port unless they say otherwise."""

    def __init__(self, name: str, *arguments: object, env: Mapping[str, str] | None = None) -> None:
        arguments = (name, "--host", "127.0.0.1", "--port", free_port(), *arguments)
        words = [sys.executable, "-m", "companion", *map(str, arguments)]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", env=env
        )
        self.output = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def says(self, pattern: str) -> re.Match[str]:
        eventually(lambda: re.search(pattern, self.output) or not self._reader.is_alive())
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    @property
    def link(self) -> re.Match[str]:
        return self.says(r"http://127\.0\.0\.1:(?P<port>\d+)/host#code=(?P<code>\w+)\s")

    def client(self) -> Client:
        return Client(int(self.link["port"]))

    def url(self, role: str) -> str:
        """The link for a browser on another machine, given `--allow-host table.test`."""
        return str(self.client().get("/api/access").ok[role]["link"]).replace("127.0.0.1", NAME)

    def status(self) -> int:
        self._reader.join(PATIENCE)
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        self.process.kill()
        self.status()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
