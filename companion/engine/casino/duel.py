"""The duel: two hands at once, a card at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

from companion.engine.card_game import RESHUFFLE
from companion.engine.casino.hand import CASINO_MOVES
from companion.engine.casino.payments import payment
from companion.engine.casino.position import PAYOUT, Casino, Gambler
from companion.engine.copying import replace
from companion.engine.position import Mode
from companion.engine.settings import Choice, Setting


@dataclass(frozen=True, kw_only=True)
class Duel(Casino):
    bankroll_at_start = 500
    takes_turns_by_the_card = True

    @property
    def _house_pays(self) -> bool:
        return self.rules["winnings"] == "house"

    def _opponent_of(self, player: Gambler) -> Gambler:
        return self.players[1 - self.seat_of(player.name)]

    def _opponent_gains(self, player: Gambler, points: int) -> Self:
        opponent = self._opponent_of(player)
        return self.with_player(replace(opponent, bankroll=opponent.bankroll + points))

    def moved_on(self, *, called: bool, hand_ended: bool) -> Self | None:
        if len(self.players_in) < 2:
            return None
        return replace(self, seat=1 - self.seat) if called else self

    def most_payable(self, player: Gambler) -> int | None:
        return None if self._house_pays else self._opponent_of(player).bankroll

    def paid_out(self, player: Gambler, points: int) -> Self:
        return self if self._house_pays else self._opponent_gains(player, -points)

    def gift_on_miss(self, wager: int, unbanked: int) -> int:
        return unbanked if self._house_pays else wager

    def forfeited(self, hand: Gambler) -> Self:
        gift = self.gift_on_miss(hand.wager, hand.unbanked)
        game = self._opponent_gains(hand, gift)
        if self._house_pays and gift:
            return game.tell(payment("paid", "The unbanked points change sides.", self._opponent_of(hand).name, gift))
        return game

    @property
    def takes_lost_wagers(self) -> str:
        return super().takes_lost_wagers if self._house_pays else self._opponent_of(self.up).name


DUEL = Mode(
    name="duel",
    title="Duel",
    help="Two players take turns card by card, until one of them has nothing left.",
    seats=range(2, 3),
    settings=(
        Setting(
            "winnings",
            "Winnings come from",
            "Who pays a winning hand, and who gets a lost wager.",
            default="house",
            choices=(
                Choice("house", "The house", "As in the rulebook; a miss gives your unbanked points to your opponent."),
                Choice("opponent", "Your opponent", "Whatever one player wins, the other loses."),
            ),
            suggested=(
                "opponent",
                "When the house pays, duels hardly ever end: in simulation, 3 of 1,200 sensibly played duels were over "
                "within 500 flips. When the opponent pays, all were.",
            ),
        ),
        PAYOUT,
    ),
    moves=(*CASINO_MOVES, RESHUFFLE),
    start=Duel.start,
)
