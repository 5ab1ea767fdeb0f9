"""What `serve` and `demo` share: taking the port and the data folder, and serving until told to stop."""

from __future__ import annotations

import errno
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from companion.cli import terminal
from companion.hardware import Watchdog
from companion.table import StorageError, Table
from companion.web.access.codes import Codes
from companion.web.app import create_app
from companion.web.server.connections import listen
from companion.web.server.server import Server
from companion.web.services import Services

TICK_SECONDS = 0.1
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class StopRequest:
    """Turns Ctrl-C and its kin into a flag, so that no part is interrupted while it starts or stops."""

    def __init__(self) -> None:
        self.made = False
        for number in STOP_SIGNALS:
            # Under nohup, a closed terminal is meant to stop nothing.
            if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._note)

    def _note(self, *_: object) -> None:
        self.made = True


def take_port(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use. Is a table running already? Stop it, or choose another --port.",
            errno.EACCES: f"This user may not use port {port}. Choose a --port above 1023.",
        }
        unknown_host = f"Can't listen on {host}: {error.strerror}. --host takes one of this machine's addresses."
        raise click.ClickException(reasons.get(error.errno, unknown_host)) from error


@contextmanager
def open_folder(data: Path) -> Iterator[tuple[Table, Codes]]:
    with ExitStack() as stack:
        try:
            table = stack.enter_context(Table(data))
            codes = Codes(data)
        except StorageError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            raise click.ClickException(f"Can't use {error.filename or data}: {error.strerror}.") from error
        yield table, codes


def serve(
    services: Services, listener: socket.socket, stop: StopRequest, tick: Callable[[], None] = lambda: None
) -> None:
    port = listener.getsockname()[1]
    watchdog = Watchdog()
    server = Server(create_app(services), listener)
    server.start()
    # The streams end first, since the server waits for its requests.
    with closing(server), closing(services):
        terminal.announce(services.bound, port, services.codes.host)
        services.health.listen(terminal.HealthLog())
        with services.table.listen(terminal.log_events):
            watchdog.ready()
            while not stop.made:
                if not server.alive:
                    raise click.ClickException("The web server has stopped. The game is saved.")
                watchdog.alive()
                tick()
                time.sleep(TICK_SECONDS)
