import threading

import pytest
from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from companion.web import streams
from companion.web.access.codes import Role
from companion.web.access.visitors import Visitor
from companion.web.streams import BACKLOG, LIFE_SECONDS, MOST_STREAMS, SAFE_SECONDS, Streams
from tests.waiting import PATIENCE, eventually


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


def test_with_every_stream_taken_one_more_is_refused_and_play_goes_on(host, monkeypatch):
    monkeypatch.setattr(streams, "SAFE_SECONDS", 1000)
    screens = [host.stream() for _ in range(MOST_STREAMS)]
    assert "80 screens" in host.get("/api/events").refusal(503)
    host.start()
    assert all(screen.state(lambda state: state["mode"]) for screen in screens)


class Room:
    """Streams on a clock that the test sets, each read by a thread as the server would."""

    def __init__(self):
        self.now = 0
        self.streams = Streams(lambda: self.now)
        self.publish(0)

    def publish(self, seq):
        self.streams.publish({role: {"seq": seq} for role in Role})

    def open(self, role=Role.HOST, address=None):
        return self.streams.open(Visitor(role, address, None), 0, b"", lambda: False)

    def watch(self, *who):
        body = self.open(*who)
        reader = threading.Thread(target=lambda: (list(body), body.close()), daemon=True)
        reader.start()
        return reader


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 3)
    monkeypatch.setattr(streams, "MOST_STREAMS_PER_ADDRESS", 2)
    monkeypatch.setattr(streams, "PATIENCE_SECONDS", PATIENCE)
    room = Room()
    yield room
    room.streams.end()


def still_open(readers, count):
    eventually(lambda: sum(reader.is_alive() for reader in readers) == count)
    return [reader.is_alive() for reader in readers]


def test_a_full_table_lets_its_oldest_stream_go_once_that_has_had_its_time(room):
    readers = [room.watch() for _ in range(3)]
    with pytest.raises(ServiceUnavailable):
        room.open()
    room.now = SAFE_SECONDS
    room.watch()
    assert still_open(readers, 2) == [False, True, True]


def test_a_guest_gives_way_to_a_host_at_once_and_never_the_reverse(room):
    readers = [room.watch(), room.watch(Role.GUEST), room.watch()]
    room.watch()
    assert still_open(readers, 2) == [True, False, True]
    room.now = SAFE_SECONDS
    with pytest.raises(ServiceUnavailable):
        room.open(Role.GUEST)


def test_one_address_displaces_only_itself(room):
    readers = [room.watch(Role.GUEST, address) for address in ("other", "greedy", "greedy")]
    with pytest.raises(TooManyRequests):
        room.open(Role.GUEST, "greedy")
    room.now = SAFE_SECONDS
    room.watch(Role.GUEST, "greedy")
    assert still_open(readers, 2) == [True, False, True]


def test_a_slow_screen_skips_to_the_newest_states_and_every_stream_ends_in_time(room):
    body = room.open()
    for seq in range(1, 1001):
        room.publish(seq)
    frames = next(body).split()
    assert (frames.count(b"data:"), frames[-1]) == (BACKLOG, b'{"seq":1000}')
    room.now = LIFE_SECONDS
    assert list(body) == []
