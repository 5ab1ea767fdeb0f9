"""What every game has in common: seats, a turn, an end, and a rule for each action."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from companion.engine.actions import Action
from companion.engine.cards import card_name
from companion.engine.deck import Metric
from companion.engine.errors import IllegalAction
from companion.engine.events import Chips, Cue, Event, EventKind
from companion.engine.fields import same_name
from companion.engine.games.copying import replace
from companion.engine.games.settings import Rules, Setting
from companion.engine.messages import Message
from companion.engine.state import Control, Gauge, Limits, ModeFields, ModeName, PlayerFields, Scoring, Status, Waiting

Unit = Literal["drinks", "points", "percent"]
GAME_OVER = Message("game_over", "The game is over.")


@dataclass(frozen=True)
class Player:
    name: str
    status: Status = "playing"

    @property
    def is_in(self) -> bool:
        return self.status == "playing"


P = TypeVar("P", bound=Player)


class Restriction(NamedTuple):
    """While something is under way, only these actions are considered at all."""

    allowed: tuple[str, ...]
    reason: Message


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
    def waiting(self) -> tuple[Waiting, Message]:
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
    def player_fields(self, player: P) -> PlayerFields: ...

    def mode_fields(self) -> ModeFields:
        """The fields of the state that are particular to this kind of game."""
        return {}

    @property
    def up(self) -> P:
        return self.players[self.seat]

    @property
    def restriction(self) -> Restriction | None:
        return Restriction(("settle",), GAME_OVER) if self.over else None

    @property
    def has_secret(self) -> bool:
        """Whether it holds something that no player may learn."""
        return False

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
        raise IllegalAction(
            "no_such_player",
            "Nobody here is called {name}: the players are {players:and}.",
            name=name,
            players=names(self.players),
        )

    def seat_of(self, name: str) -> int:
        return names(self.players).index(name)

    def seat_after(self, seat: int, skipping: str | None = None) -> int:
        """The next seat clockwise whose player is still in."""
        around = ((seat + step) % len(self.players) for step in range(1, len(self.players) + 1))
        return next(each for each in around if self.players[each].is_in and self.players[each].name != skipping)

    def with_player(self, changed: P) -> Self:
        return replace(self, players=tuple(changed if each.name == changed.name else each for each in self.players))

    def name_of(self, card: str) -> str:
        return card_name(card)

    def tell(
        self,
        kind: EventKind,
        code: str,
        template: str,
        /,
        *,
        card: str | None = None,
        chips: Chips | None = None,
        **params: Any,
    ) -> Self:
        """Adds an event. `player`, `amount` and `card` are its fields, as well as parameters of its message."""
        message = Message(code, template, **params, **({"card": self.name_of(card)} if card else {}))
        event = Event(kind, message, params.get("player"), card, params.get("amount"), chips)
        return replace(self, events=(*self.events, event))

    def won_by(self, winners: tuple[str, ...]) -> Self:
        game = self
        for name in winners:
            if len(winners) == 1:
                game = game.tell(EventKind.WIN, "win", "{player} wins.", player=name)
            else:
                game = game.tell(EventKind.WIN, "win_shared", "{player} shares the win.", player=name)
        return replace(game, over=True, winners=winners)


@dataclass(frozen=True)
class ActionRule:
    """`limits` both lists an action as legal and guards it: it raises `IllegalAction` when the action isn't."""

    action: type[Action]
    limits: Callable[[Any], Limits]
    play: Callable[[Any, Any], Position[Any]]


class Weighed(NamedTuple):
    """What each action is worth, and perhaps a better wager to make first."""

    values: Mapping[Action, float]
    unit: Unit
    wager: int | None = None


@dataclass(frozen=True, kw_only=True)
class Mode:
    """All that the rest of the product knows of a game. Each function takes the mode's own kind of position."""

    name: ModeName
    title: str
    help: str
    seats: range
    first_seat: str = "whoever starts"
    cards: bool = True
    settings: tuple[Setting, ...] = ()
    start: Callable[[Sequence[str], Rules, Sequence[Metric] | None], Position[Any]]
    actions: tuple[ActionRule, ...]
    scoring: Scoring
    gauge: Gauge
    controls: Callable[[Any], list[Control]]
    cues: Mapping[EventKind, Cue]
    how_to_play: Callable[[Any], dict[str, Message]]
    """The rules in force, each under a short heading. Every setting adds a line of its own."""
    adviser: Callable[[Any, Any], Weighed | None] = lambda _position, _game: None
    """Weighs a position in which a call is legal. The `Game` is as it stands, before any wager that is assumed."""


def always(_: Position[Any]) -> Limits:
    return {}


def names(players: Iterable[Player]) -> list[str]:
    return [player.name for player in players]
