"""This module holds a camera's focus, exposure and colour, so that a passing hand doesn't change the picture."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.geometry import Image, quantile
from companion.vision.sources.frame import Frame
from companion.vision.sources.live import Device

CHECK_EVERY_S = 1.5
SETTLE_S = 2.5
"""The camera is given this long to find its own settings."""
CHANGE_S = 3.0
"""A change or a blur must last this long to be the room's, and not a sleeve or a flash."""
CHANGE_STOPS = 0.45
"""The typical point must change by this many doublings of a colour's level."""
TRIAL_S = 1.0
"""A change that begins this soon after holding was probably caused by it."""
MOST_FAILED_HOLDS = 2
SAMPLES_ACROSS = 32
BLACK_LEVEL = 8  # keeps noise in the shadows from looking like a doubling
FOCUS_PIXELS = 640
"""Sharpness is judged with the picture about this long."""
FAINTEST_EDGE = 35
"""A picture with no edge of this many grey levels, such as bare felt, shows nothing of the focus."""
SHARP_SHARE = 0.6
"""A sharp picture makes this share of an edge's whole step within two pixels."""


class AdjustableDevice(Device, Protocol):
    @property
    def focused(self) -> bool | None:
        """Says whether the autofocus has found the focus, or gives None if the device doesn't say."""

    def hold_focus(self, held: bool) -> None:
        """Keeps the focus as it is now, or hands it back to the camera."""

    def hold_exposure(self, held: bool) -> None:
        """Keeps the exposure and colour as they are now, or hands them back to the camera."""


class SteadyCamera:
    """Holds a device's settings once it has found them, and has it find them afresh when they no longer suit."""

    def __init__(self, device: AdjustableDevice, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = device.name
        self.release = device.release
        self._device = device
        self._clock = clock
        self._focus, self._exposure = _Focus(device), _Exposure(device)
        self._checked_at = -math.inf

    def read(self) -> Frame:
        frame, now = self._device.read(), self._clock()
        if now - self._checked_at >= CHECK_EVERY_S:
            self._checked_at = now
            image = frame.reduced(FOCUS_PIXELS)
            self._exposure.check(image, now)
            self._focus.check(image, now)
        return frame

    def refocus(self) -> None:
        self._focus.wanted_afresh = True


class _Focus:
    def __init__(self, device: AdjustableDevice) -> None:
        self.wanted_afresh = False
        self._device = device
        self._held = False
        self._since: float | None = None
        """Since this time the picture has been in focus while free, or blurred while held."""

    def check(self, image: Image, now: float) -> None:
        if self.wanted_afresh:
            self.wanted_afresh = False
            self._hold(False)
        elif not self._should_switch(_is_sharp(image)):
            self._since = None
        elif self._since is None:
            self._since = now
        elif now - self._since >= (CHANGE_S if self._held else SETTLE_S):
            self._hold(not self._held)

    def _should_switch(self, sharp: bool | None) -> bool:
        if self._held:
            return sharp is False
        focused = self._device.focused
        return sharp is True if focused is None else focused and sharp is not False

    def _hold(self, held: bool) -> None:
        if held != self._held:
            self._device.hold_focus(held)
        self._held, self._since = held, None


class _Exposure:
    def __init__(self, device: AdjustableDevice) -> None:
        self._device = device
        self._held: NDArray[np.float32] | None = None
        self._switched_at: float | None = None
        self._last_alike_at = 0.0
        self._failed_holds = 0

    def check(self, image: Image, now: float) -> None:
        if self._switched_at is None:
            self._switched_at = now
        if self._held is None:
            if now - self._switched_at >= SETTLE_S and self._failed_holds < MOST_FAILED_HOLDS:
                self._device.hold_exposure(True)
                self._held, self._switched_at, self._last_alike_at = _levels(image), now, now
        elif _alike(_levels(image), self._held):
            self._last_alike_at = now
        elif now - self._last_alike_at >= CHANGE_S:
            # Many webcams jump to a default when held. They do better left to themselves.
            spoilt = self._last_alike_at - self._switched_at < TRIAL_S
            self._failed_holds = self._failed_holds + 1 if spoilt else 0
            self._device.hold_exposure(False)
            self._held, self._switched_at = None, now


def _is_sharp(image: Image) -> bool | None:
    """Says whether the picture's strongest edges are sharp, or gives None if it has none."""
    scale = 1 / max(1, round(max(image.shape) / FOCUS_PIXELS))
    grey = cv2.medianBlur(
        cv2.resize(cv2.extractChannel(image, 1), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), 3
    )
    near, far = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((span, span), np.uint8)) for span in (3, 15))
    strongest = quantile(far[::4, ::4], 0.995)
    if strongest < FAINTEST_EDGE:
        return None
    edges = far >= 0.7 * strongest
    return quantile(near[edges] / far[edges], 0.95) >= SHARP_SHARE


def _levels(image: Image) -> NDArray[np.float32]:
    step = max(1, image.shape[1] // SAMPLES_ACROSS)
    return np.asarray(np.log2(image[::step, ::step].reshape(-1, 3).astype(np.float32) + BLACK_LEVEL), np.float32)


def _alike(levels: NDArray[np.float32], held: NDArray[np.float32]) -> bool:
    # The median ignores cards and hands, which cover less than half of the picture.
    return levels.shape == held.shape and bool(np.abs(np.median(levels - held, axis=0)).max() < CHANGE_STOPS)
