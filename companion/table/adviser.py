"""Advice and the review, worked out after the verdict has gone."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from companion import engine
from companion.engine import Game
from companion.table.live import Live, Playing
from companion.table.worker import Worker

Json = dict[str, Any]

HEAD_START_SECONDS = 0.05
"""Python threads share one core, so screens and lights get this long to themselves first."""
NOTHING: Json = {"advice": None, "review": None}


class Adviser:
    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._wanted: Game | None = None
        self._known: tuple[Game | None, Json] = (None, NOTHING)
        self._worker = Worker("table-adviser", self._think, delay=HEAD_START_SECONDS)

    def on(self, live: Live) -> Json:
        """What is known so far. If there is more to work out, `on_ready` is called when it has been."""
        if not isinstance(live, Playing) or not (live.sitting.game.over or live.sitting.desk.options.advice):
            self._wanted = None
            return NOTHING
        game, thoughts = self._known
        if game is live.sitting.game:
            return thoughts
        self._wanted = live.sitting.game
        self._worker.wake()
        return NOTHING

    def stop(self) -> None:
        self._worker.stop()

    def _think(self) -> None:
        game = self._wanted
        if game is not None and game is not self._known[0]:
            thought = {"review": engine.review(game)} if game.over else {"advice": engine.advise(game)}
            self._known = (game, NOTHING | thought)
            self._on_ready()
