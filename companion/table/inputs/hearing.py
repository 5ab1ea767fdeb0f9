"""What the table makes of a word that the microphone reports.

A call waits for the flip. A pass or a bank has none, so it waits for an objection.
"""

from __future__ import annotations

from companion.engine import Event, Game
from companion.engine.actions import Bank, Pass
from companion.engine.events import Cue, EventKind
from companion.engine.messages import Message
from companion.engine.state import Limits
from companion.ports import Word
from companion.table.game.assumptions import as_if_wagered
from companion.table.game.dealing import move_by
from companion.table.game.live_game import LiveGame
from companion.table.game.moves import Origin

REPORTED_AFTER = 0.15
"""Seconds from a word's end to its report, as a rule."""
WORD_SECONDS = 0.45
OBJECTION_SECONDS = 3.0


def hear(live: LiveGame, word: Word, now: float) -> LiveGame:
    pending, ended = live.pending, now - REPORTED_AFTER
    if pending.paused or pending.held or pending.on_screen or word in pending.heard:
        return live
    # A word that began before the last card had counted was said about that card.
    about_the_last = any(card.at is not None and ended - WORD_SECONDS < card.at for card in pending.recent[-1:])
    if about_the_last or not _is_legal(live.game, word):
        return live
    told = Event(EventKind.HEARD, Message("heard", "Heard {call}.", call=word), cue=Cue.HEARD)
    return live.with_pending(heard=pending.heard | {word: ended}).tell(told)


def play_unopposed(live: LiveGame, now: float) -> LiveGame:
    """Plays a pass or a bank that nobody has objected to."""
    word = live.pending.heard_move
    if word is None or now - live.pending.heard[word] < OBJECTION_SECONDS:
        return live
    if not _is_legal(live.game, word):
        return live.with_pending(heard={})
    return live.play(move_by(live, Pass() if word == "pass" else Bank(), Origin.VOICE))


def _is_legal(game: Game, word: Word) -> bool:
    return word in game.legal() or word in as_if_wagered(game).legal().get("call", Limits()).get("calls", ())


def before(live: LiveGame, shown_at: float) -> LiveGame:
    """Forgets what was said once a card's face could be seen."""
    heard = live.pending.heard
    return (
        live
        if live.pending.held
        else live.with_pending(heard={call: at for call, at in heard.items() if at < shown_at})
    )
