"""What each thing that a person posts or presses does to the game."""

from __future__ import annotations

from dataclasses import replace

from companion.engine import Action, Event, Game, IllegalAction
from companion.engine.actions import Bank, Call, Flip, Pass, Undo
from companion.table import arrivals, dealing, mistakes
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
    SetOptions,
)
from companion.table.desk import Notice
from companion.table.sitting import Sitting

WHILE_PAUSED = mistakes.HOUSEKEEPING | {"finish", "undo"}


def act(sitting: Sitting, command: Command, now: float) -> Sitting:
    match command:
        case Press(button=button):
            return act(sitting, pressing(sitting.game, button), now)
        case Undo():
            return mistakes.undo(sitting)
        case Correct():
            return mistakes.correct(sitting, command)
        case Action() | Answer() | Rewager():
            return dealing.deal_held(_play(sitting, command, now))
        case _:
            return dealing.deal_held(_keep_house(sitting, command, now))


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
            return dealing.repeat_wager(sitting).playing(action)
        case _:
            return sitting.playing(command)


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
    return sitting.at(sitting.desk.without(*chosen))
