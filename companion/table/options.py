"""How a table likes to play. Unlike the rules' settings, these may change in mid-game."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StringConstraints

from companion.table.timeline import Assumption

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24, pattern=r"^\P{Cc}*$")]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    calls: Literal["ask", "safe"] = "ask"
    odds: StrictBool = True
    advice: StrictBool = False
    settle_on_miss: StrictBool = False
    drink: Word = "sip"
    drinks: Word = "sips"
    alcohol_free: Annotated[tuple[Word, ...], Field(max_length=100)] = ()

    @property
    def assumptions(self) -> frozenset[Assumption]:
        """What the table may assume before a card or a guess."""
        allowed: dict[Assumption, bool] = {"call": self.calls == "safe", "settle": self.settle_on_miss}
        return frozenset(name for name, on in allowed.items() if on)
