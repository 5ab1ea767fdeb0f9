"""A sitting as the JSON that screens are given."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from companion.engine.actions import Call, Flip, Guess, Swap
from companion.table.acting import WHILE_PAUSED, next_call_limits
from companion.table.assuming import as_if_wagered
from companion.table.dealing import asked_about, assumed_call
from companion.table.mistakes import hides_a_secret
from companion.table.questions import choice, question
from companion.table.sitting import Sitting
from companion.table.timeline import Step, Timeline

Json = dict[str, Any]

LOG_LINES = 5


def view(sitting: Sitting, rules_state: Json) -> Json:
    """What the table adds to the rules' state, or changes in it."""
    desk = sitting.desk
    legal = _legal(sitting, rules_state["legal"])
    verdict = next((step for step in sitting.timeline.backwards() if isinstance(step.move.action, Flip | Guess)), None)
    options = desk.options.model_dump(mode="json")
    setup = replace(sitting.game.setup, deck=None, title=None, unit=None).to_json()

    def line(step: Step) -> Json:
        return _log_line(step, sitting.is_pictured(step.move))

    return {
        "table": options,
        "last_setup": setup | {"table": options},
        "paused": desk.paused,
        "turn_seq": desk.turn_seq,
        "next_call": asdict(desk.next_call),
        "legal": legal,
        "buttons": _buttons(legal),
        "assumed_call": assumed_call(sitting),
        "held": [
            {"id": held.id, "card": held.card, "picture": held.id if held.pictured else None} for held in desk.held
        ],
        "question": question(sitting),
        "verdict": line(verdict) | {"id": verdict.move.id} if verdict else None,
        "fixes": _fixes(verdict, sitting.seq) if verdict else [],
        "log": [line(step) for step in islice(sitting.timeline.backwards(), LOG_LINES)][::-1],
    }


def log(timeline: Timeline, pictured: Container[str]) -> list[Json]:
    return [_log_line(step, step.move.id in pictured) for step in timeline.backwards()][::-1]


def _log_line(step: Step, pictured: bool) -> Json:
    return {
        "step": step.number,
        "label": step.game.label,
        "action": step.move.action.to_public_json(),
        "events": [event.to_json() for event in step.game.events],
        "by": step.move.by.value,
        "picture": step.move.id if pictured else None,
    }


def _legal(sitting: Sitting, by_the_rules: Json) -> Json:
    desk, game = sitting.desk, sitting.game
    legal = {do: limits for do, limits in by_the_rules.items() if do not in ("flip", "undo")}
    if asked_about(sitting) or (not desk.held and (game.flip_due or assumed_call(sitting))):
        legal["flip"] = by_the_rules.get("flip") or {"cards": [card for card in game.cards if game.copies_left(card)]}
    if game.repeat_wager:
        wagered = as_if_wagered(game).legal()
        legal |= {do: wagered[do] | {"repeat_wager": game.repeat_wager} for do in ("call", "swap") if do in wagered}
    if desk.paused:
        legal = {do: limits for do, limits in legal.items() if do in WHILE_PAUSED}
    if limits := next_call_limits(sitting):
        legal["next_call"] = limits
    if label := sitting.timeline.undo_label:
        legal["undo"] = {"label": label}
    offered = {
        "pause": not desk.paused and not game.over,
        "resume": desk.paused,
        "discard": bool(desk.held),
        "dismiss": desk.notice is not None,
        "correct": not hides_a_secret(sitting.timeline),
        "options": True,
        "rematch": True,
        "new_night": True,
    }
    return legal | {do: {} for do, possible in offered.items() if possible}


def _buttons(legal: Json) -> list[str]:
    needs = {"higher": {"call"}, "lower": {"call"}, "pass": {"pass", "bank"}, "undo": {"undo"}}
    return [button for button, actions in needs.items() if actions & legal.keys()]


def _fixes(verdict: Step, seq: int) -> list[Json]:
    """The commonest corrections: the player had said something else before this card."""
    called = verdict.earlier
    while called and not isinstance(called.move.action, Call | Swap | Flip | Guess):
        called = called.earlier
    if called is None or not isinstance(call := called.move.action, Call):
        return []
    player, legal = called.before.turn, called.before.legal()

    def fix(label: str, remove: int, insert: list[Json]) -> Json:
        return choice(f"{player} had {label}", "correct", step=called.number, remove=remove, insert=insert, seq=seq)

    others = [other for other in legal["call"]["calls"] if other != call.call]
    fixes = [fix(f"said {other}", 1, [replace(call, call=other).to_json()]) for other in others]
    if "pass" in legal:
        fixes.append(fix("passed", 0, [{"do": "pass"}]))
    if "bank" in legal:
        fixes.append(fix("banked", 0, [{"do": "bank"}]))
    return fixes
