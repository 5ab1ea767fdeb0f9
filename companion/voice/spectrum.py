"""This module turns a sound into what the nets are shown. Training and listening must agree on all of it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.ports import Word

Sound = NDArray[Any]
"""A sound is one channel at `RATE`, from -1 to 1."""

RATE = 16_000
FRAME, HOP, BANDS = 512, 160, 40
FREQUENCIES = FRAME // 2 + 1
LOWEST, HIGHEST = 100, 6000
"""The bands lie between these frequencies, in hertz."""
FLOOR = 1e-7
FRAMES_PER_STEP = 4
"""The quick net answers once for so many frames."""
STEP = FRAMES_PER_STEP * HOP
CHECKED_FRAMES = 128
"""The careful net hears this many frames, and says which word has just ended in them."""
WORDS: tuple[Word, ...] = ("higher", "lower", "equal", "pass", "bank")
CALLS, MOVES = WORDS[:2], WORDS[2:]
WINDOW = np.pad(np.hanning(400), 56).astype(np.float32)


def mel_filters(stretch: float = 1) -> NDArray[np.float32]:
    """Gives the matrix from a frame's frequencies to its bands. A `stretch` imitates a longer throat."""
    low, high = np.log1p(np.array([LOWEST, HIGHEST]) / 700)
    edges = 700 * np.expm1(np.linspace(low, high, BANDS + 2)) * stretch
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    return np.stack([np.interp(hertz, edges[band : band + 3], (0, 1, 0)) for band in range(BANDS)], 1, dtype=np.float32)


FILTERS = mel_filters()


def power_of(sound: Sound) -> NDArray[np.float32]:
    """Gives the power at each frequency, with a row for each frame."""
    frames = np.lib.stride_tricks.sliding_window_view(sound, FRAME)[::HOP] * WINDOW
    return np.asarray(np.abs(np.fft.rfft(frames)) ** 2, np.float32)


def bands_of(power: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.log(power @ FILTERS + FLOOR), np.float32)
