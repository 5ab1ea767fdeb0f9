"""Connections that stall, and stopping."""

import select
import socket
import threading
from contextlib import ExitStack

import pytest

from companion.web.access.codes import Role
from companion.web.server import connections, gateway
from testbed.clients import PAST_THE_WARNING
from testbed.servers import running
from testbed.waiting import PATIENCE, eventually


def test_more_stalled_connections_than_fit_starve_nobody(site, host, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 20)
    screen = host.stream()
    with ExitStack() as stack:
        stalled = [stack.enter_context(site.connect()) for _ in range(60)]
        assert host.start()
        assert screen.state(lambda state: state["mode"])
        assert stalled[0].recv(1) == b""


def test_half_sent_uploads_hold_no_thread_and_are_dropped_in_time(site, host, monkeypatch):
    half = b"POST /api/game HTTP/1.1\r\nHost: localhost\r\nContent-Length: 500\r\n\r\n{"
    with ExitStack() as stack:
        for _ in range(3 * gateway.WORKERS):
            stack.enter_context(site.connect()).sendall(half)
        assert host.start()
        monkeypatch.setattr(gateway, "BODY_SECONDS", 0.05)
        late = stack.enter_context(site.connect())
        late.sendall(half)
        assert late.recv(1) == b""


def test_streams_take_no_thread_each(host):
    before = threading.active_count()
    screens = [host.stream() for _ in range(40)]
    assert threading.active_count() - before <= gateway.WORKERS
    assert all(screen.state() for screen in screens)


def test_a_screen_that_stops_reading_is_dropped(site, host, monkeypatch):
    monkeypatch.setattr(gateway, "STALLED_SECONDS", 0.1)
    streams = site.services.streams
    with site.connect() as stalled:
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        eventually(lambda: len(streams) == 1)
        counter = iter(range(10**9))

        def dropped():
            streams.publish({role: {"seq": next(counter), "filler": "x" * 500_000} for role in Role})
            return len(streams) == 0

        assert eventually(dropped)
    assert host.start()


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_browser_that_asks_again_as_the_server_hangs_up_is_no_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(connections.Connections, "drop_idle", lambda _: None)  # as if it were still being answered

    def ask_again():
        while not screen.recv(9999).endswith(b"0\r\n\r\n"):
            pass
        select.select([screen], [], [], PATIENCE)  # for the server's goodbye, which is left unread
        screen.sendall(request)

    request = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with running(tmp_path) as site:
        screen = PAST_THE_WARNING.wrap_socket(socket.create_connection(("127.0.0.1", site.https_port)))
        screen.sendall(request)
        assert screen.recv(9999).startswith(b"HTTP/1.1 200")
        (browser := threading.Thread(target=ask_again)).start()
    browser.join()
    screen.close()


def test_stopping_among_open_connections_frees_the_port_and_leaves_no_thread(tmp_path, caplog):
    before = set(threading.enumerate())
    with running(tmp_path) as site:
        idle, screen = site.connect(), site.local().stream()
    with idle:
        assert idle.recv(1) == b""
    assert screen.ends()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE)
    assert eventually(lambda: set(threading.enumerate()) <= before)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
