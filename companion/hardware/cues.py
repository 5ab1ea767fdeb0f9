"""What the table's news looks and sounds like. Every light and buzzer plays these same cues."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from companion.engine import Event

MOST_PULSES = 8


class Light(StrEnum):
    """Each value is the strip's colour."""

    UNCHANGED = "-"
    DARK = "000000"
    GREEN = "00ff00"
    RED = "ff0000"
    AMBER = "ff8000"
    BLUE = "0040ff"


class Step(NamedTuple):
    light: Light
    hertz: int
    ms: int


@dataclass(frozen=True)
class Cue:
    steps: tuple[Step, ...]
    times: int = 1

    @property
    def seconds(self) -> float:
        return sum(step.ms for step in self.steps) * self.times / 1000

    def silent(self) -> Cue:
        return replace(self, steps=tuple(step._replace(hertz=0) for step in self.steps))


def _tune(light: Light, *notes: int, note_ms: int = 90, linger_ms: int = 0) -> tuple[Step, ...]:
    """The rests between the notes let a buzzer with only one tone play the rhythm."""
    *steps, last_rest = (step for hertz in notes for step in (Step(light, hertz, note_ms), Step(light, 0, 60)))
    return (*steps, last_rest._replace(ms=last_rest.ms + linger_ms))


# No light flashes more than three times a second.
RIGHT = Cue((Step(Light.GREEN, 0, 700),))
MISS = Cue((Step(Light.RED, 440, 250), Step(Light.DARK, 0, 150)))
HAND_LOST = Cue((Step(Light.RED, 440, 300), Step(Light.RED, 330, 600)))
SAVED = Cue((Step(Light.RED, 440, 120), Step(Light.RED, 0, 280), Step(Light.GREEN, 0, 500)))
PASS = Cue(_tune(Light.AMBER, 880, 660, linger_ms=400))
BANK = Cue((*_tune(Light.GREEN, 1047, 1319, 1568), Step(Light.DARK, 0, 200), Step(Light.GREEN, 0, 500)))
ASK = Cue((*_tune(Light.BLUE, 1760, note_ms=40, linger_ms=250), Step(Light.DARK, 0, 250)), times=3)
WIN = Cue((*_tune(Light.GREEN, 784, 1047, 1319), *_tune(Light.AMBER, 1568, note_ms=400)), times=3)
CLICK = Cue((Step(Light.UNCHANGED, 2000, 25),))
REFUSED = Cue(_tune(Light.UNCHANGED, 220, 220, note_ms=50))
NOTHING = Cue(())

TRIALS = {
    "green": Cue((Step(Light.GREEN, 0, 2000),)),
    "red": Cue((Step(Light.RED, 0, 2000),)),
    "buzzer": Cue(_tune(Light.UNCHANGED, 440, 880, 1760, note_ms=300)),
    "strip": Cue((Step(Light.RED, 0, 800), Step(Light.GREEN, 0, 800), Step(Light.BLUE, 0, 800))),
}

_VERDICTS = {"right": RIGHT, "tie": MISS, "saved": SAVED, "pass": PASS, "bank": BANK, "hit": BANK}
_AFTERWORDS = {"ask": ASK, "win": WIN}


def verdict_cue(events: Sequence[Event], state: Mapping[str, Any]) -> Cue | None:
    for event in events:
        if event.kind == "miss":
            return HAND_LOST if "ladder" in state else replace(MISS, times=max(1, min(event.amount or 1, MOST_PULSES)))
        if event.kind in _VERDICTS:
            return _VERDICTS[event.kind]
    return None


def afterword_cue(events: Sequence[Event]) -> Cue | None:
    """A question or a win, which lets the verdict before it finish."""
    return next((_AFTERWORDS[event.kind] for event in events if event.kind in _AFTERWORDS), None)


Scene = tuple[str | int, ...]
"""What the strip shows between cues, in the words of the console's `show` line."""
NO_SCENE: Scene = ("dark",)


def scene_of(state: Mapping[str, Any]) -> Scene:
    if state.get("over"):
        return NO_SCENE
    if ladder := state.get("ladder"):
        return ("ladder", ladder["step"], len(ladder["steps"]))
    return ("pile", state["pile"]) if state.get("pile") else NO_SCENE
