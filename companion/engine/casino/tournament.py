"""The tournament: a hand each, round after round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from companion.engine.actions import Leave
from companion.engine.card_game import RESHUFFLE
from companion.engine.casino.draw import begin_draw
from companion.engine.casino.ending import carry_on
from companion.engine.casino.hand import CASINO_MOVES
from companion.engine.casino.payments import bank_hand
from companion.engine.casino.position import PAYOUT, Casino
from companion.engine.copying import replace
from companion.engine.deck import Metric
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.position import Mode, Move, Offer, names
from companion.engine.settings import Choice, Rules, Setting


@dataclass(frozen=True, kw_only=True)
class Tournament(Casino):
    round: int = 1
    dealer: int | None = None

    @classmethod
    def start(cls, players: Sequence[str], rules: Rules, metrics: Sequence[Metric] | None) -> Self:
        game = super().start(players, rules, metrics)
        return begin_draw(game, "dealer", tuple(players)) if rules["dealer"] == "draw" else game._dealt_by(0)

    def moved_on(self, *, called: bool, hand_ended: bool) -> Self | None:
        if len(self.players_in) < 2:
            return None
        if not hand_ended or self.dealer is None:
            return self
        following, seats = self.seat_after(self.seat), len(self.players)
        if (following - self.seat) % seats <= (self.dealer - self.seat) % seats:
            return replace(self, seat=following)
        if self.round == self.rules["rounds"]:
            return None
        dealer, number = self.seat_after(self.dealer), self.round + 1
        name = self.players[dealer].name
        event = Event("round", f"Round {number}: {name} has the marker.", name, amount=number)
        return replace(self, round=number)._dealt_by(dealer).tell(event)

    def draw_won(self, name: str) -> Self:
        if self.scored:
            return super().draw_won(name)
        event = Event("dealer", f"{name} takes the marker.", name)
        return replace(self, draw=None)._dealt_by(self.seat_of(name)).tell(event)

    def _dealt_by(self, dealer: int) -> Self:
        return replace(self, dealer=dealer, seat=self.seat_after(dealer))

    def show(self) -> dict[str, Any]:
        dealer = None if self.dealer is None else self.players[self.dealer].name
        return {**super().show(), "round": self.round, "dealer": dealer}


def may_leave(game: Tournament) -> Offer:
    return {"players": names(game.players_in)}


def leave(game: Casino, action: Leave) -> Casino:
    player = game.player(action.player)
    if not player.is_in:
        raise IllegalAction(f"{player.name} is already out.")
    game = game.tell(Event("leave", f"{player.name} leaves.", player.name))
    if player.wager:
        game = bank_hand(game, player)
    game = game.with_player(replace(game.player(player.name), status="left"))
    return carry_on(game, hand_ended=not game.up.is_in)


TOURNAMENT = Mode(
    name="tournament",
    title="Tournament",
    help="A hand each per round: wager, climb the ladder, and bank before you miss.",
    seats=range(2, 7),
    settings=(
        Setting("rounds", "Rounds", "How many hands each player gets.", default=5, span=range(1, 21)),
        PAYOUT,
        Setting(
            "dealer",
            "First dealer",
            "Who has the marker, and so plays last, in the first round.",
            default="first",
            choices=(
                Choice("first", "First seat", "No cards are drawn."),
                Choice("draw", "Draw for it", "A card each, and the highest takes the marker."),
            ),
        ),
    ),
    moves=(*CASINO_MOVES, RESHUFFLE, Move(Leave, may_leave, leave)),
    start=Tournament.start,
)
