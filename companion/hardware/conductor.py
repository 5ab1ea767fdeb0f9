"""Decides which cue plays when, on every output at once."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import Protocol

from companion.hardware.cues import NOTHING, Pattern


class Output(Protocol):
    def play(self, cue: Pattern) -> None:
        """Starts this cue in place of any other, and returns at once."""


class Conductor:
    def __init__(self, outputs: Sequence[Output], *, muted: bool) -> None:
        self._outputs = outputs
        self._muted = muted
        self._lock = threading.RLock()
        self._ends_at = 0.0
        self._waiting: threading.Timer | None = None

    @property
    def muted(self) -> bool:
        return self._muted

    def mute(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.play(NOTHING)

    def play(self, cue: Pattern, *, despite_mute: bool = False) -> None:
        """At once, in place of whatever plays or waits."""
        with self._lock:
            self._wait_for(None)
            self._ends_at = time.monotonic() + cue.seconds
            for output in self._outputs:
                output.play(cue.silent() if self._muted and not despite_mute else cue)

    def play_next(self, cue: Pattern) -> None:
        with self._lock:
            left = self._ends_at - time.monotonic()
            if left > 0:
                self._wait_for(threading.Timer(left, self._play_waiting, [cue]))
            else:
                self.play(cue)

    def play_if_idle(self, cue: Pattern) -> None:
        with self._lock:
            if self._waiting is None and self._ends_at <= time.monotonic():
                self.play(cue)

    def _play_waiting(self, cue: Pattern) -> None:
        with self._lock:
            if self._waiting is threading.current_thread():  # or it was cancelled just too late
                self.play(cue)

    def _wait_for(self, timer: threading.Timer | None) -> None:
        if self._waiting is not None:
            self._waiting.cancel()
        self._waiting = timer
        if timer is not None:
            timer.start()
