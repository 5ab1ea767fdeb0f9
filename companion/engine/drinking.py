"""What party and numbers have in common: drinks owed, and people who come and go."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Self

from companion.engine.actions import Drank, Join, Leave, Settle, SitOut
from companion.engine.copying import replace
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.fields import name_key
from companion.engine.messages import Message
from companion.engine.position import Move, Offer, Player, Position, names
from companion.engine.words import listing

SEATS = range(2, 13)
MAX_NAMES = 36
"""Leavers stay on the scoreboard, so a game can't take newcomers for ever."""


@dataclass(frozen=True)
class Drinker(Player):
    drinks: int = 0
    owed: int = 0
    shots: int = 0
    finishes: int = 0
    throughout: bool = True

    def charged(self, drinks: int) -> Drinker:
        return replace(self, drinks=self.drinks + drinks, owed=self.owed + drinks)


@dataclass(frozen=True, kw_only=True)
class DrinkingGame(Position[Drinker]):
    @property
    @abstractmethod
    def begun(self) -> bool:
        """Whether someone who joins now has missed anything."""

    @abstractmethod
    def turn_given_up(self) -> Self:
        """Moves on from a player who went away while they were up."""

    def standing(self, player: Drinker) -> tuple[int, ...]:
        return player.finishes, player.drinks

    def total(self, player: Drinker) -> int:
        return player.drinks

    def changed(self, player: Drinker, was: Drinker) -> Message | None:
        if player.owed != was.owed:
            return Message(
                "now_owes", "{player} now owes {now}, not {was}.", player=player.name, now=player.owed, was=was.owed
            )
        if player.drinks != was.drinks:
            return Message(
                "now_totals",
                "{player}'s total is now {now}, not {was}.",
                player=player.name,
                now=player.drinks,
                was=was.drinks,
            )
        return None

    def show_player(self, player: Drinker) -> dict[str, Any]:
        return {"drinks": player.drinks, "owed": player.owed, "throughout": player.throughout}

    def charge(self, player: Drinker, drinks: int) -> Self:
        return self.with_player(player.charged(drinks))

    def decided(self) -> Self:
        stayed = [player for player in self.players if player.throughout]
        return self.won_by(self.best_of(stayed or self.players))


def _debts(game: DrinkingGame) -> dict[str, int]:
    debts = {player.name: player.owed for player in game.players if player.owed}
    if not debts:
        raise IllegalAction("Nobody owes anything.")
    return debts


def may_drink(game: DrinkingGame) -> Offer:
    return {"players": _debts(game)}


def drank(game: DrinkingGame, action: Drank) -> DrinkingGame:
    player = game.player(action.player)
    if not player.owed:
        raise IllegalAction(f"{player.name} owes nothing.")
    drinks = player.owed if action.drinks is None else action.drinks
    if not 1 <= drinks <= player.owed:
        raise IllegalAction(f"{player.name} owes {player.owed}, so from 1 to {player.owed} can be marked as drunk.")
    event = Event("drank", f"{player.name} settled {drinks} of {player.owed}.", player.name, amount=drinks)
    return game.with_player(replace(player, owed=player.owed - drinks)).tell(event)


def may_settle(game: DrinkingGame) -> Offer:
    _debts(game)
    return {}


def settle(game: DrinkingGame, action: Settle) -> DrinkingGame:
    drunk = _debts(game) if action.drunk is None else {name_key(name): n for name, n in action.drunk.items()}
    settled = game
    for player in game.players:
        drinks = drunk.get(player.name) or drunk.get(name_key(player.name), 0)
        settled = settled.with_player(replace(player, owed=player.owed - max(0, min(drinks, player.owed))))
    left = sum(player.owed for player in settled.players)
    text = f"{listing(action.drunk, 'and')} settled up." if left and action.drunk else "Everyone has settled up."
    return settled.tell(Event("settle", text, amount=sum(player.owed for player in game.players) - left))


def may_join(game: DrinkingGame) -> Offer:
    seat_free = sum(player.status != "left" for player in game.players) < SEATS[-1]
    welcome = ("sitting_out", "left") if seat_free else ("sitting_out",)
    returning = [player.name for player in game.players if player.status in welcome]
    if not seat_free and not returning:
        raise IllegalAction(f"All {SEATS[-1]} seats are taken.")
    return {"new": seat_free and len(game.players) < MAX_NAMES, "players": returning}


def join(game: DrinkingGame, action: Join) -> DrinkingGame:
    offer, known = may_join(game), game.find(action.player)
    if known is None:
        if not offer["new"]:
            raise IllegalAction(f"A game has {SEATS[-1]} seats and {MAX_NAMES} names at most, and this one is full.")
        return _seat_newcomer(game, action)
    if known.name not in offer["players"]:
        raise IllegalAction(f"{known.name} is already playing." if known.is_in else f"All {SEATS[-1]} seats are taken.")
    back = replace(known, status="playing", throughout=not game.begun)
    return game.with_player(back).tell(Event("join", f"{known.name} is back.", known.name))


def _seat_newcomer(game: DrinkingGame, action: Join) -> DrinkingGame:
    place = len(game.players) if action.after is None else game.seat_of(game.player(action.after).name) + 1
    players = (*game.players[:place], Drinker(action.player, throughout=not game.begun), *game.players[place:])
    seated = replace(game, players=players, seat=names(players).index(game.up.name))
    return seated.tell(Event("join", f"{action.player} joins.", action.player))


_TOO_FEW = f"A game needs {SEATS[0]} people playing: let someone join first, or finish it."


def may_sit_out(game: DrinkingGame) -> Offer:
    if len(game.players_in) <= SEATS[0]:
        raise IllegalAction(_TOO_FEW)
    return {"players": names(game.players_in)}


def sit_out(game: DrinkingGame, action: SitOut) -> DrinkingGame:
    player = game.player(action.player)
    if not player.is_in:
        raise IllegalAction(f"{player.name} is not playing.")
    return _go(game, player, "sitting_out", Event("sit_out", f"{player.name} sits out.", player.name))


def may_leave(game: DrinkingGame) -> Offer:
    free_to_go = ("playing", "sitting_out") if len(game.players_in) > SEATS[0] else ("sitting_out",)
    leavers = [player.name for player in game.players if player.status in free_to_go]
    if not leavers:
        raise IllegalAction(_TOO_FEW)
    return {"players": leavers}


def leave(game: DrinkingGame, action: Leave) -> DrinkingGame:
    player = game.player(action.player)
    if player.name not in may_leave(game)["players"]:
        raise IllegalAction(_TOO_FEW if player.is_in else f"{player.name} has already left.")
    return _go(game, player, "left", Event("leave", f"{player.name} leaves.", player.name))


def _go(game: DrinkingGame, player: Drinker, status: str, event: Event) -> DrinkingGame:
    game = game.with_player(replace(player, status=status, throughout=False)).tell(event)
    return game if game.up.is_in else game.turn_given_up()


DRINKING_MOVES = (
    Move(Drank, may_drink, drank),
    Move(Settle, may_settle, settle),
    Move(Join, may_join, join),
    Move(SitOut, may_sit_out, sit_out),
    Move(Leave, may_leave, leave),
)
