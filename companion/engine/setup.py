"""The games on offer, and what is agreed before the first card."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from types import MappingProxyType
from typing import Any

from companion.engine.casino.duel import DUEL
from companion.engine.casino.gauntlet import GAUNTLET
from companion.engine.casino.tournament import TOURNAMENT
from companion.engine.deck import MAX_CARD_NAME, Metric, parse_metrics
from companion.engine.errors import Malformed
from companion.engine.fields import (
    REQUEST_FIELDS,
    read_choice,
    read_name,
    read_object,
    read_text,
    refuse_unknown,
    same_name,
)
from companion.engine.numbers import NUMBERS
from companion.engine.party import PARTY
from companion.engine.position import Mode
from companion.engine.settings import Rules, Value
from companion.engine.words import counted

MODES = {mode.name: mode for mode in (PARTY, NUMBERS, TOURNAMENT, GAUNTLET, DUEL)}


@dataclass(frozen=True)
class Setup:
    """A game's mode, players, settings and deck. Make one with `parse_setup`."""

    mode: str
    players: tuple[str, ...]
    chosen: tuple[tuple[str, Value], ...] = ()
    deck: tuple[Metric, ...] | None = None
    title: str | None = None
    unit: str | None = None

    @property
    def rules(self) -> Rules:
        """Every setting in force, defaults included."""
        offered = [setting for setting in MODES[self.mode].settings if setting.metrics or not self.deck]
        return MappingProxyType({setting.name: setting.default for setting in offered} | dict(self.chosen))

    def to_json(self) -> dict[str, Any]:
        optional = {
            "rules": dict(self.chosen),
            "deck": [metric._asdict() for metric in self.deck or ()],
            "title": self.title,
            "unit": self.unit,
        }
        return {"mode": self.mode, "players": list(self.players)} | {
            key: each for key, each in optional.items() if each
        }


def parse_setup(value: object) -> Setup:
    """Reads a set-up from its JSON object, with any metrics deck as a list. Raises `Malformed`."""
    given = read_object(value, "The set-up")
    mode = MODES[read_choice(given.get("mode"), MODES, 'The set-up\'s "mode"')]
    refuse_unknown(given, ("mode", "players", "rules", "deck", "title", "unit", "table", *REQUEST_FIELDS), "The set-up")
    players = _parse_players(given.get("players"), mode)
    deck = None if given.get("deck") is None else parse_metrics(given["deck"])
    if deck and not mode.cards:
        raise Malformed(f"The {mode.name} game is played without a deck.")
    rules = {} if given.get("rules") is None else read_object(given["rules"], '"rules"')
    title, unit = (
        read_text(given[key], f'"{key}"', MAX_CARD_NAME) if given.get(key) else None for key in ("title", "unit")
    )
    return Setup(mode.name, players, _parse_rules(rules, mode, metrics=bool(deck)), deck, title, unit)


def _parse_players(value: object, mode: Mode) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise Malformed('The set-up needs "players", a list of names.')
    if len(value) not in mode.seats:
        fewest = f"{mode.seats[0]} to " if len(mode.seats) > 1 else ""
        raise Malformed(f"The {mode.name} game takes {fewest}{counted(mode.seats[-1], 'player')}, not {len(value)}.")
    players = tuple(read_name(name, "A name") for name in value)
    for one, other in combinations(players, 2):
        if same_name(one, other):
            raise Malformed(f"Two players are called {one}: give one of them another name.")
    return players


def _parse_rules(given: Mapping[str, object], mode: Mode, *, metrics: bool) -> tuple[tuple[str, Value], ...]:
    if given and not mode.settings:
        raise Malformed(f"The {mode.name} game has no settings.")
    refuse_unknown(given, [setting.name for setting in mode.settings], f"The {mode.name} game", "setting")
    chosen = []
    for setting in (each for each in mode.settings if each.name in given):
        value = setting.parse(given[setting.name])
        if setting.metrics or not metrics:
            chosen.append((setting.name, value))
        elif value != setting.default:
            raise Malformed(f"The setting {setting.name} needs playing cards: leave it out with a metrics deck.")
    return tuple(chosen)


def describe_modes() -> list[dict[str, Any]]:
    """Each mode and its settings, explained for a set-up screen."""
    return [
        {
            "mode": mode.name,
            "title": mode.title,
            "help": mode.help,
            "min_players": mode.seats[0],
            "max_players": mode.seats[-1],
            "cards": mode.cards,
            "settings": [setting.describe() for setting in mode.settings],
        }
        for mode in MODES.values()
    ]
