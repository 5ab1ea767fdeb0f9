"""The stopwatch that the benchmarks share."""

from __future__ import annotations

import time
from collections.abc import Callable


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000
