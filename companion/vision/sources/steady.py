"""Holds a camera's focus, exposure and colour, so that a passing hand doesn't change the whole picture."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.vision.geometry import Image
from companion.vision.sources.live import Device

SETTLE_S = 2.5
"""How long the camera is given to find its own settings."""
CHANGE_S = 3.0
"""How long a change must last to be the room's, and not a sleeve or a flash."""
CHANGE_STOPS = 0.45
"""How far the typical point must move, in doublings of a colour's level."""
TRIAL_S = 1.0
"""A change that begins this soon after holding was probably caused by it."""
MOST_FAILED_HOLDS = 2
SAMPLES_ACROSS = 32
BLACK_LEVEL = 8  # keeps noise in the shadows from looking like a doubling


class AdjustableDevice(Device, Protocol):
    def hold(self) -> None:
        """Keeps focus, exposure and colour as they are now."""

    def follow(self) -> None:
        """Hands them back to the camera."""


class Steadied:
    """A device whose settings are held, and found afresh when the room has really changed."""

    def __init__(self, device: AdjustableDevice, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = device.name
        self._device = device
        self._clock = clock
        self._held: NDArray[np.float32] | None = None
        self._switched_at: float | None = None
        self._last_alike_at = 0.0
        self._failed_holds = 0

    def read(self) -> Image:
        image, now = self._device.read(), self._clock()
        if self._switched_at is None:
            self._switched_at = now
        if self._held is None:
            if now - self._switched_at >= SETTLE_S and self._failed_holds < MOST_FAILED_HOLDS:
                self._device.hold()
                self._held, self._switched_at, self._last_alike_at = _levels(image), now, now
        elif _alike(_levels(image), self._held):
            self._last_alike_at = now
        elif now - self._last_alike_at >= CHANGE_S:
            # Many webcams jump to a default when held. They do better left to themselves.
            spoilt = self._last_alike_at - self._switched_at < TRIAL_S
            self._failed_holds = self._failed_holds + 1 if spoilt else 0
            self._device.follow()
            self._held, self._switched_at = None, now
        return image

    def release(self) -> None:
        self._device.release()


def _levels(image: Image) -> NDArray[np.float32]:
    step = max(1, image.shape[1] // SAMPLES_ACROSS)
    return np.asarray(np.log2(image[::step, ::step].reshape(-1, 3).astype(np.float32) + BLACK_LEVEL), np.float32)


def _alike(levels: NDArray[np.float32], held: NDArray[np.float32]) -> bool:
    # The median ignores cards and hands, which cover less than half of the picture.
    return levels.shape == held.shape and bool(np.abs(np.median(levels - held, axis=0)).max() < CHANGE_STOPS)
