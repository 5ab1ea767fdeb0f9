"""What each thing that a person posts or presses does to the game."""

from __future__ import annotations

from dataclasses import replace

from companion.engine import Action, Event, Game, IllegalAction
from companion.engine.actions import Bank, Call, Flip, Pass, Undo
from companion.engine.events import EventKind
from companion.engine.games.position import GAME_OVER
from companion.engine.messages import Message
from companion.engine.state import Limits
from companion.engine.validation import validate
from companion.table.game import corrections, dealing
from companion.table.game.assumptions import as_if_wagered
from companion.table.game.live_game import HOUSEKEEPING, LiveGame
from companion.table.game.pending import Options
from companion.table.inputs import sightings
from companion.table.inputs.commands import (
    Answer,
    Button,
    Command,
    Correct,
    Discard,
    Dismiss,
    Pause,
    Press,
    Resume,
    SetNextCall,
    SetOptions,
    WithLastWager,
)

WHILE_PAUSED = HOUSEKEEPING | {"finish", "undo"}


def act(live: LiveGame, command: Command, now: float) -> LiveGame:
    match command:
        case Press(button=button):
            return act(live, _pressed(live.game, button), now)
        case Undo():
            return corrections.undo(live)
        case Correct():
            return corrections.correct(live, command.correction, confirmed=command.confirm)
        case Action() | Answer() | WithLastWager():
            return dealing.deal_held(_play(live, command, now))
        case _:
            return dealing.deal_held(_manage(live, command, now))


def next_call_limits(live: LiveGame) -> Limits | None:
    """What can be lit now, if anything."""
    limits = None if live.pending.paused else as_if_wagered(live.game).legal().get("call")
    if not limits or not (limits["insure"] or limits["colours"]):
        return None
    return {"insure": limits["insure"], "colours": limits["colours"]}


def _pressed(game: Game, button: Button) -> Command:
    if button is Button.UNDO:
        return Undo()
    if button is Button.PASS:
        return Bank() if "bank" in game.legal() else Pass()
    return WithLastWager(Call("higher" if button is Button.HIGHER else "lower"))


def _play(live: LiveGame, command: Action | Answer | WithLastWager, now: float) -> LiveGame:
    if live.pending.paused and not (isinstance(command, Action) and command.do in WHILE_PAUSED):
        raise IllegalAction("paused", "The table is paused. Resume to play on.")
    match command:
        case Answer():
            return dealing.answer(live, command.card, command.held)
        case Flip(card=card):
            return dealing.enter_by_hand(live, card, now)
        case WithLastWager(action):
            return live.play(replace(dealing.move_by(live, action), assumes=frozenset({"wager"})))
        case _:
            return live.play(dealing.move_by(live, command))


def _manage(live: LiveGame, command: Command, now: float) -> LiveGame:
    match command:
        case Pause():
            return _pause(live)
        case Resume():
            return _resume(live, now)
        case Discard(held=card_id):
            return _discard(live, card_id)
        case Dismiss() if live.pending.heard_move:
            return live.with_pending(heard={})
        case Dismiss():
            if live.pending.notice is None:
                raise IllegalAction("nothing_to_dismiss", "There is no question to dismiss.")
            return live.with_pending(notice=None)
        case SetNextCall():
            return _light(live, command)
        case SetOptions(changes):
            return live.with_pending(heard={}, options=validate(Options, {**live.pending.options, **changes}))
    raise TypeError(f"{command!r} does not act on a game.")


def _pause(live: LiveGame) -> LiveGame:
    if live.game.over:
        raise IllegalAction(GAME_OVER)
    if live.pending.paused:
        raise IllegalAction("already_paused", "The table is already paused.")
    return live.with_pending(paused=True, heard={}).tell(Event(EventKind.PAUSE, Message("pause", "Paused.")))


def _resume(live: LiveGame, now: float) -> LiveGame:
    pending, game, seen = live.pending, live.game, live.pending.seen_while_paused
    if not pending.paused:
        raise IllegalAction("not_paused", "The table is not paused.")
    notice = "showing" if game.showing and not pending.held and not game.over else None
    live = live.with_pending(paused=False, seen_while_paused=None, notice=notice)
    live = live.tell(Event(EventKind.RESUME, Message("resume", "Play on.")))
    return sightings.lying(live, seen, now) if seen and not game.over else live


def _discard(live: LiveGame, card_id: str | None) -> LiveGame:
    chosen = [held.id for held in live.pending.held if card_id in (None, held.id)]
    if not chosen:
        raise IllegalAction("not_held", "No such card is held any more.")
    return live.with_pending(live.pending.discard(*chosen))


def _light(live: LiveGame, command: SetNextCall) -> LiveGame:
    limits = next_call_limits(live) or {"insure": False, "colours": []}
    if command.insure and not limits["insure"]:
        raise IllegalAction("cannot_insure", "The next call can't be insured now.")
    if command.colour and command.colour not in limits["colours"]:
        raise IllegalAction("cannot_call_colour", "No colour can be called now.")
    return live.with_pending(next_call=replace(live.pending.next_call, **command.model_dump(exclude_unset=True)))
