"""A game with its past: starting one, acting in it, undoing, and reading its state."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from companion.engine.actions import Action, Flip, Settle, Undo
from companion.engine.card_game import CardGame
from companion.engine.cards import card_name
from companion.engine.errors import IllegalAction
from companion.engine.events import Event
from companion.engine.messages import Message
from companion.engine.numbers import Numbers
from companion.engine.position import Move, Offer, Position
from companion.engine.setup import MODES, Setup
from companion.engine.words import listing


@dataclass(frozen=True, slots=True)
class Game:
    """One moment of a game, which never changes. It links to the moment before, so undo costs nothing."""

    setup: Setup
    position: Position[Any]
    action: Action | None = None
    """The latest action that has not been undone."""
    length: int = 0
    """How many actions have not been undone."""
    previous: Game | None = field(default=None, compare=False, repr=False)
    undone: Event | None = field(default=None, compare=False)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the `apply` that made this."""
        return (self.undone,) if self.undone else self.position.events

    @property
    def label(self) -> str:
        """A short name for `action`, such as "Ben's 9♠"."""
        if self.action is None or self.previous is None:
            return "the start"
        before = self.previous.position
        if isinstance(self.action, Flip) and isinstance(before, CardGame):
            card = self.card_name(self.action.card)
            if before.flip_for in ("start", "replace"):
                return f"the opening {card}"
            return self.action.noun.format(up=before.up.name, card=card)
        return self.action.noun.format(up=before.up.name, **self.action.to_public_json())

    def steps(self) -> list[Game]:
        """The game after each action that stands, oldest first."""
        steps, game = [], _settled(self)
        while game.previous is not None:
            steps.append(game)
            game = game.previous
        return steps[::-1]

    def legal(self) -> dict[str, Offer]:
        """The actions that would be accepted now, and the values that their fields may take."""
        offers = {}
        for move in MODES[self.setup.mode].moves:
            with suppress(IllegalAction):
                offers[move.action.do] = _offer(self.position, move)
        if self.previous is not None:
            offers[Undo.do] = {"label": self.label}
        return offers

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def winners(self) -> tuple[str, ...]:
        return self.position.winners

    @property
    def turn(self) -> str | None:
        return None if self.over else str(self.position.up.name)

    @property
    def waiting(self) -> str | None:
        """The action that play waits for."""
        return None if self.over else self.position.waiting[0]

    @property
    def flip_due(self) -> bool:
        return "flip" in self.legal()

    @property
    def repeat_wager(self) -> int | None:
        """What the player who is up would wager again; None unless they can wager."""
        return self.legal().get("wager", {}).get("repeat")

    @property
    def secret_in_play(self) -> bool:
        return isinstance(self.position, Numbers) and self.position.secret is not None and not self.over

    @property
    def showing(self) -> str | None:
        return self.position.showing if isinstance(self.position, CardGame) else None

    @property
    def obvious_call(self) -> str | None:
        """The safe call on a fresh deck; None on its middle card."""
        return self.position.obvious_call if isinstance(self.position, CardGame) else None

    @property
    def cards(self) -> tuple[str, ...]:
        """The code of every card in this game's deck."""
        return tuple(self.position.deck.cards) if isinstance(self.position, CardGame) else ()

    @property
    def cards_left(self) -> int:
        return self.position.shoe.size if isinstance(self.position, CardGame) else 0

    def copies_left(self, card: str) -> int:
        return self.position.shoe.copies_of(card) if isinstance(self.position, CardGame) else 0

    def card_name(self, card: str) -> str:
        if isinstance(self.position, CardGame) and card in self.position.deck.cards:
            return self.position.name_of(card)
        return card_name(card)


def start(setup: Setup) -> Game:
    """The game before its first action."""
    return Game(setup, MODES[setup.mode].start(setup.players, setup.rules, setup.deck))


def apply(game: Game, action: Action) -> Game:
    """The game after an action, with what happened in its `events`. Raises `IllegalAction`."""
    try:
        if isinstance(action, Undo):
            return _undo(game)
        move = _move_for(game, action)
        # A record of what was drunk stands even where a correction has left nothing owed.
        if not (isinstance(action, Settle) and action.drunk):
            _offer(game.position, move)
        position = move.play(replace(game.position, events=()), action)
    except IllegalAction as refusal:
        possible = listing(do.replace("_", " ") for do in game.legal())
        raise IllegalAction(f"{refusal} Possible now: {possible}.") from None
    return Game(game.setup, position, action, game.length + 1, _settled(game))


def state(game: Game) -> dict[str, Any]:
    """Everything that a screen may show, as JSON. docs/reference/state.md lists the fields."""
    position = game.position
    shown = {
        "mode": game.setup.mode,
        "over": game.over,
        "turn": game.turn,
        "winners": list(game.winners),
        "losers": list(position.losers),
        "waiting": game.waiting,
        "prompt": _result(game) if game.over else position.waiting[1],
        "players": [
            {"name": each.name, **position.show_player(each), "status": each.status} for each in position.players
        ],
        **position.show(),
        "rules": dict(position.rules),
        "legal": game.legal(),
    }
    if isinstance(position, CardGame):
        shown["deck"] = _show_deck(game.setup)
    return shown


def _move_for(game: Game, action: Action) -> Move:
    for move in MODES[game.setup.mode].moves:
        if isinstance(action, move.action):
            return move
    raise IllegalAction(f"The {game.setup.mode} game has no {action.do.replace('_', ' ')}.")


def _offer(position: Position[Any], move: Move) -> Offer:
    hold = position.hold
    if hold and move.action.do not in hold.allowed:
        raise IllegalAction(hold.reason)
    return move.offer(position)


def _undo(game: Game) -> Game:
    if game.previous is None:
        raise IllegalAction("There is nothing to undo.")
    return replace(game.previous, undone=Event("undo", f"Undid {game.label}."))


def _settled(game: Game) -> Game:
    """The same moment with its own events, and not those of the undo that came back to it."""
    return replace(game, undone=None) if game.undone else game


def _result(game: Game) -> str:
    if not game.winners:
        return "The house wins."
    return f"{listing(game.winners, 'and')} {'wins' if len(game.winners) == 1 else 'share the win'}."


def _show_deck(setup: Setup) -> dict[str, Any] | None:
    if not setup.deck:
        return None
    cards = [{"card": f"M{number}", "name": name, "value": value} for number, (name, value) in enumerate(setup.deck, 1)]
    return {"title": setup.title, "unit": setup.unit, "cards": cards}


def differences(before: Game, after: Game) -> list[Message]:
    """What a correction has changed: each player's figure, who is up, and who won."""
    pairs = ((player, before.position.find(player.name)) for player in after.position.players)
    told = [change for player, was in pairs if was and (change := after.position.changed(player, was))]
    if after.over and (after.winners, after.over) != (before.winners, before.over):
        return [*told, Message("result", "{result}", result=_result(after))]
    if after.turn != before.turn:
        return [*told, Message("now_up", "{player} is up.", player=after.turn)]
    return told
