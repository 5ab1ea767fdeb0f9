"""Bank, press, insure or swap: what each is worth to this hand."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from companion.engine.actions import Action, Bank, Call, Swap
from companion.engine.advice.outlook import Outlook, Row, Split, look_ahead
from companion.engine.casino.position import EQUAL_PAYS, TOKEN_POINTS, Casino
from companion.engine.odds import CALLS

HORIZON = 14
"""The hand's own cards. Hardly any well-played hand lasts longer."""

_PLAIN = [Call(call) for call in CALLS]
_INSURED = [Call(call, insure=True) for call in CALLS]


class Hand(NamedTuple):
    streak: int
    insurance: int
    swaps: int


def weigh_casino(game: Casino, horizon: int = HORIZON) -> dict[Action, float]:
    """The points that the hand should end with after each action, less the worth of the tokens that it spends."""
    present = look_ahead(game, horizon * 2 if game.takes_turns_by_the_card else horizon)
    player = game.up
    options = _Search(game).options(present, Hand(player.streak, player.insurance, player.swaps))
    return {action: row[0] - player.tokens * TOKEN_POINTS for action, row in options}


class _Search:
    def __init__(self, game: Casino) -> None:
        self._game = game
        self._bonus = game.payable(game.up, EQUAL_PAYS * game.up.wager)
        self._worth = cache(self._best)
        self._one_card_on = cache(self._flip)
        self._after_call = cache(self._flip_and_wait) if game.takes_turns_by_the_card else self._one_card_on
        self._endings = cache(self._bank_and_miss)

    def options(self, outlook: Outlook, hand: Hand) -> list[tuple[Action, Row]]:
        streak, insurance, swaps = hand
        banked, missed = self._endings(hand)
        options: list[tuple[Action, Row]] = [(Bank(), outlook.flat(banked))] if streak else []
        bonuses, chances = (0, 0, self._bonus), outlook.chances
        right = self._after_call(outlook, Hand(streak + 1, insurance, swaps))
        for call, bonus, worths, odds in zip(_PLAIN, bonuses, right, chances, strict=False):
            options.append(
                (call, [worth + missed + p * (bonus - missed) for worth, p in zip(worths, odds, strict=True)])
            )
        if insurance:
            right = self._after_call(outlook, Hand(streak + 1, insurance - 1, swaps))
            saved = self._after_call(outlook, Hand(streak, insurance - 1, swaps))
            for call, bonus, worths, unneeded, odds in zip(_INSURED, bonuses, right, saved, chances, strict=False):
                parts = zip(worths, saved.any, unneeded, odds, strict=True)
                options.append((call, [worth + every - spared + p * bonus for worth, every, spared, p in parts]))
        if swaps:
            options.append((Swap(), self._one_card_on(outlook, Hand(streak, insurance, swaps - 1)).any))
        return options

    def _best(self, outlook: Outlook, hand: Hand) -> Row:
        if outlook.is_last:
            return outlook.flat(self._endings(hand)[0])
        return list(map(max, *(row for _, row in self.options(outlook, hand))))

    def _flip(self, outlook: Outlook, hand: Hand) -> Split:
        return outlook.split(lambda later: self._worth(later, hand))

    def _flip_and_wait(self, outlook: Outlook, hand: Hand) -> Split:
        """The opponent flips a card of their own before this hand is played again."""
        return outlook.split(
            lambda later: self._worth(later, hand) if later.is_last else self._one_card_on(later, hand).any
        )

    def _bank_and_miss(self, hand: Hand) -> tuple[int, int]:
        game, wager = self._game, self._game.up.wager
        unbanked, tokens = game.unbanked_after(wager, hand.streak), (hand.insurance + hand.swaps) * TOKEN_POINTS
        return tokens + wager + game.payable(game.up, unbanked), tokens - game.gift_on_miss(wager, unbanked)
