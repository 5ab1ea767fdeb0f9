"""Server-Sent Events: every change of state, to every screen, without waiting for any of them."""

from __future__ import annotations

import json
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from werkzeug.exceptions import ServiceUnavailable, TooManyRequests
from werkzeug.wsgi import ClosingIterator

from companion.web.access.codes import Role
from companion.web.access.visitors import Visitor

MOST_STREAMS = 80
MOST_STREAMS_PER_ADDRESS = 10
PING_SECONDS = 2.0
LIFE_SECONDS = 300.0
# A younger stream is never displaced, so that a crowd can't spend its time displacing itself.
SAFE_SECONDS = 5.0
PATIENCE_SECONDS = 1.0
# A screen further behind than this skips to the newer states.
BACKLOG = 64

COMMENT_PING = b": ping\n\n"
NAMED_PING = b"event: ping\ndata: {}\n\n"


def _frame(state: Mapping[str, Any]) -> bytes:
    return b"data: %s\n\n" % json.dumps(state, separators=(",", ":")).encode()


class _Screen:
    def __init__(self, visitor: Visitor, since: float) -> None:
        self.visitor = visitor
        self.since = since
        self.frames: deque[bytes] = deque(maxlen=BACKLOG)
        self.news = threading.Event()
        self.ended = False

    def send(self, frame: bytes) -> None:
        self.frames.append(frame)
        self.news.set()

    def end(self) -> None:
        self.ended = True
        self.news.set()


class Streams:
    """Each stream holds one of the server's threads, hence the limits."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._screens: list[_Screen] = []
        self._latest: dict[Role, bytes] = {}
        self._seq = -1

    def __len__(self) -> int:
        return len(self._screens)

    def publish(self, views: Mapping[Role, Mapping[str, Any]]) -> None:
        frames = {role: _frame(state) for role, state in views.items()}
        with self._changed:
            for screen in self._screens:
                role = screen.visitor.role
                if frames[role] != self._latest.get(role):
                    screen.send(frames[role])
            self._latest, self._seq = frames, views[Role.HOST]["seq"]
            self._changed.notify_all()

    def open(self, visitor: Visitor, seq: int, ping: bytes, gone: Callable[[], bool]) -> Iterable[bytes]:
        """A response's body, which starts no earlier than `seq`: publishing runs a moment behind the table."""
        screen = _Screen(visitor, self._clock())
        with self._changed:
            self._changed.wait_for(lambda: self._seq >= seq, PATIENCE_SECONDS)
            self._make_room(visitor)
            self._screens.append(screen)
            screen.send(self._latest[visitor.role])
        return ClosingIterator(self._body(screen, ping, gone), lambda: self._remove(screen))

    def end(self, which: Callable[[Visitor], bool] = lambda _: True) -> None:
        with self._changed:
            for screen in self._screens:
                if which(screen.visitor):
                    screen.end()

    def _body(self, screen: _Screen, ping: bytes, gone: Callable[[], bool]) -> Iterator[bytes]:
        # Ending every stream in time is what clears those whose phone left the Wi-Fi without a word.
        while not (screen.ended or gone()) and self._clock() - screen.since < LIFE_SECONDS:
            if not screen.news.wait(PING_SECONDS):
                yield ping
            screen.news.clear()
            if screen.frames:
                yield b"".join([screen.frames.popleft() for _ in range(len(screen.frames))])

    def _remove(self, screen: _Screen) -> None:
        with self._changed:
            self._screens.remove(screen)
            self._changed.notify_all()

    def _make_room(self, newcomer: Visitor) -> None:
        """At a limit the oldest stream gives way: a live screen comes back by itself, and an abandoned one doesn't."""

        def neighbours() -> list[_Screen]:
            return [screen for screen in self._screens if screen.visitor.address == newcomer.address]

        if newcomer.address is not None and not self._displace(neighbours, MOST_STREAMS_PER_ADDRESS, newcomer):
            message = f"One device may have {MOST_STREAMS_PER_ADDRESS} scoreboards open. Close one."
            raise TooManyRequests(message, retry_after=int(SAFE_SECONDS))
        if not self._displace(lambda: self._screens, MOST_STREAMS, newcomer):
            message = f"The table already has {MOST_STREAMS} screens open. Try again in a moment."
            raise ServiceUnavailable(message, retry_after=int(SAFE_SECONDS))

    def _displace(self, crowd: Callable[[], list[_Screen]], limit: int, newcomer: Visitor) -> bool:
        if len(crowd()) < limit:
            return True
        staying = [screen for screen in crowd() if not screen.ended]
        guests = [screen for screen in staying if screen.visitor.role is Role.GUEST]
        if newcomer.role is Role.HOST and guests:
            guests[0].end()
        else:
            peers = [screen for screen in staying if screen.visitor.role is newcomer.role]
            if not peers or self._clock() - peers[0].since < SAFE_SECONDS:
                return False
            peers[0].end()
        return self._changed.wait_for(lambda: len(crowd()) < limit, PATIENCE_SECONDS)
