"""What the host is shown of the camera's view."""

from __future__ import annotations

from functools import cached_property

import cv2

from companion.ports import Preview
from companion.vision.advice import advise
from companion.vision.geometry import Image, Picture, transformed
from companion.vision.tracking.table_card import OVERLAID
from companion.vision.tracking.watcher import Watcher

LONGEST_SIDE = 640


class WatchedFrame:
    """A frame, and what the watcher knew once it had seen it. The preview is drawn only if someone asks."""

    def __init__(self, image: Image, watcher: Watcher) -> None:
        self._image, self._newest, self._view, self.advice = image, watcher.newest, watcher.view, watcher.advice

    @cached_property
    def preview(self) -> Preview:
        frame, newest, view = Picture(self._image), self._newest, self._view
        (width, height), scale = frame.size, min(1, LONGEST_SIDE / max(frame.size))
        small = frame.cut(frame.whole, (max(1, round(width * scale)), max(1, round(height * scale))))
        jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 75))[1].tobytes()
        if newest is None or newest.state in OVERLAID or not newest.snapshot.shows(view.straighten(frame)):
            return Preview(jpeg, advice=self.advice or advise(self._image, None))
        card = newest.detection
        outline = tuple((x / width, y / height) for x, y in transformed(card.corners, view.back).tolist())
        advice = tuple(dict.fromkeys((*self.advice, *advise(self._image, card, view))))
        return Preview(jpeg, outline, card.best if newest.named else None, advice)
