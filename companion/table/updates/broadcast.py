"""Telling everyone what changed, without waiting for any of them."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from companion.engine import Event
from companion.ports import Lesson
from companion.table.updates.state import State
from companion.worker import logging_faults

UPDATES_KEPT = 64
"""How far a reader may fall behind before it loses the oldest."""


@dataclass(frozen=True)
class Update:
    state: State
    """Shared between all readers, so none may change it."""
    events: tuple[Event, ...] = ()
    """What is new in this update."""
    lessons: tuple[Lesson, ...] = ()


class Feed:
    """One reader's updates, in order."""

    def __init__(self, on_close: Callable[[Feed], None]) -> None:
        self._on_close = on_close
        self._updates: deque[Update] = deque(maxlen=UPDATES_KEPT)
        self._changed = threading.Condition()
        self.closed = False

    def next(self, timeout: float | None = None) -> Update | None:
        """None if nothing came in time, or the feed is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._updates or self.closed, timeout)
            return self._updates.popleft() if self._updates else None

    def put(self, update: Update) -> None:
        with self._changed:
            self._updates.append(update)
            self._changed.notify()

    def close(self) -> None:
        self._on_close(self)
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Broadcast:
    """The latest state, and the feeds that follow it."""

    def __init__(self, state: State) -> None:
        self._lock = threading.Lock()
        self._feeds: set[Feed] = set()
        self.state = state

    def publish(self, update: Update) -> None:
        with self._lock:
            if update != Update(self.state):
                self.state = update.state
                for feed in self._feeds:
                    feed.put(update)

    def feed(self) -> Feed:
        feed = Feed(self._forget)
        with self._lock:
            feed.put(Update(self.state))
            self._feeds.add(feed)
        return feed

    def listen(self, listener: Callable[[Update], None]) -> Feed:
        feed = self.feed()

        def relay() -> None:
            while update := feed.next():
                with logging_faults(listener):
                    listener(update)

        threading.Thread(target=relay, name="table-listener", daemon=True).start()
        return feed

    def close(self) -> None:
        with self._lock:
            feeds = list(self._feeds)
        for feed in feeds:
            feed.close()

    def _forget(self, feed: Feed) -> None:
        with self._lock:
            self._feeds.discard(feed)
