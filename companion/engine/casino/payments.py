"""Points that change hands, and the chips that go with them."""

from __future__ import annotations

from companion.engine.casino.position import EQUAL_PAYS, Casino, Gambler
from companion.engine.chips import fewest_chips
from companion.engine.copying import replace
from companion.engine.events import Event


def payment(kind: str, occasion: str, name: str, points: int) -> Event:
    if not points:
        return Event(kind, occasion, name, amount=0)
    chips = fewest_chips(points)
    return Event(kind, f"{occasion} Pay {name} {points:,}: {chips}.", name, amount=points, chips=chips)


def bank_hand(game: Casino, player: Gambler) -> Casino:
    won = game.payable(player, player.unbanked)
    game = game.tell(
        payment("bank", f"{player.name} banks, and keeps the wager of {player.wager:,}.", player.name, won)
    )
    return game.with_player(player.without_hand(returned=player.wager + won)).paid_out(player, won)


def pay_equal_bonus(game: Casino) -> Casino:
    player = game.up
    won = game.payable(player, EQUAL_PAYS * player.wager)
    game = game.tell(payment("bonus", f"Equal pays {EQUAL_PAYS} times the wager.", player.name, won))
    return game.with_player(replace(player, bankroll=player.bankroll + won)).paid_out(player, won)


def lose_hand(game: Casino, card: str) -> Casino:
    player, stake, chips = game.up, game.stake(game.up), fewest_chips(game.up.wager)
    text = (
        f"{player.name} missed on {game.name_of(card)} and loses {stake:,}. "
        f"The wager of {player.wager:,} goes to {game.takes_lost_wagers}: {chips}."
    )
    game = game.tell(Event("miss", text, player.name, card, stake, chips))
    return game.forfeited(player).with_player(player.without_hand())
