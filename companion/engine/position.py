"""What every game has in common: seats, a turn, an end, and moves that say when they are legal."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from companion.engine.actions import Action
from companion.engine.copying import replace
from companion.engine.deck import Metric
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.fields import same_name
from companion.engine.messages import Message
from companion.engine.settings import Rules, Setting
from companion.engine.words import listing

Offer = dict[str, Any]
"""The values that a legal action's fields may take."""


@dataclass(frozen=True)
class Player:
    name: str
    status: str = "playing"

    @property
    def is_in(self) -> bool:
        return self.status == "playing"


P = TypeVar("P", bound=Player)


class Hold(NamedTuple):
    """While something is under way, only these actions are considered at all."""

    allowed: tuple[str, ...]
    reason: str


@dataclass(frozen=True, kw_only=True)
class Position(ABC, Generic[P]):
    """A game at one moment, without its past."""

    rules: Rules
    players: tuple[P, ...]
    seat: int = 0
    over: bool = False
    winners: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()
    """What the latest action brought about."""

    @property
    @abstractmethod
    def waiting(self) -> tuple[str, str]:
        """The action that play waits for, and a sentence that asks for it."""

    @abstractmethod
    def standing(self, player: P) -> tuple[int, ...]:
        """Lower is better."""

    @abstractmethod
    def total(self, player: P) -> int:
        """The figure that a chart of the game follows."""

    def changed(self, player: P, was: P) -> Message | None:
        """What a correction has done to this player, if anything."""
        now, before = self.total(player), self.total(was)
        if now == before:
            return None
        return Message("now_has", "{player} now has {now:,}, not {was:,}.", player=player.name, now=now, was=before)

    @abstractmethod
    def show_player(self, player: P) -> dict[str, Any]: ...

    def show(self) -> dict[str, Any]:
        """The fields of the state that are particular to this kind of game."""
        return {}

    @property
    def up(self) -> P:
        return self.players[self.seat]

    @property
    def hold(self) -> Hold | None:
        return Hold(("settle",), "The game is over.") if self.over else None

    @property
    def players_in(self) -> list[P]:
        return [player for player in self.players if player.is_in]

    @property
    def losers(self) -> tuple[str, ...]:
        beaten = [player for player in self.players if player.name not in self.winners]
        if not self.over or not beaten:
            return ()
        worst = max(map(self.standing, beaten))
        return tuple(player.name for player in beaten if self.standing(player) == worst)

    def best_of(self, players: Sequence[P]) -> tuple[str, ...]:
        best = min(map(self.standing, players), default=None)
        return tuple(player.name for player in players if self.standing(player) == best)

    def find(self, name: str) -> P | None:
        return next((player for player in self.players if same_name(player.name, name)), None)

    def player(self, name: str) -> P:
        if player := self.find(name):
            return player
        raise IllegalAction(f"Nobody here is called {name}: the players are {listing(names(self.players), 'and')}.")

    def seat_of(self, name: str) -> int:
        return names(self.players).index(name)

    def seat_after(self, seat: int, skipping: str | None = None) -> int:
        """The next seat clockwise whose player is still in."""
        around = ((seat + step) % len(self.players) for step in range(1, len(self.players) + 1))
        return next(each for each in around if self.players[each].is_in and self.players[each].name != skipping)

    def with_player(self, changed: P) -> Self:
        return replace(self, players=tuple(changed if each.name == changed.name else each for each in self.players))

    def tell(self, *events: Event) -> Self:
        return replace(self, events=self.events + events)

    def won_by(self, winners: tuple[str, ...]) -> Self:
        verb = "wins" if len(winners) == 1 else "shares the win"
        told = self.tell(*(Event("win", f"{name} {verb}.", name) for name in winners))
        return replace(told, over=True, winners=winners)


@dataclass(frozen=True)
class Move:
    """One action's rule. `offer` both lists it as legal and guards it: it raises `IllegalAction` when it isn't."""

    action: type[Action]
    offer: Callable[[Any], Offer]
    play: Callable[[Any, Any], Position[Any]]


@dataclass(frozen=True, kw_only=True)
class Mode:
    name: str
    title: str
    help: str
    seats: range
    cards: bool = True
    settings: tuple[Setting, ...] = ()
    moves: tuple[Move, ...]
    start: Callable[[Sequence[str], Rules, Sequence[Metric] | None], Position[Any]]


def always(_: Position[Any]) -> Offer:
    return {}


def names(players: Iterable[Player]) -> list[str]:
    return [player.name for player in players]
