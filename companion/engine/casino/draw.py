"""Drawing cards for the dealer's marker, or for a tied game."""

from __future__ import annotations

from typing import TypeVar

from companion.engine.cards import suit_strength
from companion.engine.casino.position import Casino, Draw
from companion.engine.events import Event
from companion.engine.words import listing

C = TypeVar("C", bound=Casino)

_PRIZES = {"dealer": "the dealer's marker", "win": "the win"}


def begin_draw(game: C, prize: str, players: tuple[str, ...]) -> C:
    event = Event("draw", f"{listing(players, 'and')} draw for {_PRIZES[prize]}.")
    return game.with_draw(Draw(prize, players)).tell(event)


def draw_card(game: Casino, draw: Draw, card: str) -> Casino:
    game = game.tell(Event("drawn", f"{game.up.name} draws {game.name_of(card)}.", game.up.name, card))
    draw = draw._replace(cards=(*draw.cards, card))
    if len(draw.cards) < len(draw.players):
        return game.with_draw(draw)
    strengths = [(game.deck.cards[each].rank, suit_strength(each)) for each in draw.cards]
    level = tuple(name for name, strength in zip(draw.players, strengths, strict=True) if strength == max(strengths))
    return game.draw_won(level[0]) if len(level) == 1 else begin_draw(game, draw.prize, level)
