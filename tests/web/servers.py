"""Real servers: in this process, where a test can reach their services, or as the command that a host runs."""

import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager

from companion.cli.camera_listener import CameraListener
from companion.hardware import GpioSettings, TableHardware
from companion.hardware.systemd import Power
from companion.health import HealthMonitor
from companion.table import Table
from companion.vision.camera import TableCamera
from companion.web.access.codes import Codes, Role
from companion.web.app import create_app
from companion.web.server.connections import listen
from companion.web.server.server import Server
from companion.web.services import Services
from tests.waiting import PATIENCE, eventually
from tests.web.clients import Client

# Asking for a name that isn't loopback makes a loopback peer as foreign as a phone.
NAME = "table.test"


class Site:
    def __init__(self, services, app, port):
        self.services, self.app, self.port = services, app, port
        self.table, self.codes = services.table, services.codes

    def url(self, role):
        """Where a browser on another machine signs in."""
        return f"http://{NAME}:{self.port}/?code={self.codes.of(Role(role))}"

    def local(self):
        return Client(self.port)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def stranger(self):
        return Client(self.port, headers={"Host": f"{NAME}:{self.port}"})

    def holding(self, code):
        client = self.stranger()
        assert client.get(f"/?code={code}").status == 303
        return client

    def guest(self, seat=None):
        client = self.holding(self.codes.guest)
        if seat:
            assert client.post("/api/seat", {"seat": seat}).ok["seat"] == seat
        return client


@contextmanager
def running(data, address="127.0.0.1", source="none", port=0):
    with ExitStack() as stack:
        table = stack.enter_context(Table(data))
        hardware = TableHardware(table, gpio=GpioSettings(enabled=False), serial="none", power=Power({}))
        stack.enter_context(hardware)
        camera = stack.enter_context(closing(TableCamera(source, data=data, on_sighting=table.see)))
        stack.enter_context(table.listen(CameraListener(camera)))
        camera.start()
        health = stack.enter_context(closing(HealthMonitor(table.storage, *getattr(hardware, "parts", ()), camera)))
        services = Services(table, Codes(data), camera, hardware, health, bound=address, allowed_names=[NAME])
        app, listener = create_app(services), stack.enter_context(listen(address, port))
        server = stack.enter_context(closing(Server(app, listener)))
        stack.callback(services.close)
        server.start()
        yield Site(services, app, listener.getsockname()[1])


class Command:
    """`companion ARGUMENTS`, on loopback and a free port unless they say otherwise."""

    def __init__(self, name, *arguments, env=None):
        words = [sys.executable, "-m", "companion", name, "--host", "127.0.0.1", "--port", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", env=env
        )
        self.output = ""
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def says(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or not self._reader.is_alive())
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    @property
    def link(self):
        return self.says(r"http://127\.0\.0\.1:(?P<port>\d+)/\?code=(?P<code>\w+)\s")

    def client(self):
        return Client(int(self.link["port"]))

    def url(self, role):
        """Where a browser on another machine signs in, given `--allow-host table.test`."""
        return f"http://{NAME}:{self.link['port']}/?code={self.client().get('/api/access').ok[role]['code']}"

    def status(self):
        self._reader.join(PATIENCE)
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.status()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
