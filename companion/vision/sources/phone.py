"""A phone whose browser posts its camera's pictures."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator

from companion.engine.errors import Malformed
from companion.engine.messages import Message
from companion.vision.sources.capture import decode_jpeg
from companion.vision.sources.frame import Frame, SourceError

GONE_AFTER_S = 2.5
LONGEST_SIDE, SHORTEST_SIDE = 1920, 120
MOST_SCANS = 32
"""Each scan of a progressive JPEG is a pass over the whole picture, and a small file can hold thousands."""
START_OF_SCAN = b"\xff\xda"
AWAITED = Message("phone_awaited", "No phone is the camera yet. Scan the camera's QR code with one, and tap Start.")
GONE = Message("phone_gone", "The phone has stopped sending pictures. Unlock it, and check that it is on the Wi-Fi.")


class Phone:
    """A source that keeps only the newest picture, in memory. It can be read again after it has failed."""

    name = "the phone"
    frame_count = None
    rate = None

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._shape: tuple[int, ...] | None = None
        self._interrupted = False

    def put(self, jpeg: bytes) -> None:
        sides = range(SHORTEST_SIDE, LONGEST_SIDE + 1)
        image = decode_jpeg(jpeg, sides) if jpeg.count(START_OF_SCAN) <= MOST_SCANS else None
        if image is None:
            raise Malformed(
                "bad_frame",
                "A frame must be a whole JPEG, with sides of {least} to {most} pixels.",
                least=SHORTEST_SIDE,
                most=LONGEST_SIDE,
            )
        with self._changed:
            # Once the phone has been turned, nothing is where it was.
            self._interrupted |= self._shape not in (None, image.shape)
            self._newest, self._shape = Frame(image, time.monotonic()), image.shape
            self._changed.notify_all()

    def interrupt(self) -> None:
        """Makes `frames` fail now, rather than after a silence."""
        with self._changed:
            self._newest, self._interrupted = None, True
            self._changed.notify_all()

    def frames(self) -> Iterator[Frame]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._newest or self._interrupted, GONE_AFTER_S)
                if self._interrupted or self._newest is None:
                    self._interrupted = False
                    raise SourceError(GONE if self._shape else AWAITED)
                frame, self._newest = self._newest, None
            yield frame

    def refocus(self) -> None:
        pass

    def close(self) -> None:
        pass
