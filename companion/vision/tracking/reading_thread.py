"""A live source's moments are read in order on their own thread, so a slow machine is late but loses nothing."""

from __future__ import annotations

import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.vision.tracking.noticer import Moment
from companion.worker import logging_faults, start_thread

MOST_BYTES = 100_000_000
"""This holds a few minutes of a webcam's moments, or about 70 from a Pi's camera."""
LATER_LOOKS_WHEN_BEHIND = 0.35
"""While moments wait, an unchanged table is looked at only this often, in seconds.
The first look after a change is never spared, since it may be the only one with the hand gone."""


class _Job(NamedTuple):
    moment: Moment
    read: Callable[[Moment], object]


class ReadingThread:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._waiting = deque[_Job]()
        self._changed, self._closed = threading.Condition(), False
        self._thread = start_thread("reading", self._run)

    @property
    def behind(self) -> float:
        """Gives the seconds between the oldest moment that waits and the newest."""
        with self._changed:
            return self._waiting[-1].moment.frame.at - self._waiting[0].moment.frame.at if self._waiting else 0.0

    def put(self, moment: Moment, read: Callable[[Moment], object]) -> None:
        with self._changed:
            self._waiting.append(_Job(moment, read))
            while len(self._waiting) > 1 and sum(each.moment.nbytes for each in self._waiting) > self._most_bytes:
                self._drop_one()
            self._changed.notify()

    def close(self, *, finish: bool = False) -> None:
        """Stops the thread. With `finish`, the moments that wait are read first."""
        with self._changed:
            self._closed = True
            if not finish:
                self._waiting.clear()
            self._changed.notify()
        self._thread.join()

    def _drop_one(self) -> None:
        """Drops what is missed least. Only when a change is lost does that time count as unseen."""
        if spare := next((each for each in self._waiting if not each.moment.changed), None):
            self._waiting.remove(spare)
        elif full := next((each for each in self._waiting if each.moment.passage), None):
            self._waiting[self._waiting.index(full)] = _Job(replace(full.moment, passage=()), full.read)
        else:
            self._waiting.popleft()
            moment, read = self._waiting[0]
            self._waiting[0] = _Job(replace(moment, gap=math.inf, everywhere=True), read)

    def _run(self) -> None:
        spare_until = -math.inf
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if not self._waiting:
                    return
                moment, read = self._waiting.popleft()
                if self._waiting and not moment.changed and moment.frame.at < spare_until:
                    continue
            spare_until = -math.inf if moment.changed else moment.frame.at + LATER_LOOKS_WHEN_BEHIND
            with logging_faults("Reading a card"):
                read(moment)
