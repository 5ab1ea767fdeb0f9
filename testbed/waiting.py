"""Time in tests: waiting on a condition, and a clock that is moved by hand."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 60
"""Seconds. Only a test that is failing waits this long, so a busy machine can have all that it needs."""


def comes_true(condition: Callable[[], T], seconds: float) -> T:
    """The condition's first true value, or its false one once the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return found


def eventually(condition: Callable[[], T | None], seconds: float = PATIENCE) -> T:
    found = comes_true(condition, seconds)
    assert found, "it never happened"
    return found


class Clock:
    def __init__(self) -> None:
        self.now = 1000.0

    def __call__(self) -> float:
        return self.now
