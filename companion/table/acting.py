"""What each thing that a person posts or presses does to the game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from companion.engine import Action, Event, Game, IllegalAction
from companion.engine.actions import Bank, Call, Flip, Pass, Undo
from companion.table import arrivals, dealing, mistakes
from companion.table.assuming import as_if_wagered
from companion.table.commands import (
    Answer,
    Button,
    Command,
    Correct,
    Discard,
    Dismiss,
    Pause,
    Press,
    Resume,
    Rewager,
    SetNextCall,
    SetOptions,
)
from companion.table.desk import Notice
from companion.table.sitting import HOUSEKEEPING, Sitting

WHILE_PAUSED = HOUSEKEEPING | {"finish", "undo"}


def act(sitting: Sitting, command: Command, now: float) -> Sitting:
    match command:
        case Press(button=button):
            return act(sitting, pressing(sitting.game, button), now)
        case Undo():
            return mistakes.undo(sitting)
        case Correct():
            return mistakes.correct(sitting, command)
        case Action() | Answer() | Rewager():
            after = _play(sitting, command, now)
        case _:
            after = _keep_house(sitting, command, now)
    return dealing.deal_held(after)


def pressing(game: Game, button: Button) -> Command:
    if button is Button.UNDO:
        return Undo()
    if button is Button.PASS:
        return Bank() if "bank" in game.legal() else Pass()
    return Rewager(Call(button.value))


def _play(sitting: Sitting, command: Action | Answer | Rewager, now: float) -> Sitting:
    if sitting.desk.paused and not (isinstance(command, Action) and command.do in WHILE_PAUSED):
        raise IllegalAction("The table is paused. Resume to play on.")
    match command:
        case Answer(card, held):
            return dealing.answer(sitting, card, held)
        case Flip(card=card):
            return dealing.enter_by_hand(sitting, card, now)
        case Rewager(action):
            return sitting.playing(replace(dealing.move_by(sitting, action), assumes=frozenset({"wager"})))
        case _:
            return sitting.playing(dealing.move_by(sitting, command))


def _keep_house(sitting: Sitting, command: Command, now: float) -> Sitting:
    desk = sitting.desk
    match command:
        case Pause():
            return _pause(sitting)
        case Resume():
            return _resume(sitting, now)
        case Discard(held=card_id):
            return _discard(sitting, card_id)
        case Dismiss():
            if desk.notice is None:
                raise IllegalAction("There is no question to dismiss.")
            return sitting.at(replace(desk, notice=None))
        case SetNextCall():
            return _light(sitting, command)
        case SetOptions(changes):
            return sitting.at(replace(desk, options=desk.options.model_copy(update=changes)))
    raise TypeError(f"{command!r} does not act on a game.")


def _pause(sitting: Sitting) -> Sitting:
    if sitting.desk.paused or sitting.game.over:
        raise IllegalAction("The game is over." if sitting.game.over else "The table is already paused.")
    return sitting.at(replace(sitting.desk, paused=True)).telling(Event("pause", "Paused."))


def _resume(sitting: Sitting, now: float) -> Sitting:
    desk, game = sitting.desk, sitting.game
    if not desk.paused:
        raise IllegalAction("The table is not paused.")
    notice: Notice | None = "showing" if game.showing and not desk.held and not game.over else None
    resumed = sitting.at(replace(desk, paused=False, glimpse=None, notice=notice)).telling(Event("resume", "Play on."))
    return arrivals.lying(resumed, desk.glimpse, now) if desk.glimpse and not game.over else resumed


def _discard(sitting: Sitting, card_id: str | None) -> Sitting:
    chosen = [held.id for held in sitting.desk.held if card_id in (None, held.id)]
    if not chosen:
        raise IllegalAction("That card is not held any more." if card_id else "No card is held.")
    return sitting.at(sitting.desk.discarding(*chosen))


def next_call_limits(sitting: Sitting) -> dict[str, Any] | None:
    """What can be lit now, if anything."""
    limits = None if sitting.desk.paused else as_if_wagered(sitting.game).legal().get("call")
    if not limits or not (limits["insure"] or limits["colours"]):
        return None
    return {"insure": limits["insure"], "colours": limits["colours"]}


def _light(sitting: Sitting, command: SetNextCall) -> Sitting:
    limits = next_call_limits(sitting) or {"insure": False, "colours": []}
    if command.insure and not limits["insure"]:
        raise IllegalAction("The next call can't be insured now.")
    if command.colour and command.colour not in limits["colours"]:
        raise IllegalAction("No colour can be called now.")
    lit = replace(sitting.desk.next_call, **command.model_dump(exclude_unset=True))
    return sitting.at(replace(sitting.desk, next_call=lit))
