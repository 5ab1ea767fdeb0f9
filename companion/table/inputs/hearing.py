"""What the table makes of a call that the microphone reports. It only waits: the flip makes it the call."""

from __future__ import annotations

from companion.engine import Event
from companion.engine.actions import Direction
from companion.engine.events import Cue, EventKind
from companion.engine.messages import Message
from companion.table.game.assumptions import as_if_wagered
from companion.table.game.live_game import LiveGame

REPORTED_AFTER = 0.15
"""Seconds from a word's end to its report, as a rule."""
WORD_SECONDS = 0.45


def hear(live: LiveGame, call: Direction, now: float) -> LiveGame:
    pending, ended = live.pending, now - REPORTED_AFTER
    if pending.paused or pending.held or pending.on_screen or call in pending.heard:
        return live
    # A word that began before the last card had counted was said about that card.
    about_the_last = any(card.at is not None and ended - WORD_SECONDS < card.at for card in pending.recent[-1:])
    if about_the_last or as_if_wagered(live.game).waiting != "call":
        return live
    told = Event(EventKind.HEARD, Message("heard", "Heard {call}.", call=call), cue=Cue.HEARD)
    return live.with_pending(heard=pending.heard | {call: ended}).tell(told)


def before(live: LiveGame, shown_at: float) -> LiveGame:
    """Forgets what was said once a card's face could be seen."""
    heard = live.pending.heard
    return (
        live
        if live.pending.held
        else live.with_pending(heard={call: at for call, at in heard.items() if at < shown_at})
    )
