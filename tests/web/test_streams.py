import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.web.access.codes import Role
from companion.web.access.visitors import Visitor
from companion.web.errors import Full, TooMany
from companion.web.server import streams
from companion.web.server.streams import BACKLOG, LIFE_SECONDS, MOST_STREAMS, SAFE_SECONDS, Streams
from testbed.waiting import eventually


def test_a_stream_gives_the_state_now_and_after_every_change(host):
    first = host.start()["seq"]
    screen = host.stream()
    assert screen.state()["seq"] == first
    host.play("4H higher 9S")
    states = [screen.state(lambda state, seq=first + n: state["seq"] == seq) for n in (1, 2, 3)]
    assert [state["showing"] for state in states] == ["4H", "4H", "9S"]


@pytest.mark.parametrize(("query", "ping"), [("", [": ping"]), ("?ping=1", ["event: ping", "data: {}"])])
def test_a_quiet_stream_pings(host, monkeypatch, query, ping):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.01)
    screen = host.stream("/api/events" + query)
    assert eventually(lambda: screen.event() == ping)


def test_closed_streams_and_those_never_read_give_their_places_back(host, monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.01)
    screens = [host.stream() for _ in range(3)]
    assert host.get("/api/health").ok["screens"] == 3
    host.send("HEAD", "/api/events")
    for screen in screens:
        screen.close()
    assert eventually(lambda: host.get("/api/health").ok["screens"] == 0)


@pytest.mark.slow
def test_with_every_stream_taken_one_more_is_refused_and_play_goes_on(host, monkeypatch):
    monkeypatch.setattr(streams, "SAFE_SECONDS", 1000)
    screens = [host.stream() for _ in range(MOST_STREAMS)]
    assert "80 screens" in host.get("/api/events").refusal(503)
    host.start()
    assert all(screen.state(lambda state: state["mode"]) for screen in screens)


class Room:
    """Streams on a clock that the test sets."""

    def __init__(self):
        self.now = 0
        self.streams = Streams(lambda: self.now)
        self.publish(0)

    def publish(self, seq):
        self.streams.publish({role: {"seq": seq} for role in Role})

    def open(self, role=Role.HOST, address=None):
        return self.streams.open(Visitor(role, address, None), 0, b"")


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 3)
    monkeypatch.setattr(streams, "MOST_STREAMS_PER_ADDRESS", 2)
    return Room()


def read(screen):
    with ThreadPoolExecutor() as pool:  # this thread's loop may be a browser test's
        return pool.submit(asyncio.run, screen.next()).result()


def still_open(screens):
    return [bool(read(screen)) for screen in screens]


def test_a_full_table_lets_its_oldest_stream_go_once_that_has_had_its_time(room):
    screens = [room.open() for _ in range(3)]
    with pytest.raises(Full):
        room.open()
    room.now = SAFE_SECONDS
    room.open()
    assert still_open(screens) == [False, True, True]


def test_a_guest_gives_way_to_a_host_at_once_and_never_the_reverse(room):
    screens = [room.open(), room.open(Role.GUEST), room.open()]
    room.open()
    assert still_open(screens) == [True, False, True]
    room.now = SAFE_SECONDS
    with pytest.raises(Full):
        room.open(Role.GUEST)


def test_one_address_displaces_only_itself(room):
    screens = [room.open(Role.GUEST, address) for address in ("other", "greedy", "greedy")]
    with pytest.raises(TooMany):
        room.open(Role.GUEST, "greedy")
    room.now = SAFE_SECONDS
    room.open(Role.GUEST, "greedy")
    assert still_open(screens) == [True, False, True]


def test_a_slow_screen_skips_to_the_newest_states_and_every_stream_ends_in_time(room):
    screen = room.open()
    for seq in range(1, 1001):
        room.publish(seq)
    events = read(screen).split()
    assert (events.count(b"data:"), events[-1]) == (BACKLOG, b'{"seq":1000}')
    room.now = LIFE_SECONDS
    room.publish(1001)
    assert read(screen) == b""
