"""The decks that come with the product, which `scripts/build_decks.py` writes.

A printed card's marker depends on every name and figure in its deck, and a game file may name one of these decks.
So they never change: a new edition gets a new name.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from companion.decks.deck import BadDeck, Deck
from companion.decks.reading import read_deck

BUILT_IN = ("countries", "summits", "populations", "economies", "years")
CREDIT = "The World Factbook, 2015"


@cache
def built_in_deck(name: str) -> Deck:
    key = name.strip().lower()
    if key not in BUILT_IN:
        raise BadDeck(
            "deck_unknown",
            'There is no built-in deck called "{name}". Choose {decks:or}.',
            name=name[:40],
            decks=BUILT_IN,
        )
    data = (files(__package__) / "data" / f"{key}.csv").read_bytes()
    return replace(read_deck(data), credit=CREDIT, notes=(), columns={})


def resolve_deck(setup: dict[str, Any]) -> dict[str, Any]:
    """The set-up with a built-in deck's name replaced by its cards, title and unit. Any other is left as it is."""
    if not isinstance(setup, dict) or not isinstance(setup.get("deck"), str):
        return setup
    return built_in_deck(setup["deck"]).written_into(setup)
