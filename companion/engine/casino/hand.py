"""The moves of a casino game: a hand, from its wager to a bank or a miss."""

from __future__ import annotations

from companion.engine.actions import Adjust, Bank, Call, Finish, Flip, Swap, Wager
from companion.engine.card_game import may_flip
from companion.engine.casino.draw import draw_card
from companion.engine.casino.ending import carry_on, finish
from companion.engine.casino.payments import bank_hand, lose_hand, pay_equal_bonus
from companion.engine.casino.position import WAGER_STEP, Casino
from companion.engine.chips import fewest_chips
from companion.engine.copying import replace
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.fields import MAX_NUMBER
from companion.engine.odds import CALLS, Verdict
from companion.engine.position import Move, Offer, always

MAX_ADJUSTED = 10**9


def may_wager(game: Casino) -> Offer:
    game.need_showing()
    player = game.up
    if player.wager:
        raise IllegalAction(f"{player.name} already has {player.wager:,} wagered on this hand.")
    most = min(player.bankroll, MAX_NUMBER)
    return {"min": WAGER_STEP, "max": most, "step": WAGER_STEP, "repeat": min(player.last_wager, most)}


def wager(game: Casino, action: Wager) -> Casino:
    player, points = game.up, action.points
    if points % WAGER_STEP or not WAGER_STEP <= points <= player.bankroll:
        raise IllegalAction(
            f"{player.name} can wager from {WAGER_STEP} to {player.bankroll:,}, in steps of {WAGER_STEP}."
        )
    chips = fewest_chips(points)
    game = game.tell(Event("wager", f"{player.name} wagers {points:,}: {chips}.", player.name, None, points, chips))
    return game.with_player(replace(player, bankroll=player.bankroll - points, wager=points, last_wager=points))


def _need_hand(game: Casino) -> None:
    if not game.up.wager:
        raise IllegalAction(f"{game.up.name} must wager first.")


def _need_card_to_play_for(game: Casino) -> None:
    game.need_showing()
    _need_hand(game)
    game.need_cards()


def may_call(game: Casino) -> Offer:
    _need_card_to_play_for(game)
    return {"calls": list(CALLS), "colours": [], "insure": game.up.insurance > 0}


def call(game: Casino, action: Call) -> Casino:
    player = game.up
    if action.colour:
        raise IllegalAction("Colours belong to the party game: call higher, lower or equal.")
    if action.insure and not player.insurance:
        raise IllegalAction(f"{player.name} has no insurance left: call without it.")
    event = Event("call", f"{player.name} calls {action.call}{', insured' if action.insure else ''}.", player.name)
    return (
        replace(game, call=action).with_player(replace(player, insurance=player.insurance - action.insure)).tell(event)
    )


def may_swap(game: Casino) -> Offer:
    _need_card_to_play_for(game)
    if not game.up.swaps:
        raise IllegalAction(f"{game.up.name} has no swap left.")
    return {}


def swap(game: Casino, _: Swap) -> Casino:
    player = game.up
    game = game.with_player(replace(player, swaps=player.swaps - 1))
    return replace(game, swapping=True).tell(Event("swap", f"{player.name} plays a swap.", player.name))


def flip(game: Casino, action: Flip) -> Casino:
    card, made, name = action.card, game.call, game.up.name
    game = game.take(card)
    if game.draw:
        return draw_card(game, game.draw, card)
    if game.showing is None:
        return game.lay_uncalled(card)
    laid = replace(game, showing=card, pile=game.pile + 1, call=None, swapping=False)
    if made is None:
        return carry_on(laid.tell(Event("replace", f"{name} swaps to {game.name_of(card)}.", name, card)))
    if game.verdict(made, card) is Verdict.RIGHT:
        laid = _climb(laid, card)
        return carry_on(pay_equal_bonus(laid) if made.call == "equal" else laid, called=True)
    if made.insure:
        event = Event("saved", f"{name} was wrong on {game.name_of(card)}, but insured.", name, card)
        return carry_on(laid.tell(event), called=True)
    return carry_on(lose_hand(laid, card), called=True, hand_ended=True)


def _climb(game: Casino, card: str) -> Casino:
    player, streak = game.up, game.up.streak + 1
    unbanked = game.unbanked_after(player.wager, streak)
    text = f"{player.name} was right on {game.name_of(card)}, with {game.payable(player, unbanked):,} unbanked."
    climbed = replace(player, streak=streak, best_streak=max(streak, player.best_streak), unbanked=unbanked)
    return game.with_player(climbed).tell(Event("right", text, player.name, card, streak))


def may_bank(game: Casino) -> Offer:
    _need_hand(game)
    if not game.up.streak:
        raise IllegalAction(f"{game.up.name} needs a right call in this hand to bank.")
    return {}


def bank(game: Casino, _: Bank) -> Casino:
    return carry_on(bank_hand(game, game.up), hand_ended=True)


def may_adjust(game: Casino) -> Offer:
    present = [player.name for player in game.players if player.status != "left"]
    return {"players": present, "min": 0, "max": MAX_ADJUSTED, "step": WAGER_STEP}


def adjust(game: Casino, action: Adjust) -> Casino:
    player, points = game.player(action.player), action.bankroll
    if player.name not in may_adjust(game)["players"]:
        raise IllegalAction(f"{player.name} has left the game.")
    if points % WAGER_STEP or not 0 <= points <= MAX_ADJUSTED:
        raise IllegalAction(f"A bankroll can be set from 0 to {MAX_ADJUSTED:,}, in steps of {WAGER_STEP}.")
    text = f"{player.name}'s bankroll is adjusted from {player.bankroll:,} to {points:,}."
    game = game.tell(Event("adjust", text, player.name, amount=points)).with_player(replace(player, bankroll=points))
    return carry_on(game, hand_ended=not game.up.is_in)


CASINO_MOVES = (
    Move(Flip, may_flip, flip),
    Move(Wager, may_wager, wager),
    Move(Call, may_call, call),
    Move(Swap, may_swap, swap),
    Move(Bank, may_bank, bank),
    Move(Adjust, may_adjust, adjust),
    Move(Finish, always, finish),
)
