"""Undo, and correcting the past."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.engine import Action, Game, IllegalAction
from companion.engine.actions import Call, Drank, Flip, Guess, Settle, Swap
from companion.engine.game import undo_event
from companion.engine.messages import Message
from companion.table.errors import Misfit, MisfitJson
from companion.table.game.dealing import as_a_correction, deal_held
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import UNLIT, Assumption, Entry, Move, NextCall, Origin, flips_not_in, move_of
from companion.table.game.pending import Pending, Why


@dataclass(frozen=True)
class Correction:
    """Takes out `remove` actions from this step of the log on, and puts in `insert`."""

    step: int
    remove: int
    insert: tuple[Action, ...]


def undo(live: LiveGame) -> LiveGame:
    before = live.game
    after = _reconciled(before, live.enter(Entry("undo")))
    taken = [] if before.corrected else flips_not_in(before, after.game)
    lifted = live.pending.notice == "undo"
    if not lifted:
        after = after.hold_again([move for move in taken if _lies_on_the_pile(live, move)])
    standing = {move_of(step).id for step in after.game.backwards()} if after.pending.recorded else set()
    return after.tell(undo_event(before)).with_pending(
        held=tuple(
            replace(held, confirm=Why.UNDONE) if held.confirm in (None, Why.LIFTED) else held
            for held in after.pending.held
        ),
        notice="undo" if lifted and not taken and not before.corrected else None,
        recorded=tuple(move for move in after.pending.recorded if move.id not in standing),
        next_call=taken[0].next_call if taken else _still_lit(live, after),
    )


def correct(live: LiveGame, correction: Correction, *, confirmed: bool) -> LiveGame:
    replayed, misfits = replay(live, correction)
    if misfits and not confirmed:
        raise Misfit(misfits)
    moves = tuple(move for entry in replayed.entries for move in entry.moves)
    after = _reconciled(live.game, live.enter(Entry("correct", replayed.game.length - len(moves), moves)))
    waiting = replayed.pending
    after = after.with_pending(
        held=waiting.held + after.pending.held,
        recorded=waiting.recorded + after.pending.recorded,
        notice=None,
        next_call=waiting.next_call if waiting.held else _still_lit(live, after),
    )
    # Cards held again wait for the next input, so that one undo still takes the whole correction back.
    return as_a_correction(live, after if waiting.held else deal_held(after))


def replay(live: LiveGame, correction: Correction) -> tuple[LiveGame, list[MisfitJson]]:
    """Enters the game again from the correction on, as far as it goes without a question."""
    game = live.game
    if game.position.has_secret:  # even once the game is over, since undo can bring it back into play
        raise IllegalAction(
            "correct_secret", "A correction could give the secret number away. Use undo until it has been hit."
        )
    if correction.step + correction.remove > game.length + 1:
        raise IllegalAction("no_such_step", "The log has only {steps} steps.", steps=game.length)
    # What was assumed for the action at this step goes back with it.
    later = list(
        takewhile(lambda step: step.length >= correction.step or move_of(step).by is Origin.TABLE, game.backwards())
    )[::-1]
    removed = {move_of(step).id for step in later if 0 <= step.length - correction.step < correction.remove}
    recorded = _as_recorded(later, removed)
    replayed = LiveGame(game.at(game.length - len(later)), Pending(recent=live.pending.recent), live.seq)
    for move in _inserted(live, correction, recorded, removed):
        replayed = replayed.play(move)
    kept = tuple(move for move in recorded if move.id not in removed)
    replayed = deal_held(replayed.with_pending(recorded=kept).hold_again([move for move in kept if move.card]))
    steps = {move_of(step).id: step for step in later}
    return replayed, [_misfit(steps[move.id], why) for move, why in (*replayed.left_out, *_stopped_at(replayed))]


def _as_recorded(steps: list[Game], removed: set[str]) -> list[Move]:
    """What people did, and how much they drank, without what the table assumed."""
    moves: list[Move] = []
    assumed: set[Assumption] = set()
    settling_removed = False
    for step in steps:
        move = move_of(step)
        if move.by is not Origin.TABLE:
            assumes = move.assumes | assumed | _wager_for(move.action)
            moves.append(
                replace(move, action=_with_drinks(step), assumes=assumes - {"settle"} if settling_removed else assumes)
            )
            assumed, settling_removed = set(), False
        elif isinstance(move.action, Call | Settle):
            assumed.add("call" if isinstance(move.action, Call) else "settle")
            settling_removed = isinstance(move.action, Settle) and move.id in removed
    return moves


def _wager_for(action: Action) -> frozenset[Assumption]:
    """A correction may end the hand that a call was made in."""
    return frozenset({"wager"}) if isinstance(action, Call | Swap) else frozenset()


def _with_drinks(step: Game) -> Action:
    action, event = move_of(step).action, step.events[0]
    if isinstance(action, Drank):
        return Drank(event.player or action.player, event.amount)
    return Settle(action.drunk or step.before.debts) if isinstance(action, Settle) else action


def _inserted(live: LiveGame, correction: Correction, recorded: list[Move], removed: set[str]) -> Iterator[Move]:
    # A flip put in the place of another is the same card under a new name, and keeps its picture.
    renamed = [move for move in recorded if move.card and move.id in removed]
    turns = (move.assumes for move in recorded if isinstance(move.action, Flip | Guess))
    assumed_then = next(turns, live.pending.assumptions)
    for index, action in enumerate(correction.insert):
        if isinstance(action, Flip) and renamed:
            yield replace(renamed.pop(0), action=action)
        else:
            assumes = assumed_then if isinstance(action, Flip | Guess) else _wager_for(action)
            yield Move(action, Origin.HAND, f"{live.next_id}x{index}", assumes)


def _stopped_at(replayed: LiveGame) -> list[tuple[Move, Message]]:
    """The card that the replay stopped at, or all that is left once the game is over."""
    recorded = replayed.pending.recorded
    if replayed.game.over:
        return [(move, Message("over_by_then", "The game is over by then.")) for move in recorded]
    first = next((move for move in recorded if move.card), None)
    if first is None or first.card is None:
        return []
    if replayed.game.cards_left and not replayed.game.copies_left(first.card):
        return [(first, Message("out_by_then", "That card has already come out by then."))]
    return [(first, Message("no_card_due", "No card is due yet. {prompt}", prompt=replayed.game.prompt))]


def _misfit(step: Game, why: Message) -> MisfitJson:
    held = bool(move_of(step).card)
    return {"step": step.length, **step.label.as_label(), "why": str(why), "why_message": why.to_json(), "held": held}


def _still_lit(before: LiveGame, after: LiveGame) -> NextCall:
    same_turn = (before.game.turn, before.game.showing) == (after.game.turn, after.game.showing)
    return before.pending.next_call if same_turn else UNLIT


def _reconciled(before: Game, live: LiveGame) -> LiveGame:
    """Lets go of held cards that count again, and notes the names that changed."""
    names = {move.id: move.card for move in flips_not_in(before, live.game)}
    for move in flips_not_in(live.game, before):
        live = live.with_pending(live.pending.without(move.id))
        if move.card and names.get(move.id, move.card) != move.card:
            live = live.name_card(move.id, move.card)
    return live


def _lies_on_the_pile(live: LiveGame, move: Move) -> bool:
    """A card that was only typed may be a slip of the finger, unless others were laid on it."""
    recent = live.pending.recent_card(move.id)
    reported_by = recent.reported_by if recent else (move.by,)
    return reported_by not in ((Origin.HAND,), (Origin.SCREEN,)) or bool(live.pending.held)
