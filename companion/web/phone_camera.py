"""Which phone is the table's camera, and which is asking to take its place."""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from collections.abc import Callable

from companion.engine import IllegalAction
from companion.ports import PHONE, Camera, Preview
from companion.web.camera_choice import CameraChoice
from companion.web.errors import TooMany

HELD_SECONDS = 60
"""A phone that has been silent for longer can be replaced without asking."""
ASKING_SECONDS = 5
MOST_FRAMES_A_SECOND = 30
OVERTAKEN_MS = 60_000
"""A frame that was taken up to this long before the last one was held up on its way. If more, a clock was changed."""
PREVIEW_SECONDS = 0.25


class PhoneCamera:
    """Each phone names itself. `on_change` is called when `waiting` may have changed."""

    def __init__(
        self,
        camera: Camera,
        choice: CameraChoice,
        on_change: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._camera, self._choice, self._on_change, self._clock = camera, choice, on_change, clock
        self._lock = threading.Lock()
        self._asking: str | None = None
        self._heard_at = self._asked_at = self._previewed_at = self._taken_ms = -math.inf
        self._arrivals = deque[float](maxlen=MOST_FRAMES_A_SECOND)
        self._preview: Preview | None = None

    @property
    def waiting(self) -> bool:
        return self._asking is not None

    def start(self, phone: str) -> None:
        with self._lock:
            if self._choice.phone() is None or self._clock() - self._heard_at > HELD_SECONDS:
                self._give_to(phone)
            elif phone != self._choice.phone():
                self._ask(phone)

    def answer(self, *, allow: bool) -> None:
        with self._lock:
            self._forget_silent()
            if self._asking is None:
                raise IllegalAction("no_phone_waiting", "No phone is asking to be the camera.")
            if allow:
                self._give_to(self._asking)
            self._ask(None)

    def leave(self, phone: str, *, for_good: bool) -> None:
        with self._lock:
            if phone == self._choice.phone():
                self._camera.expect_no_frames()
                if for_good:
                    self._choice.keep_phone(None)
            elif phone == self._asking:
                self._ask(None)

    def release(self) -> None:
        """No phone is the camera until one is started."""
        with self._lock:
            self._choice.keep_phone(None)
            self._camera.expect_no_frames()
            self._ask(None)

    def take(self, phone: str, jpeg: bytes, taken_ms: int) -> bool:
        """False while this phone waits for the host's answer."""
        with self._lock:
            if phone == self._asking:
                self._ask(phone)
                return False
            if phone != self._choice.phone():
                raise IllegalAction("not_the_camera", "Another camera has the table. Tap Start to use this phone.")
            self._forget_silent()
            self._check_rate()
            if self._camera.source != PHONE:  # the table was started again, with --camera
                self._choice.use(self._camera, PHONE)
            if not 0 < self._taken_ms - taken_ms < OVERTAKEN_MS:
                self._camera.take_frame(jpeg)
                self._taken_ms = taken_ms
            return True

    def preview(self) -> Preview | None:
        """Making one for every frame would slow the reading of cards."""
        if self._clock() - self._previewed_at >= PREVIEW_SECONDS:
            self._preview, self._previewed_at = self._camera.preview(), self._clock()
        return self._preview

    def _give_to(self, phone: str) -> None:
        self._choice.keep_area(PHONE, ())  # it was marked in another picture
        self._choice.keep_phone(phone)
        self._choice.use(self._camera, PHONE)
        self._heard_at, self._taken_ms = self._clock(), -math.inf
        if phone == self._asking:
            self._ask(None)

    def _ask(self, phone: str | None) -> None:
        before, self._asking, self._asked_at = self._asking, phone, self._clock()
        if phone != before:
            self._on_change()

    def _forget_silent(self) -> None:
        if self._clock() - self._asked_at > ASKING_SECONDS:
            self._ask(None)

    def _check_rate(self) -> None:
        self._heard_at = now = self._clock()
        if len(self._arrivals) == MOST_FRAMES_A_SECOND and now - self._arrivals[0] < 1:
            raise TooMany(
                "too_many_frames", "A phone may send {most} frames a second.", most=MOST_FRAMES_A_SECOND, seconds=1
            )
        self._arrivals.append(now)
