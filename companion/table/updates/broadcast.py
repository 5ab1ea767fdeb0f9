"""This module tells every listener what changed, without waiting for any of them."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from companion.engine import Event
from companion.ports import Lesson
from companion.table.game.live_game import LiveGame
from companion.table.updates.state import State
from companion.worker import logging_faults, start_thread

UPDATES_KEPT = 64
"""A reader may fall this many updates behind before it loses the oldest."""


@dataclass(frozen=True)
class Update:
    state: State
    """All readers share the state, so none may change it."""
    events: tuple[Event, ...] = ()
    """The events are what is new in this update."""
    lessons: tuple[Lesson, ...] = ()
    live: LiveGame | None = field(default=None, compare=False, repr=False)

    @property
    def copies(self) -> dict[str, int]:
        """Counts the copies of each card that are left in the deck, less those that are held."""
        if self.live is None:
            return {}
        game, held = self.live.game, [held.card for held in self.live.held]
        return {card: max(0, game.copies_left(card) - held.count(card)) for card in game.cards}

    @property
    def in_play(self) -> tuple[str, ...]:
        """Gives the card showing and then those that are held, as far as they are known."""
        cards = (self.live.game.showing, *(held.card for held in self.live.held)) if self.live else ()
        return tuple(card for card in cards if card)


class Feed:
    """A feed holds one reader's updates, in order."""

    def __init__(self, on_close: Callable[[Feed], None]) -> None:
        self._on_close = on_close
        self._updates: deque[Update] = deque(maxlen=UPDATES_KEPT)
        self._changed = threading.Condition()
        self.closed = False

    def next(self, timeout: float | None = None) -> Update | None:
        """Gives the next update, or None if nothing came in time or the feed is closed."""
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
    """Holds the latest state, and the feeds that follow it."""

    def __init__(self, state: State, live: LiveGame | None = None) -> None:
        self._lock = threading.Lock()
        self._feeds: set[Feed] = set()
        self.latest = Update(state, live=live)

    def publish(self, update: Update) -> None:
        with self._lock:
            if update != self.latest:
                self.latest = Update(update.state, live=update.live)
                for feed in self._feeds:
                    feed.put(update)

    def feed(self) -> Feed:
        feed = Feed(self._forget)
        with self._lock:
            feed.put(self.latest)
            self._feeds.add(feed)
        return feed

    def listen(self, listener: Callable[[Update], None]) -> Feed:
        feed = self.feed()

        def relay() -> None:
            while update := feed.next():
                with logging_faults(listener):
                    listener(update)

        start_thread("table-listener", relay)
        return feed

    def close(self) -> None:
        with self._lock:
            feeds = list(self._feeds)
        for feed in feeds:
            feed.close()

    def _forget(self, feed: Feed) -> None:
        with self._lock:
            self._feeds.discard(feed)
