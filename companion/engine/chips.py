"""Points as chips."""

from __future__ import annotations

from typing import NamedTuple

_BRONZE_KEPT = 5


class Chips(NamedTuple):
    platinum: int
    gold: int
    silver: int
    bronze: int

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {metal}" for metal, count in self._asdict().items() if count) or "no chips"


WORTH = Chips(platinum=500, gold=100, silver=50, bronze=10)


def fewest_chips(points: int) -> Chips:
    counts = []
    for worth in WORTH:
        count, points = divmod(points, worth)
        counts.append(count)
    return Chips(*counts)


def stacks(points: int) -> Chips:
    """A bankroll as a dealer would hand it out, with some bronze to wager."""
    kept = min(_BRONZE_KEPT, points // WORTH.bronze)
    rest = fewest_chips(points - kept * WORTH.bronze)
    return rest._replace(bronze=rest.bronze + kept)
