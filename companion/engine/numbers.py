"""The guessing game, which needs no cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from companion.engine.actions import Finish, Guess, Secret
from companion.engine.copying import replace
from companion.engine.deck import Metric
from companion.engine.drinking import DRINKING_MOVES, SEATS, Drinker, DrinkingGame
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.position import Mode, Move, Offer, always
from companion.engine.settings import Rules

LOWEST, HIGHEST = 1, 100


@dataclass(frozen=True, kw_only=True)
class Numbers(DrinkingGame):
    setter: str
    secret: int | None = field(default=None, repr=False)
    low: int = LOWEST
    high: int = HIGHEST

    @property
    def begun(self) -> bool:
        return self.secret is not None or any(player.finishes for player in self.players)

    @property
    def waiting(self) -> tuple[str, str]:
        if self.secret is None:
            return "secret", f"{self.up.name}: choose a secret number from {LOWEST} to {HIGHEST}."
        return "guess", f"{self.up.name}: guess from {self.low} to {self.high}."

    def next_guesser(self) -> Self:
        return replace(self, seat=self.seat_after(self.seat, skipping=self.setter))

    def turn_given_up(self) -> Self:
        if self.secret is not None:
            return self.next_guesser()
        seat = self.seat_after(self.seat)
        return replace(self, seat=seat, setter=self.players[seat].name)

    def show_player(self, player: Drinker) -> dict[str, Any]:
        return {**super().show_player(player), "finishes": player.finishes}

    def show(self) -> dict[str, Any]:
        return {"low": self.low, "high": self.high, "setter": self.setter}


def start(players: Sequence[str], rules: Rules, _: Sequence[Metric] | None) -> Numbers:
    return Numbers(rules=rules, players=tuple(map(Drinker, players)), setter=players[0])


def may_set(game: Numbers) -> Offer:
    if game.secret is not None:
        raise IllegalAction(f"{game.setter}'s secret is still in play.")
    return {"min": LOWEST, "max": HIGHEST}


def set_secret(game: Numbers, action: Secret) -> Numbers:
    if not LOWEST <= action.number <= HIGHEST:
        raise IllegalAction(f"The secret is a whole number from {LOWEST} to {HIGHEST}.")
    event = Event("secret", f"{game.setter} has chosen a number.", game.setter)
    return replace(game, secret=action.number).next_guesser().tell(event)


def _need_secret(game: Numbers) -> int:
    if game.secret is None:
        raise IllegalAction(f"{game.setter} must choose a secret number first.")
    return game.secret


def may_guess(game: Numbers) -> Offer:
    _need_secret(game)
    return {"min": game.low, "max": game.high}


def guess(game: Numbers, action: Guess) -> Numbers:
    number, secret, player = action.number, _need_secret(game), game.up
    if not game.low <= number <= game.high:
        raise IllegalAction(f"The number is from {game.low} to {game.high}: guess within that range.")
    if number == secret:
        event = Event("hit", f"{player.name} hit {number}, and chooses the next number.", player.name, amount=number)
        game = game.with_player(replace(player, finishes=player.finishes + 1)).tell(event)
        return replace(game, setter=player.name, secret=None, low=LOWEST, high=HIGHEST)
    if number < secret:
        game, answer = replace(game, low=number + 1), "Higher"
    else:
        game, answer = replace(game, high=number - 1), "Lower"
    event = Event("miss", f"{answer} than {number}: {player.name} owes 1.", player.name, amount=1)
    return game.charge(player, 1).tell(event).next_guesser()


def finish(game: Numbers, _: Finish) -> Numbers:
    return game.decided()


NUMBERS = Mode(
    name="numbers",
    title="Numbers",
    help="No cards: close in on a secret number from 1 to 100, and try not to hit it.",
    seats=SEATS,
    cards=False,
    moves=(
        Move(Secret, may_set, set_secret),
        Move(Guess, may_guess, guess),
        *DRINKING_MOVES,
        Move(Finish, always, finish),
    ),
    start=start,
)
