"""What every card game has in common: a deck, a pile, a call and then a flip."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Self

from companion.engine.actions import Call, Reshuffle
from companion.engine.cards import card_name
from companion.engine.copying import replace
from companion.engine.deck import Deck, Shoe
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.odds import CALLS, Judge, Verdict
from companion.engine.position import Hold, Move, Offer, P, Position, always

WHILE_A_FLIP_IS_DUE = ("flip", "drank", "settle", "finish")


@dataclass(frozen=True, kw_only=True)
class CardGame(Position[P]):
    shoe: Shoe
    judge: Judge
    showing: str | None = None
    pile: int = 0
    call: Call | None = None

    @abstractmethod
    def cost(self, call: Call, card: str) -> int:
        """What this call would cost the player who is up, if this card came."""

    @property
    def deck(self) -> Deck:
        return self.shoe.deck

    @property
    def flip_for(self) -> str | None:
        if self.over:
            return None
        if self.showing is None:
            return "replace" if self.pile else "start"
        return "call" if self.call else None

    @property
    def waiting(self) -> tuple[str, str]:
        if not self.shoe.size:
            return "reshuffle", "The deck is empty: reshuffle or finish."
        if self.call:
            return "flip", f"{self.up.name} called {self.call.call}: flip a card."
        if self.showing is None:
            return "flip", "Flip a card to go on from." if self.pile else "Flip the starting card."
        return "call", f"{self.up.name}: higher or lower?"

    @property
    def hold(self) -> Hold | None:
        if self.call:
            return Hold(WHILE_A_FLIP_IS_DUE, f"{self.up.name}'s call of {self.call.call} is waiting for its card.")
        return super().hold

    @property
    def rank_showing(self) -> int:
        return self.deck.cards[self.need_showing()].rank

    @property
    def odds(self) -> dict[str, float] | None:
        if self.showing is None or not self.shoe.size:
            return None
        return {call: self.judge.chance(call, self.rank_showing, self.shoe.per_rank) for call in CALLS}

    @property
    def safe_call(self) -> str | None:
        if self.showing is None or not self.shoe.size:
            return None
        return self.judge.safe_call(self.rank_showing, self.shoe.per_rank)

    @property
    def obvious_call(self) -> str | None:
        if self.showing is None:
            return None
        # On a free Ace both calls are right, and people still shout the one that its rank suggests.
        judge = Judge() if self.rank_showing == self.judge.free_rank else self.judge
        return judge.safe_call(self.rank_showing, self.deck.per_rank)

    def name_of(self, card: str) -> str:
        return self.deck.cards[card].name

    def verdict(self, call: Call, card: str) -> Verdict:
        return self.judge.verdict(call.call, self.rank_showing, self.deck.cards[card].rank)

    def need_showing(self) -> str:
        if self.showing is None:
            raise IllegalAction("A card must be showing first.")
        return self.showing

    def need_cards(self) -> None:
        if not self.shoe.size:
            raise IllegalAction("The deck is empty.")

    def take(self, card: str) -> Self:
        """Takes a card out of the deck, if it can be there."""
        if card not in self.deck.cards:
            kind = "playing cards" if self.deck.rank_names else f"the cards M1 to M{len(self.deck.cards)}"
            raise IllegalAction(f"{card_name(card)} is not in this deck, which has {kind}.")
        if not self.shoe.copies_of(card):
            times = "" if self.deck.copies == 1 else " twice"
            raise IllegalAction(
                f"{self.name_of(card)} has already come out{times}: flip one that is still in the deck."
            )
        return replace(self, shoe=self.shoe.without(card))

    def lay_uncalled(self, card: str) -> Self:
        """Lays the starting card, or the one that follows a full reshuffle."""
        if self.pile:
            event = Event("replace", f"Play goes on from {self.name_of(card)}.", card=card)
        else:
            event = Event("start", f"{self.name_of(card)} starts the pile.", card=card)
        return replace(self.tell(event), showing=card, pile=self.pile or 1)

    def show(self) -> dict[str, Any]:
        call = self.call
        return {
            "showing": self.showing,
            "cards_left": self.shoe.size,
            "pile": self.pile,
            "call": {"call": call.call, "colour": call.colour, "insure": call.insure} if call else None,
            "flip_for": self.flip_for,
            "odds": self.odds,
            "safe_call": self.safe_call,
            "obvious_call": self.obvious_call,
            "ranks_left": self._ranks_left(),
            "gone": self.shoe.codes(left=False),
            **super().show(),
        }

    def _ranks_left(self) -> list[dict[str, Any]] | None:
        if self.deck.rank_names is None:
            return None
        rows = zip(self.deck.rank_names, self.shoe.per_rank, self.deck.per_rank, strict=True)
        return [{"rank": rank, "left": left, "of": fresh} for rank, left, fresh in rows]


def may_flip(game: CardGame[Any]) -> Offer:
    game.need_cards()
    if game.flip_for is None:
        raise IllegalAction(f"No card is due yet. {game.waiting[1]}")
    return {"cards": game.shoe.codes(left=True)}


def reshuffle(game: CardGame[Any], action: Reshuffle) -> CardGame[Any]:
    shoe = game.deck.shuffled()
    if action.full or game.showing is None:
        return replace(game, shoe=shoe, showing=None).tell(Event("reshuffle", "Every card is shuffled back in."))
    event = Event("reshuffle", f"Every card but {game.name_of(game.showing)} is shuffled back in.")
    return replace(game, shoe=shoe.without(game.showing)).tell(event)


RESHUFFLE = Move(Reshuffle, always, reshuffle)
