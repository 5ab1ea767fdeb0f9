"""What players can do, and its JSON. Whether it is allowed now is each game's business."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar

from companion.engine.cards import parse_card
from companion.engine.errors import Malformed
from companion.engine.fields import (
    REQUEST_FIELDS,
    read_choice,
    read_name,
    read_object,
    read_switch,
    read_whole,
    refuse_unknown,
)
from companion.engine.odds import CALLS

COLOURS = ("red", "black")


@dataclass(frozen=True)
class Action:
    """One thing done in a game. Make one with `parse_action`."""

    do: ClassVar[str]
    noun: ClassVar[str]
    """What undo calls it. `{up}` is who was up, and the action's own fields may be named too."""

    def to_json(self) -> dict[str, Any]:
        given = {
            each.name: getattr(self, each.name) for each in fields(self) if getattr(self, each.name) != each.default
        }
        return {"do": self.do, **given}

    def to_public_json(self) -> dict[str, Any]:
        """The same, fit for any screen."""
        return self.to_json()


@dataclass(frozen=True)
class Flip(Action):
    do, noun = "flip", "{up}'s {card}"
    card: str


@dataclass(frozen=True)
class Call(Action):
    do, noun = "call", "{up}'s call of {call}"
    call: str
    colour: str | None = None
    insure: bool = False


@dataclass(frozen=True)
class Reshuffle(Action):
    do, noun = "reshuffle", "the reshuffle"
    full: bool = False


@dataclass(frozen=True)
class Pass(Action):
    do, noun = "pass", "{up}'s pass"


@dataclass(frozen=True)
class Target(Action):
    do, noun = "target", "{up}'s target of {count}"
    count: int


@dataclass(frozen=True)
class Give(Action):
    do, noun = "give", "{up}'s hand-out to {to}"
    to: str
    drinks: int = 0
    shots: int = 0

    def __post_init__(self) -> None:
        if bool(self.drinks) == bool(self.shots):
            raise Malformed("A give takes either drinks or shots, 1 or more.")


@dataclass(frozen=True)
class Drank(Action):
    do, noun = "drank", "{player}'s settling up"
    player: str
    drinks: int | None = None


@dataclass(frozen=True)
class Settle(Action):
    do, noun = "settle", "the settling up"
    drunk: dict[str, int] | None = None
    """What each player really drank, where that may be more or less than they owe."""


@dataclass(frozen=True)
class Join(Action):
    do, noun = "join", "{player}'s joining"
    player: str
    after: str | None = None


@dataclass(frozen=True)
class SitOut(Action):
    do, noun = "sit_out", "{player}'s sitting out"
    player: str


@dataclass(frozen=True)
class Leave(Action):
    do, noun = "leave", "{player}'s leaving"
    player: str


@dataclass(frozen=True)
class Secret(Action):
    do, noun = "secret", "{up}'s secret"
    number: int = field(repr=False)

    def to_public_json(self) -> dict[str, Any]:
        return {"do": self.do, "number": None}


@dataclass(frozen=True)
class Guess(Action):
    do, noun = "guess", "{up}'s guess of {number}"
    number: int


@dataclass(frozen=True)
class Wager(Action):
    do, noun = "wager", "{up}'s wager of {points:,}"
    points: int


@dataclass(frozen=True)
class Swap(Action):
    do, noun = "swap", "{up}'s swap"


@dataclass(frozen=True)
class Bank(Action):
    do, noun = "bank", "{up}'s bank"


@dataclass(frozen=True)
class Adjust(Action):
    do, noun = "adjust", "the change to {player}'s bankroll"
    player: str
    bankroll: int


@dataclass(frozen=True)
class Finish(Action):
    do, noun = "finish", "the finish"


@dataclass(frozen=True)
class Undo(Action):
    do, noun = "undo", "the undo"


_KINDS = {kind.do: kind for kind in Action.__subclasses__()}
_READERS: dict[str, Callable[[object, str], object]] = {
    "card": lambda value, _: parse_card(value),
    "call": lambda value, what: read_choice(value, CALLS, what),
    "colour": lambda value, what: read_choice(value, COLOURS, what),
    "drunk": lambda value, what: {
        read_name(name, what): read_whole(drinks, what) for name, drinks in read_object(value, what).items()
    },
    **dict.fromkeys(("insure", "full"), read_switch),
    **dict.fromkeys(("to", "player", "after"), read_name),
    **dict.fromkeys(("count", "drinks", "shots", "number", "points", "bankroll"), read_whole),
}


def parse_action(value: object) -> Action:
    """Reads an action from its JSON object. Raises `Malformed`."""
    given = read_object(value, "An action")
    kind = _KINDS[read_choice(given.get("do"), _KINDS, 'An action\'s "do"')]
    own = {key: entry for key, entry in given.items() if key not in REQUEST_FIELDS}
    refuse_unknown(own, ["do", *(each.name for each in fields(kind))], f"The action {kind.do}")
    values = {}
    for each in fields(kind):
        if own.get(each.name) is not None:
            values[each.name] = _READERS[each.name](own[each.name], f'"{each.name}"')
        elif each.default is MISSING:
            raise Malformed(f'The action {kind.do} needs "{each.name}".')
    return kind(**values)
