"""This module takes predictions of the next card, and stores them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from typing_extensions import TypedDict

from companion.engine import Game, IllegalAction
from companion.ports import Arrival, Sighting
from companion.predictions.tally import Scores, cards_laid, scores, tops
from companion.table import Table, Update
from companion.table.game.live_game import LiveGame
from companion.worker import Worker

GATHER_SECONDS = 0.2
"""The screens wait this long to hear of a prediction, so that a roomful of taps makes few updates."""


class PredictionsJson(Scores):
    made: int
    on: str | None
    calls: list[str]


class OwnPrediction(TypedDict):
    game: int | None
    on: str | None
    call: str | None


class Round(NamedTuple):
    """A round is the wait for the next card. It has the top card's id, and the calls that may be predicted."""

    on: str | None
    calls: list[str]


class Predictions:
    """Keeps the current game's predictions, each under the card that was on top. Any thread may call it."""

    def __init__(
        self,
        table: Table,
        name_of: Callable[[str], str | None],
        on_change: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._table, self._name_of, self._clock = table, name_of, clock
        self._lock, self._saving = threading.Lock(), threading.Lock()
        self._game = table.current.number
        self._made: dict[str, dict[str, str]] = {}
        self._times: dict[tuple[str, str], float] = {}
        self._unsaved: set[str] = set()
        self._covered: set[str] = set()
        """These cards have had another laid on them. An undo doesn't make that other card unseen."""
        self._placement = ""
        self._scored: tuple[object, Scores] | None = None
        with table.storage.reading() as sql:
            rows = sql.execute("SELECT card_id, person, call FROM predictions WHERE game = ?", (self._game,))
            for on, person, call in rows:
                self._made.setdefault(on, {})[person] = call
        self._telling = Worker("predictions", on_change, delay=GATHER_SECONDS)

    def predict(self, person: str, call: str, on: str | None = None) -> None:
        """Takes a prediction in place of the person's last. With `on`, it is refused once that card is covered."""
        with self._lock:
            now = self._round(self._follow_table())
            if not now.on or not now.calls or on not in (None, now.on):
                raise IllegalAction("too_late_to_predict", "There is no hidden card to predict just now.")
            if call not in now.calls:
                raise IllegalAction("cannot_predict", "Predict one of these: {calls}.", calls=now.calls)
            self._made.setdefault(now.on, {})[person] = call
            self._times[now.on, person] = self._clock()
            self._unsaved.add(now.on)
        self._save()

    def see(self, sighting: Sighting) -> None:
        """Drops the predictions made after a card's face showed, in the moment before the camera reported it."""
        if sighting.arrival is not Arrival.LAID or sighting.placement == self._placement:
            return
        with self._lock:
            self._placement, shown = sighting.placement, self._clock() - sighting.shown_for
            late = [key for key, at in self._times.items() if at > shown]
            for on, person in late:
                del self._made[on][person]
                self._unsaved.add(on)
            self._times, self._scored = {}, None if late else self._scored
        if late:
            self._save()

    def of(self, person: str) -> OwnPrediction:
        with self._lock:
            on = self._round(self._follow_table()).on
            return {"game": self._game, "on": on, "call": self._made.get(on or "", {}).get(person)}

    def to_json(self, update: Update) -> PredictionsJson:
        """Shows how many have predicted the next card, but not what. The table may be ahead of the update."""
        with self._lock:
            self._follow_table()
            live = update.live if update.state.get("game") == self._game else None
            now = self._round(live)
            scored: Scores = self._scores(live.game) if live else {"tally": [], "revealed": None, "boldest": None}
            if live and live.options["named_next"] and (boldest := scored["boldest"]):
                scored = {**scored, "boldest": {**boldest, "chance": None}}  # a quiz shows no odds
            return {"made": len(self._made.get(now.on or "", ())), "on": now.on, "calls": now.calls, **scored}

    def close(self) -> None:
        self._telling.stop()

    def _follow_table(self) -> LiveGame | None:
        """Gives the game on the table, and forgets the predictions of an earlier one."""
        current = self._table.current
        if current.number != self._game:
            self._game, self._made, self._times, self._unsaved, self._covered = current.number, {}, {}, set(), set()
        return current.live

    def _round(self, live: LiveGame | None) -> Round:
        if not live or not (live.game.offered_calls or any(cards_laid(live.game))):
            return Round(None, [])
        laid = tops(live.game)
        on = next(laid)
        for under in laid:
            if under in self._covered:
                break
            self._covered.add(under)
        hidden = on not in self._covered and not live.held and not live.paused and not live.game.over
        return Round(on, list(live.game.offered_calls) if hidden and live.game.odds else [])

    def _scores(self, game: Game) -> Scores:
        """Judges again only when a card or a name has changed, since it takes the whole log."""
        latest = next(cards_laid(game), game)
        names = {person: self._name_of(person) for person in set().union(*self._made.values())}
        key = (id(latest.position), names, latest.position)
        if not self._scored or self._scored[0] != key:
            self._scored = key, scores(game, self._made, names.get)
        return self._scored[1]

    def _save(self) -> None:
        """Stores all that is unsaved in one transaction, so a crowd's taps keep a verdict waiting for one at most."""
        with self._saving:
            with self._lock:
                game, cards, self._unsaved = self._game, self._unsaved, set()
                rows = [(game, on, person, call) for on in cards for person, call in self._made[on].items()]
            self._telling.wake()
            if cards:
                with self._table.storage.transaction() as sql:
                    sql.executemany(
                        "DELETE FROM predictions WHERE game != ? OR card_id = ?", [(game, on) for on in cards]
                    )
                    sql.executemany("INSERT INTO predictions VALUES (?, ?, ?, ?)", rows)
