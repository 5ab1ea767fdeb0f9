"""Undo, and correcting the past."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from companion import engine
from companion.engine import Event, Game, IllegalAction
from companion.engine.actions import Flip, Guess, Secret
from companion.table.commands import Correct
from companion.table.dealing import asked_about, deal_held
from companion.table.errors import Misfit
from companion.table.sitting import Sitting
from companion.table.timeline import Entry, Move, Source, Step, Timeline

HOUSEKEEPING = frozenset({"drank", "settle", "join", "sit_out", "leave", "adjust"})
"""Actions that belong to no turn."""


def undo(sitting: Sitting) -> Sitting:
    before = sitting.timeline
    after = _reconciled(before, sitting.entering(Entry("undo")))
    taken = [] if before.corrected else before.flips_not_in(after.timeline)
    lifted = sitting.desk.notice == "undo"
    if not lifted:
        after = after.holding_again([step for step in taken if _lies_on_the_pile(sitting, step)])
    held = tuple(replace(held, offer="undone") if held.offer in (None, "lifted") else held for held in after.desk.held)
    still_counted = lifted and not taken and not before.corrected
    desk = replace(after.desk, held=held, notice="undo" if still_counted else None)
    return after.at(desk).telling(Event("undo", f"Took back {before.undo_label}."))


def correct(sitting: Sitting, correction: Correct) -> Sitting:
    replay = _replay(sitting, correction)
    if replay.misfits and not correction.confirm:
        raise Misfit(replay.misfits)
    after = sitting.entering(Entry("correct", correction.step - 1, tuple(replay.moves)))
    after = _reconciled(sitting.timeline, after).holding_again(replay.unplayed)
    verdict = after.game.events if replay.moves else ()
    after = after.at(replace(after.desk, notice=None)).telling(Event("correct", "The game was corrected."), *verdict)
    if not replay.unplayed:
        return deal_held(after)
    # Cards held again wait for the next input, so that one undo still takes the whole correction back.
    if after.game.flip_due and not asked_about(after):  # as for a draw, which they weren't dealt for
        return after.at(after.desk.with_held(replace(after.desk.held[0], offer="undone")))
    return after


def dry_run(sitting: Sitting, correction: Correct) -> dict[str, Any]:
    replay = _replay(sitting, correction)
    return {"misfits": replay.misfits, "state": engine.state(replay.game)}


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


@dataclass
class _Replay:
    game: Game
    moves: list[Move]
    misfits: list[dict[str, Any]]
    unplayed: list[Step]

    def add(self, move: Move) -> None:
        self.game = engine.apply(self.game, move.action)
        self.moves.append(move)

    def retry(self, step: Step) -> None:
        # Cards must keep their order, so nothing is played past one that is held again.
        why = "It came after a card that no longer fits."
        if not self.unplayed or step.move.action.do in HOUSEKEEPING:
            try:
                return self.add(step.move)
            except IllegalAction as refusal:
                why = str(refusal)
        if step.card:
            self.unplayed.append(step)
        if step.move.by is not Source.TABLE:
            self.misfits.append({"step": step.number, "label": step.game.label, "why": why, "held": bool(step.card)})
        return None


def _replay(sitting: Sitting, correction: Correct) -> _Replay:
    timeline, length = sitting.timeline, sitting.game.length
    if hides_a_secret(timeline):
        raise IllegalAction("A correction could give the secret number away. Use undo until it has been hit.")
    if correction.step + correction.remove > length + 1:
        raise IllegalAction(f"The log has only {length} steps.")
    later = list(takewhile(lambda step: step.number >= correction.step, timeline.backwards()))[::-1]
    replay = _Replay(later[0].before if later else sitting.game, [], [], [])
    # A flip put in the place of another is the same card under a new name, and keeps its picture.
    renamed = [step.move for step in later[: correction.remove] if step.card]
    for index, action in enumerate(correction.actions()):
        if isinstance(action, Flip) and renamed:
            replay.add(replace(renamed.pop(0), action=action))
        else:
            replay.add(Move(action, Source.HAND, f"{sitting.next_id}x{index}"))
    for step in later[correction.remove :]:
        replay.retry(step)
    return replay


def _reconciled(before: Timeline, sitting: Sitting) -> Sitting:
    """Lets go of held cards that count again, and teaches the names that changed."""
    names = {step.move.id: step.card for step in before.flips_not_in(sitting.timeline)}
    for step in sitting.timeline.flips_not_in(before):
        sitting = sitting.at(sitting.desk.without(step.move.id))
        if step.card and names.get(step.move.id, step.card) != step.card:
            sitting = sitting.teaching(step.move.id, step.card)
    return sitting


def _lies_on_the_pile(sitting: Sitting, step: Step) -> bool:
    """A card that was only typed may be a slip of the finger, unless others were laid on it."""
    trace = sitting.desk.trace(step.move.id)
    witnesses = trace.witnesses if trace else (step.move.by,)
    return witnesses != (Source.HAND,) or bool(sitting.desk.held)
