"""What an action brought about, for the lights, the sounds and the log."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from companion.engine.chips import Chips


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. docs/reference/state.md lists the kinds."""

    kind: str
    text: str
    player: str | None = None
    card: str | None = None
    amount: int | None = None
    chips: Chips | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "text": self.text,
            "player": self.player,
            "card": self.card,
            "amount": self.amount,
            "chips": self.chips._asdict() if self.chips else None,
        }
