"""What a player does at the console. Each step waits on the firmware, never on the clock."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from companion.hardware import GpioSettings, TableHardware
from companion.ports import Health
from companion.table import Table
from testbed.console.pico import SEARCH_S, Pico
from testbed.waiting import eventually

RED, GREEN, WHITE, GOLD, DIM, DARK, WAITING = "3f0000", "003f00", "3f3f3f", "3f2800", "040404", "000000", "000010"


def host(table: Table, serial: str, **options: Any) -> TableHardware:
    return TableHardware(table, gpio=GpioSettings(enabled=False), serial=serial, **options)


def console_health(hardware: TableHardware) -> Health:
    return hardware.health()[1]


def linked(hardware: TableHardware) -> bool:
    return eventually(lambda: console_health(hardware).working)


def let_run(pico: Pico, seconds: float) -> None:
    """The firmware's own loop drives the reader's searches, so they show that it has run this long."""
    enough = pico.reader.searches + 2 + seconds / SEARCH_S
    assert eventually(lambda: pico.reader.searches >= enough)


def press(pico: Pico, button: str, seconds: float = 0.0) -> None:
    pico.set_button(button, True)
    let_run(pico, seconds)
    pico.set_button(button, False)
    let_run(pico, 0.05)


def touch(pico: Pico, tag: str) -> None:
    pico.reader.tag = tag
    let_run(pico, 0)
    pico.reader.tag = None


def reports(pico: Pico, word: str) -> list[str]:
    """What the firmware has reported, each once however often it was sent."""
    sent = re.findall(rf"\${word} (\w+ \d+) (\w+)\*", pico.to_host.decode())
    return [value for _, value in dict.fromkeys(sent)]


def strip(pico: Pico) -> tuple[str, ...]:
    return pico.strip[-1][1] if pico.strip else ()


def pile(cards: int) -> tuple[str, ...]:
    return (WHITE,) * cards + (DARK,) * (16 - cards)


def flashes(outputs: Sequence[tuple[float, tuple[str, ...]]], colour: str) -> int:
    return sum(set(lights) == {colour} for _, lights in outputs)


def tones(outputs: Sequence[tuple[float, int]]) -> list[int]:
    return [hertz for _, hertz in outputs if hertz]
