"""The gauntlet: one player against one deck."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

from companion.engine.casino.hand import CASINO_MOVES
from companion.engine.casino.position import PAYOUT, Casino
from companion.engine.position import Mode

GOAL = 2500


@dataclass(frozen=True, kw_only=True)
class Gauntlet(Casino):
    decks = 1
    streak_award = 0

    @property
    def score_if_banked(self) -> int:
        return sum(self.score(self.up)) + self.stake(self.up)

    def moved_on(self, *, called: bool, hand_ended: bool) -> Self | None:
        return self if self.up.is_in and self.shoe.size else None

    def contenders(self) -> tuple[str, ...]:
        return (self.up.name,) if not self.shoe.size and self.score_if_banked >= GOAL else ()

    def show(self) -> dict[str, Any]:
        return {**super().show(), "goal": {"score": self.score_if_banked, "needed": GOAL}}


GAUNTLET = Mode(
    name="gauntlet",
    title="Gauntlet",
    help=f"Alone against the deck: reach its last card with {GOAL:,} points.",
    seats=range(1, 2),
    settings=(PAYOUT,),
    moves=CASINO_MOVES,
    start=Gauntlet.start,
)
