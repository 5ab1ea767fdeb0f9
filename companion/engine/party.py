"""The drinking game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from companion.engine.actions import COLOURS, Call, Finish, Flip, Give, Pass, Target
from companion.engine.card_game import RESHUFFLE, CardGame, may_flip
from companion.engine.cards import colour_of
from companion.engine.copying import replace
from companion.engine.deck import Deck, Metric
from companion.engine.drinking import DRINKING_MOVES, SEATS, Drinker, DrinkingGame
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.house_rules import HOUSE_RULES, TARGETS, Gift, House, Run
from companion.engine.odds import Verdict
from companion.engine.position import Mode, Move, Offer, always
from companion.engine.settings import Rules
from companion.engine.words import counted, listing

NO_GIFT = Gift()


@dataclass(frozen=True, kw_only=True)
class Party(CardGame[Drinker], DrinkingGame):
    house: House
    doubled: bool = False
    streak: int = 0
    target: int | None = None
    gift: Gift = NO_GIFT

    @property
    def run(self) -> Run:
        return Run(self.pile, self.doubled, self.streak, self.target)

    @property
    def begun(self) -> bool:
        return self.pile > 0

    @property
    def needs_target(self) -> bool:
        return self.house.terms.targets and self.target is None

    @property
    def waiting(self) -> tuple[str, str]:
        if any(self.gift):
            return "give", f"{self.up.name}: hand out {_gift_words(self.gift)}."
        action, prompt = super().waiting
        if action == "call" and self.needs_target:
            return "target", f"{self.up.name}: how many in a row?"
        return action, prompt

    def cost(self, call: Call, card: str) -> int:
        wrong_colour = int(call.colour is not None and call.colour != colour_of(card))
        if self.verdict(call, card) is Verdict.WRONG:
            return self.house.miss_cost(self.run, extra=wrong_colour)
        return wrong_colour

    def next_turn(self, run: Run) -> Self:
        return replace(self, seat=self.seat_after(self.seat), gift=NO_GIFT, **run._asdict())

    def turn_given_up(self) -> Self:
        return self.next_turn(Run(self.pile, self.doubled))

    def show_player(self, player: Drinker) -> dict[str, Any]:
        return {**super().show_player(player), "shots": player.shots, "streak": self.streak if player is self.up else 0}

    def show(self) -> dict[str, Any]:
        calls_to_pass = max(0, self.house.streak_to_pass(self.run) - self.streak)
        return {
            **super().show(),
            "doubled": self.doubled,
            "stake": self.house.miss_cost(self.run),
            "target": self.target,
            "to_give": self.gift._asdict(),
            "calls_to_pass": None if self.needs_target else calls_to_pass,
        }


def start(players: Sequence[str], rules: Rules, metrics: Sequence[Metric] | None) -> Party:
    house = House.agree(rules)
    deck = Deck.of_metrics(metrics) if metrics else Deck.standard(ace_high=house.terms.ace_high, copies=1)
    seated = tuple(map(Drinker, players))
    return Party(rules=rules, players=seated, shoe=deck.shuffled(), judge=house.terms.judge, house=house)


def _need_turn_opened(game: Party) -> None:
    game.need_showing()
    if any(game.gift):
        raise IllegalAction(f"{game.up.name} must first hand out {_gift_words(game.gift)}.")
    if game.needs_target:
        raise IllegalAction(f"{game.up.name} must first name a target, from {TARGETS[0]} to {TARGETS[-1]}.")


def may_call(game: Party) -> Offer:
    _need_turn_opened(game)
    game.need_cards()
    return {"calls": ["higher", "lower"], "colours": list(COLOURS) if game.house.terms.colours else [], "insure": False}


def call(game: Party, action: Call) -> Party:
    if action.call == "equal" or action.insure:
        raise IllegalAction("Equal and insurance belong to the casino games: call a plain higher or lower.")
    if action.colour and not game.house.terms.colours:
        raise IllegalAction("This game has no colour call: call a plain higher or lower.")
    words = f"{action.call} and {action.colour}" if action.colour else action.call
    return replace(game, call=action).tell(Event("call", f"{game.up.name} calls {words}.", game.up.name))


def flip(game: Party, action: Flip) -> Party:
    card, made = action.card, game.call
    game = game.take(card)
    if made is None:
        return game.lay_uncalled(card)
    verdict, cost, name = game.verdict(made, card), game.cost(made, card), game.up.name
    game = replace(game.charge(game.up, cost), showing=card, call=None)
    if verdict is Verdict.WRONG:
        event = Event("miss", f"{name} missed on {game.name_of(card)} and owes {cost}.", name, card, cost)
        return game.tell(event).next_turn(Run(pile=1))
    game = replace(game, pile=game.pile + 1)
    game = _right(game, card) if verdict is Verdict.RIGHT else _tie(game, card)
    if cost:
        return game.tell(Event("wrong_colour", f"{name} had the wrong colour and owes {cost}.", name, card, cost))
    if made.colour and verdict is Verdict.RIGHT and not game.doubled:
        return replace(game, doubled=True).tell(Event("doubled", "Right colour too: the pile counts double.", name))
    return game


def _right(game: Party, card: str) -> Party:
    game, name = replace(game, streak=game.streak + 1), game.up.name
    gift = game.house.reward(game.run)
    events = [Event("right", f"{name} was right on {game.name_of(card)}.", name, card, game.streak)]
    if gift.drinks:
        events.append(Event("earn", f"{name} has {gift.drinks} to hand out.", name, amount=gift.drinks))
    if gift.shots:
        events.append(
            Event("earn_shot", f"{name} has {counted(gift.shots, 'shot')} to hand out.", name, None, gift.shots)
        )
    return replace(game, gift=gift).tell(*events)


def _tie(game: Party, card: str) -> Party:
    game = replace(game, players=tuple(player.charged(1) if player.is_in else player for player in game.players))
    return game.tell(Event("tie", f"{game.name_of(card)} ties: everyone owes 1.", game.up.name, card, 1))


def may_pass(game: Party) -> Offer:
    _need_turn_opened(game)
    needed = game.house.streak_to_pass(game.run)
    if game.streak < needed:
        raise IllegalAction(f"{game.up.name} needs {counted(needed, 'right call')} to pass, and has {game.streak}.")
    return {}


def pass_pile(game: Party, _: Pass) -> Party:
    passed = game.next_turn(game.house.passed(game.run))
    text = f"{game.up.name} passes a pile of {passed.pile} to {passed.up.name}."
    return passed.tell(Event("pass", text, game.up.name, amount=passed.pile))


def may_target(game: Party) -> Offer:
    if not game.house.terms.targets:
        raise IllegalAction("This game is not played with call your count.")
    game.need_showing()
    if game.target is not None:
        raise IllegalAction(f"{game.up.name} has already named a target of {game.target} for this turn.")
    return {"min": TARGETS[0], "max": TARGETS[-1]}


def target(game: Party, action: Target) -> Party:
    if action.count not in TARGETS:
        raise IllegalAction(f"A target is a streak of {TARGETS[0]} to {TARGETS[-1]}.")
    event = Event("target", f"{game.up.name} goes for {action.count} in a row.", game.up.name, amount=action.count)
    return replace(game, target=action.count).tell(event)


def may_give(game: Party) -> Offer:
    if not any(game.gift):
        raise IllegalAction(f"{game.up.name} has nothing to hand out.")
    return {"to": [player.name for player in game.players_in if player is not game.up], **game.gift._asdict()}


def give(game: Party, action: Give) -> Party:
    giver, receiver, receivers = game.up.name, game.player(action.to), may_give(game)["to"]
    if receiver.name not in receivers:
        raise IllegalAction(f"{giver} can give only to {listing(receivers)}.")
    if not (0 <= action.drinks <= game.gift.drinks and 0 <= action.shots <= game.gift.shots):
        raise IllegalAction(f"{giver} has {_gift_words(game.gift)} to hand out.")
    text = f"{giver} gives {receiver.name} {_gift_words(Gift(action.drinks, action.shots))}."
    event = Event("give_shot" if action.shots else "give", text, receiver.name, amount=action.drinks or action.shots)
    game = game.charge(replace(receiver, shots=receiver.shots + action.shots), action.drinks)
    return replace(game, gift=Gift(game.gift.drinks - action.drinks, game.gift.shots - action.shots)).tell(event)


def finish(game: Party, _: Finish) -> Party:
    return replace(game, call=None, streak=0, target=None, gift=NO_GIFT).decided()


def _gift_words(gift: Gift) -> str:
    parts = [(gift.drinks, str(gift.drinks)), (gift.shots, counted(gift.shots, "shot"))]
    return " and ".join(words for count, words in parts if count)


PARTY = Mode(
    name="party",
    title="Party",
    help="Higher or lower? A miss takes the pile, and three right calls let you pass it on.",
    seats=SEATS,
    settings=tuple(rule.setting for rule in HOUSE_RULES),
    moves=(
        Move(Flip, may_flip, flip),
        Move(Call, may_call, call),
        Move(Pass, may_pass, pass_pile),
        Move(Target, may_target, target),
        Move(Give, may_give, give),
        RESHUFFLE,
        *DRINKING_MOVES,
        Move(Finish, always, finish),
    ),
    start=start,
)
