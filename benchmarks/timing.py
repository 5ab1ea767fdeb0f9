"""The stopwatch that the benchmarks share."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def percentile(rank: int, values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100)[rank - 1]
