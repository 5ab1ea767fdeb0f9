"""`serve`, `demo` and `wall` use this module to take the ports and the data folder, and to serve until stopped."""

from __future__ import annotations

import errno
import math
import signal
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import click
from flask import Flask

from companion.cli import terminal
from companion.cli.settings import ServerSection
from companion.hardware import Watchdog
from companion.health import HealthMonitor
from companion.table import StorageError, Table
from companion.web.access.addresses import Addresses, is_loopback, name_in, own_names
from companion.web.access.codes import Codes
from companion.web.access.networks import NO_NETWORK, UNREACHED_SECONDS, networks
from companion.web.app import TABLE_ROUTES, create_app
from companion.web.server.certificate import kept_certificate, tls_context
from companion.web.server.connections import listen
from companion.web.server.server import Listening, Server
from companion.web.services import Services
from companion.web.site import Site
from companion.worker import shorten_pauses

TICK_SECONDS = 0.1
ADDRESS_SECONDS = 2
HTTPS_OFFSET = 443
HTTPS_TRIES = 20
NETWORK_FILE = "network.txt"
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


def take_port(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use. Is a table running already? Stop it, or choose another {flag}.",
            errno.EACCES: f"This user may not use port {port}. Choose a {flag} above 1023.",
        }
        unknown_host = f"Can't listen on {host}: {error.strerror}. --host takes one of this machine's addresses."
        raise click.ClickException(reasons.get(error.errno, unknown_host)) from error


@contextmanager
def take_ports(settings: ServerSection, data: Path) -> Iterator[tuple[Listening, Addresses]]:
    tls = load_certificate(settings, data)
    with take_port(settings.host, settings.port) as http, _take_https_port(settings, http.getsockname()[1]) as https:
        bound, port = http.getsockname()[:2]
        certified = name_in(settings.allow_hosts[0]) if settings.certificate and settings.allow_hosts else None
        yield (
            Listening(http, https, tls),
            Addresses(bound, port, https.getsockname()[1], settings.allow_hosts, certified, data / NETWORK_FILE),
        )


def _take_https_port(settings: ServerSection, http_port: int) -> socket.socket:
    if settings.https_port != "auto":
        return take_port(settings.host, settings.https_port, "--https-port")
    # The next free one is the same after a restart, so phones find it again.
    for port in range(http_port + HTTPS_OFFSET, 1 << 16)[:HTTPS_TRIES]:
        with suppress(OSError):
            return listen(settings.host, port)
    return take_port(settings.host, 0)


def load_certificate(settings: ServerSection, data: Path) -> ssl.SSLContext:
    """Loads the host's own certificate, or else the table's."""
    files = [data / Path(file).expanduser() for file in (settings.certificate, settings.key) if file]
    try:
        if files:
            return tls_context(*files)
        names = {*own_names(settings.allow_hosts), *(each.address for each in (NO_NETWORK, *networks()))}
        return tls_context(kept_certificate(data, sorted(names), datetime.now(UTC)))
    except OSError as error:
        wrong = "it needs a PEM certificate and its own key, with no password"
        why = wrong if isinstance(error, ssl.SSLError) else error.strerror
        raise click.ClickException(
            f"Can't serve https with {' and '.join(map(str, files or [data]))}: {why}."
        ) from error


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


def serve(services: Services, listening: Listening, stop: StopRequest, tick: Callable[[], None] = lambda: None) -> None:
    with services.table.listen(terminal.log_events):
        run_site(create_app(services, *TABLE_ROUTES), services, services.health, listening, stop, tick)


def run_site(
    app: Flask,
    site: Site,
    health: HealthMonitor,
    listening: Listening,
    stop: StopRequest,
    tick: Callable[[], None] = lambda: None,
) -> None:
    watchdog, server = Watchdog(), Server(app, listening)
    shorten_pauses()
    server.start()
    # The streams end first, since the server waits for its requests.
    with closing(server), closing(site):
        way_in = WayIn(site)
        way_in.check()
        health.listen(terminal.HealthLog())
        watchdog.ready()
        while not stop.made:
            if not server.alive:
                raise click.ClickException("The web server has stopped. Everything is saved.")
            watchdog.alive()
            tick()
            way_in.check()
            time.sleep(TICK_SECONDS)


class WayIn:
    """Follows the network, and prints how to reach the table. A Pi starts before its Wi-Fi, and a laptop moves."""

    def __init__(self, site: Site, clock: Callable[[], float] = time.monotonic) -> None:
        self._site, self._clock = site, clock
        self._told: tuple[str, str] | None = None
        self._check_at, self._worry_at = -math.inf, math.inf

    def check(self) -> None:
        site, now = self._site, self._clock()
        if now < self._check_at:
            return
        self._check_at = now + ADDRESS_SECONDS
        site.network.refresh()
        if self._told != (site.address, site.codes.host):
            self._told, self._worry_at = (site.address, site.codes.host), now + UNREACHED_SECONDS
            terminal.announce(site.addresses, *self._told)
        elif now >= self._worry_at:
            self._worry_at = math.inf
            if not (site.network.reached or is_loopback(site.address)):
                terminal.explain_unreached()
