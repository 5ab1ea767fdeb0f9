"""How every benchmark prints its figures beside their targets, and fails when one is missed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def figure(self, what: str, figure: float, unit: str = "", note: str = "") -> None:
        """One that has no target."""
        print(f"{what:<58}{_rounded(figure):>8} {unit:<3} {note}".rstrip())

    def at_most(self, what: str, figure: float, target: float, unit: str = "", note: str = "") -> None:
        self._judge(what, figure, unit, f"at most {_rounded(target)}", figure <= target, note)

    def at_least(self, what: str, figure: float, target: float, unit: str = "", note: str = "") -> None:
        self._judge(what, figure, unit, f"at least {_rounded(target)}", figure >= target, note)

    def _judge(self, what: str, figure: float, unit: str, target: str, met: bool, note: str) -> None:
        self.missed += not met
        self.figure(what, figure, unit, f"{'ok' if met else 'MISSED'}, target {target}{note and f' ({note})'}")


@contextmanager
def reporting() -> Iterator[Report]:
    """Exits with status 1 at the end if a target was missed, so that every figure is still printed."""
    report = Report()
    yield report
    if report.missed:
        raise SystemExit(f"Targets missed: {report.missed}.")


def _rounded(figure: float) -> str:
    return f"{figure:.3g}" if abs(figure) < 100 else f"{figure:,.0f}"
