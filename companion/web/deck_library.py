"""The metrics decks that a table can choose from: the built-in ones, and those that its host has uploaded."""

from __future__ import annotations

import hashlib
import json
import threading
from typing import Any

from werkzeug.exceptions import Conflict, NotFound

from companion.decks import BUILT_IN, Deck, Metric, built_in_deck, resolve_deck
from companion.table import Store

MOST_UPLOADS = 50
PREFIX = "uploaded-deck/"


def id_of(deck: Deck) -> str:
    """Goes by the content, so that uploading a file twice keeps it once."""
    return hashlib.sha256(json.dumps([deck.title, deck.unit, deck.cards]).encode()).hexdigest()[:12]


class DeckLibrary:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()

    def ids(self) -> list[str]:
        return [*BUILT_IN, *self._uploads()]

    def get(self, deck_id: str) -> Deck:
        if deck_id in BUILT_IN:
            return built_in_deck(deck_id)
        stored = self._store.get(PREFIX + deck_id)
        if stored is None:
            raise NotFound("There is no such deck.")
        cards = tuple(Metric(**card) for card in stored["cards"])
        return Deck(stored["title"], stored["unit"], cards, stored["credit"], tuple(stored["notes"]))

    def add(self, deck: Deck) -> None:
        with self._lock:
            if len({*self._uploads(), id_of(deck)}) > MOST_UPLOADS:
                raise Conflict(f"The table keeps up to {MOST_UPLOADS} uploaded decks. Delete one first.")
            self._store.put(PREFIX + id_of(deck), deck.as_json())

    def remove(self, deck_id: str) -> None:
        if deck_id in BUILT_IN:
            raise Conflict("A built-in deck can't be deleted.")
        self.get(deck_id)
        self._store.delete(PREFIX + deck_id)

    def resolve(self, setup: dict[str, Any]) -> object:
        """The set-up with a named deck's cards written into it."""
        if setup.get("deck") not in self._uploads():
            return resolve_deck(setup)
        return self.get(setup["deck"]).written_into(setup)

    def _uploads(self) -> list[str]:
        return [key.removeprefix(PREFIX) for key in self._store.keys(PREFIX)]
