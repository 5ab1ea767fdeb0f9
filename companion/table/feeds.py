"""Telling everyone what changed, without waiting for any of them."""

from __future__ import annotations

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from companion.engine import Event
from companion.engine.messages import Message
from companion.ports import Health

Json = dict[str, Any]

UPDATES_KEPT = 64
"""How far a reader may fall behind before it loses the oldest."""

logger = logging.getLogger(__name__)


@contextmanager
def guarded(what: object, *expected: type[Exception]) -> Iterator[None]:
    """A broken listener or part must not stop the game. Only the `expected` errors get out."""
    try:
        yield
    except expected:
        raise
    except Exception:
        logger.exception("%s failed, and the game goes on without it", what)


@dataclass(frozen=True)
class Update:
    state: Json
    """Shared between all readers, so none may change it."""
    events: tuple[Event, ...] = ()
    """What is new in this update."""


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

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._feeds: set[Feed] = set()
        self._health: dict[str, Health] = {}
        self.state: Json = {"health": []}

    def publish(self, state: Json, events: tuple[Event, ...] = ()) -> None:
        with self._lock:
            moved = state["seq"] != self.state.get("seq")
            happened = {"id": state["seq"], "events": [event.to_json() for event in events]}
            added = {"happened": happened if moved else self.state["happened"], "health": self.state["health"]}
            self._send(state | added, events + _asking(self.state.get("question"), state["question"]))

    def report(self, health: Health) -> None:
        with self._lock:
            self._health[health.part] = health
            self._send(self.state | {"health": [_health_json(part) for part in self._health.values()]})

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
                with guarded(listener):
                    listener(update)

        threading.Thread(target=relay, name="table-listener", daemon=True).start()
        return feed

    def close(self) -> None:
        with self._lock:
            feeds = list(self._feeds)
        for feed in feeds:
            feed.close()

    def _send(self, state: Json, events: tuple[Event, ...] = ()) -> None:
        if events or state != self.state:
            self.state = state
            update = Update(state, events)
            for feed in self._feeds:
                feed.put(update)

    def _forget(self, feed: Feed) -> None:
        with self._lock:
            self._feeds.discard(feed)


def _asking(before: Json | None, question: Json | None) -> tuple[Event, ...]:
    if question is None or (before and all(before[key] == question[key] for key in ("about", "why", "held"))):
        return ()
    return (Event("ask", question["text"], card=question["card"]),)


def _health_json(health: Health) -> Json:
    said = health.message if isinstance(health.message, Message) else Message("plain", "{words}", words=health.message)
    told = said.to_json()
    return {
        "part": health.part,
        "working": health.working,
        "message": told["text"],
        "code": told["code"],
        "params": told["params"],
    }
