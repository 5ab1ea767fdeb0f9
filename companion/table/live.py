"""The game on the table: being played, or only there to be looked at."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from companion import engine
from companion.engine import IllegalAction
from companion.table.sitting import Sitting
from companion.table.view import view

Json = dict[str, Any]


@dataclass(frozen=True)
class Playing:
    number: int
    sitting: Sitting
    rules_state: Json
    state: Json

    @classmethod
    def of(cls, number: int, sitting: Sitting) -> Playing:
        rules_state = engine.state(sitting.game)
        added = {"seq": sitting.seq, "game": number, "read_only": None}
        return cls(number, sitting, rules_state, rules_state | view(sitting, rules_state) | added)

    @property
    def seq(self) -> int:
        return self.sitting.seq

    def playable(self) -> Playing:
        return self


@dataclass(frozen=True)
class ReadOnly:
    """A stored game that today's rules refuse. It shows as it last stood."""

    number: int
    seq: int
    rules_state: Json
    last_setup: Json
    refusal: str

    @property
    def why(self) -> str:
        return f"This game was played under earlier rules, and can only be looked at. {self.refusal}"

    @property
    def state(self) -> Json:
        nothing: Json = dict.fromkeys(("question", "verdict", "assumed_call"))
        empty: Json = {name: [] for name in ("buttons", "held", "fixes", "log")}
        added = {"seq": self.seq, "game": self.number, "read_only": self.why, "last_setup": self.last_setup}
        return (
            self.rules_state
            | nothing
            | empty
            | added
            | {"table": self.last_setup["table"], "paused": False, "legal": {}}
            | {"turn_seq": self.seq, "next_call": {"insure": False, "colour": None}}
        )

    def playable(self) -> Playing:
        raise IllegalAction(self.why)


@dataclass(frozen=True)
class NoGame:
    seq: int
    last_setup: Json | None
    number: None = field(default=None, init=False)

    @property
    def state(self) -> Json:
        return {"mode": None, "seq": self.seq, "last_setup": self.last_setup, "question": None, "legal": {}}

    def playable(self) -> Playing:
        raise IllegalAction("No game has been started.")


Live = Playing | ReadOnly | NoGame
