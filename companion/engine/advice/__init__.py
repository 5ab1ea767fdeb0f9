"""The action with the best expected result, and by how much."""

from __future__ import annotations

from typing import Any

from companion.engine.actions import Action, Call, Wager
from companion.engine.advice.casino import weigh_casino
from companion.engine.advice.party import weigh_party
from companion.engine.casino.position import Casino
from companion.engine.game import Game, apply
from companion.engine.party import Party

_DOING = {"bank": "banking", "swap": "swapping", "pass": "passing"}


def advise(game: Game) -> dict[str, Any] | None:
    """Advice for the player who is up, as JSON; None when there is no choice to weigh.

    With no hand open, it is for a call with the last wager repeated.
    """
    if game.repeat_wager:
        game = apply(game, Wager(game.repeat_wager))
    position, legal = game.position, game.legal()
    if isinstance(position, Casino) and "call" in legal:
        return _advice(weigh_casino(position), "points")
    if isinstance(position, Party) and "call" in legal and "pass" in legal:
        return _advice(weigh_party(position), "drinks")
    return None


def _advice(values: dict[Action, float], unit: str) -> dict[str, Any]:
    # Rounded first, so that equal options keep their order whatever the last bit says.
    ranked = sorted(values, key=lambda action: -round(values[action], 9))
    best, second = ranked[:2]
    margin = abs(values[best] - values[second])
    # Drinks go without their noun, as in events.
    lead = f"{margin:,.1f} points" if unit == "points" else f"{margin:.1f}"
    comparison = f"{lead} better than" if round(margin, 1) else "about as good as"
    return {
        "action": best.to_json(),
        "label": _label(best),
        "margin": round(margin, 2),
        "unit": unit,
        "text": f"{_label(best)}: {comparison} {_doing(second)}.",
        "options": [
            {"action": each.to_json(), "label": _label(each), "value": round(values[each], 2)} for each in ranked
        ],
    }


def _label(action: Action) -> str:
    if isinstance(action, Call):
        return f"Insure and call {action.call}" if action.insure else f"Call {action.call}"
    return action.do.capitalize()


def _doing(action: Action) -> str:
    if isinstance(action, Call):
        return f"calling {action.call}{' insured' if action.insure else ''}"
    return _DOING[action.do]
