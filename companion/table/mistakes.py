"""Undo, and correcting the past."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from companion import engine
from companion.engine import Event, Game, IllegalAction
from companion.engine.actions import Call, Drank, Flip, Guess, Secret, Settle, Swap
from companion.table.commands import Correct
from companion.table.dealing import as_a_correction, deal_held
from companion.table.desk import Desk
from companion.table.errors import Misfit
from companion.table.sitting import Sitting
from companion.table.timeline import UNLIT, Entry, Move, NextCall, Source, Step, Timeline


def undo(sitting: Sitting) -> Sitting:
    before = sitting.timeline
    after = _reconciled(before, sitting.entering(Entry("undo")))
    taken = [] if before.corrected else [step.move for step in before.flips_not_in(after.timeline)]
    lifted = sitting.desk.notice == "undo"
    if not lifted:
        after = after.holding_again([move for move in taken if _lies_on_the_pile(sitting, move)])
    held = tuple(replace(held, offer="undone") if held.offer in (None, "lifted") else held for held in after.desk.held)
    still_counted = lifted and not taken and not before.corrected
    standing = {step.move.id for step in after.timeline.backwards()} if after.desk.recorded else set()
    desk = replace(
        after.desk,
        held=held,
        notice="undo" if still_counted else None,
        recorded=tuple(move for move in after.desk.recorded if move.id not in standing),
        next_call=taken[0].next_call if taken else _still_lit(sitting, after),
    )
    return after.at(desk).telling(Event("undo", f"Took back {before.undo_label}."))


def correct(sitting: Sitting, correction: Correct) -> Sitting:
    keep, replayed, misfits = _replay(sitting, correction)
    if misfits and not correction.confirm:
        raise Misfit(misfits)
    moves = tuple(move for entry in replayed.entries for move in entry.moves)
    after = _reconciled(sitting.timeline, sitting.entering(Entry("correct", keep, moves)))
    waiting = replayed.desk
    desk = replace(
        after.desk,
        held=waiting.held + after.desk.held,
        recorded=waiting.recorded + after.desk.recorded,
        notice=None,
        next_call=waiting.next_call if waiting.held else _still_lit(sitting, after),
    )
    # Cards held again wait for the next input, so that one undo still takes the whole correction back.
    after = after.at(desk) if waiting.held else deal_held(after.at(desk))
    return as_a_correction(sitting, after)


def dry_run(sitting: Sitting, correction: Correct) -> dict[str, Any]:
    _, replayed, misfits = _replay(sitting, correction)
    return {"misfits": misfits, "state": engine.state(replayed.game)}


def hides_a_secret(timeline: Timeline) -> bool:
    """Whether the latest secret was never hit. Undo can bring it back into play even once the game is over."""
    if timeline.game.cards:
        return False
    for step in timeline.backwards():
        if isinstance(step.move.action, Guess) and any(event.kind == "hit" for event in step.game.events):
            return False
        if isinstance(step.move.action, Secret):
            return True
    return False


def _replay(sitting: Sitting, correction: Correct) -> tuple[int, Sitting, list[dict[str, Any]]]:
    """Enters the game again from the correction on. Gives the steps kept, the game so far, and the misfits."""
    timeline, length = sitting.timeline, sitting.game.length
    if hides_a_secret(timeline):
        raise IllegalAction("A correction could give the secret number away. Use undo until it has been hit.")
    if correction.step + correction.remove > length + 1:
        raise IllegalAction(f"The log has only {length} steps.")
    # What was assumed for the action at this step goes back with it.
    later = list(
        takewhile(lambda step: step.number >= correction.step or step.move.by is Source.TABLE, timeline.backwards())
    )[::-1]
    keep = length - len(later)
    removed = {step.move.id for step in later if 0 <= step.number - correction.step < correction.remove}
    recorded = _as_recorded(later, removed)
    replayed = Sitting(Timeline(timeline.opening, timeline.step(keep)), Desk(trail=sitting.desk.trail), sitting.seq)
    for move in _inserted(sitting, correction, recorded, removed):
        replayed = replayed.playing(move)
    kept = tuple(move for move in recorded if move.id not in removed)
    replayed = replayed.at(replace(replayed.desk, recorded=kept)).holding_again([move for move in kept if move.card])
    replayed = deal_held(replayed)
    steps = {step.move.id: step for step in later}
    misfits = [
        {"step": steps[move.id].number, "label": steps[move.id].game.label, "why": why, "held": bool(move.card)}
        for move, why in (*replayed.left_out, *_blocked(replayed))
    ]
    return keep, replayed, misfits


def _as_recorded(steps: list[Step], removed: set[str]) -> list[Move]:
    """What people did, and how much they drank, without what the table assumed."""
    moves: list[Move] = []
    assumed: dict[Any, bool] = {}
    for step in steps:
        move, action = step.move, step.move.action
        if move.by is Source.TABLE:
            assumed[action.do] = move.id not in removed or action.do != "settle"
            continue
        if isinstance(action, Call | Swap):
            assumed["wager"] = True
        elif isinstance(action, Drank):
            name = step.before.position.player(action.player).name
            action = Drank(name, step.game.events[0].amount)
        elif isinstance(action, Settle) and not action.drunk:
            action = Settle(_debts(step.before))
        allowed = dict.fromkeys(move.assumes, True) | assumed
        assumes = frozenset(name for name, on in allowed.items() if on and (name != "wager" or not move.card))
        moves.append(replace(move, action=action, assumes=assumes))
        assumed = {}
    return moves


def _debts(game: Game) -> dict[str, int]:
    return {player.name: player.owed for player in game.position.players if player.owed}


def _inserted(sitting: Sitting, correction: Correct, recorded: list[Move], removed: set[str]) -> Iterator[Move]:
    # A flip put in the place of another is the same card under a new name, and keeps its picture.
    renamed = [move for move in recorded if move.card and move.id in removed]
    turns = (move.assumes for move in recorded if isinstance(move.action, Flip | Guess))
    assumed_then = next(turns, sitting.desk.options.assumptions)
    for index, action in enumerate(correction.actions()):
        move = Move(action, Source.HAND, f"{sitting.next_id}x{index}")
        if isinstance(action, Flip) and renamed:
            yield replace(renamed.pop(0), action=action)
        elif isinstance(action, Flip | Guess):
            yield replace(move, assumes=assumed_then)
        else:
            yield replace(move, assumes=frozenset({"wager"})) if isinstance(action, Call | Swap) else move


def _blocked(replayed: Sitting) -> list[tuple[Move, str]]:
    """The card that the replay stopped at, or all that is left once the game is over."""
    game, recorded = replayed.game, replayed.desk.recorded
    if game.over:
        return [(move, "The game is over by then.") for move in recorded]
    first = next((move for move in recorded if move.card), None)
    if first is None or first.card is None:
        return []
    if game.cards_left and not game.copies_left(first.card):
        return [(first, f"{game.card_name(first.card)} has already come out.")]
    return [(first, f"No card is due yet. {game.position.waiting[1]}")]


def _still_lit(before: Sitting, after: Sitting) -> NextCall:
    same_turn = (before.game.turn, before.game.showing) == (after.game.turn, after.game.showing)
    return before.desk.next_call if same_turn else UNLIT


def _reconciled(before: Timeline, sitting: Sitting) -> Sitting:
    """Lets go of held cards that count again, and teaches the names that changed."""
    names = {step.move.id: step.card for step in before.flips_not_in(sitting.timeline)}
    for step in sitting.timeline.flips_not_in(before):
        sitting = sitting.at(sitting.desk.without(step.move.id))
        if step.card and names.get(step.move.id, step.card) != step.card:
            sitting = sitting.teaching(step.move.id, step.card)
    return sitting


def _lies_on_the_pile(sitting: Sitting, move: Move) -> bool:
    """A card that was only typed may be a slip of the finger, unless others were laid on it."""
    trace = sitting.desk.trace(move.id)
    witnesses = trace.witnesses if trace else (move.by,)
    return witnesses != (Source.HAND,) or bool(sitting.desk.held)
