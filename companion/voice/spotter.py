"""The spotter finds the calls in a stream of sound. A quick net hears it all, and a careful one judges its hints."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from companion.ports import Word
from companion.voice.spectrum import (
    CHECKED_FRAMES,
    FRAME,
    FREQUENCIES,
    HOP,
    MOVES,
    RATE,
    STEP,
    WORDS,
    Sound,
    bands_of,
    power_of,
)

MODELS = Path(__file__).with_name("models")
HINT = 0.01
"""The careful net is asked once the quick one gives any word this chance."""
SURE, SURE_OF_A_MOVE = 0.78, 0.9
"""A word counts at these chances. A move has fewer sounds to go by, and no flip confirms it."""
FRAMES_HEARD = 188
"""The quick net uses this many frames for its latest steps."""
STEPS_AT_ONCE, STEPS_HINTED = 4, 10
"""The nets are run once in this many steps, and a hint stands for this many."""
SAME_WORD_SECONDS = 0.5


class Spotted(NamedTuple):
    call: Word
    confidence: float
    at: float
    """The time is in seconds of the sound itself."""


def _net(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])


class Spotter:
    def __init__(self, sure: float = SURE, models: Path = MODELS, words: Sequence[Word] = WORDS) -> None:
        """The nets know two more words after `WORDS`, by which training is measured."""
        self._quick, self._careful = _net(models / "quick.onnx"), _net(models / "careful.onnx")
        self._sure = {word: SURE_OF_A_MOVE if word in MOVES else sure for word in words}
        self._unheard: Sound = np.zeros(FRAME - HOP, np.float32)
        self._power = np.zeros((FRAMES_HEARD, FREQUENCIES), np.float32)
        self._samples = 0
        self._sure_at = dict.fromkeys(words, -math.inf)

    def hear(self, sound: Sound) -> list[Spotted]:
        """Gives the words that end in this piece of sound. The result is the same however the sound is cut up."""
        self._unheard, spotted = np.concatenate([self._unheard, sound]), []
        while len(self._unheard) >= (needed := STEPS_AT_ONCE * STEP + FRAME - HOP):
            fresh = power_of(self._unheard[:needed])
            self._power = np.concatenate([self._power[len(fresh) :], fresh])
            self._unheard, self._samples = self._unheard[STEPS_AT_ONCE * STEP :], self._samples + STEPS_AT_ONCE * STEP
            spotted += self._spot(self._samples / RATE)
        return spotted

    def _spot(self, at: float) -> list[Spotted]:
        hints = self._quick.run(None, {"bands": bands_of(self._power)[None]})[0][0]
        if hints[: len(self._sure), -STEPS_HINTED:].max() < HINT:
            return []
        chances = self._careful.run(None, {"power": self._power[None, -CHECKED_FRAMES:]})[0][0].tolist()
        heard = (Spotted(word, chance, at) for word, chance in zip(self._sure, chances, strict=False))
        sure = [each for each in heard if each.confidence >= self._sure[each.call]]
        new = [each for each in sure if at - self._sure_at[each.call] > SAME_WORD_SECONDS]
        self._sure_at |= {each.call: at for each in sure}
        return new
