"""The preview is what the host is shown of the camera's view."""

from __future__ import annotations

from functools import cached_property

import cv2

from companion.ports import Preview
from companion.vision.advice import advise
from companion.vision.geometry import Picture
from companion.vision.sources import Frame
from companion.vision.tracking.watcher import Watcher

LONGEST_SIDE = 640


class WatchedFrame:
    """Holds a frame, and the watcher that is seeing it. The preview is drawn only if someone asks."""

    def __init__(self, frame: Frame, watcher: Watcher) -> None:
        self._frame, self._watcher = frame, watcher

    @cached_property
    def preview(self) -> Preview:
        image, newest, view = self._frame.image, self._watcher.newest, self._watcher.view
        frame, said = Picture(image), self._watcher.advice
        (width, height), scale = frame.size, min(1, LONGEST_SIDE / max(frame.size))
        small = frame.cut(frame.whole, (max(1, round(width * scale)), max(1, round(height * scale))))
        jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 75))[1].tobytes()
        if newest is None or view.size != frame.size or not newest.snapshot.ends_in(view.straighten(frame)):
            return Preview(jpeg, advice=said or advise(image, None))
        card = newest.detection
        outline = tuple((x / width, y / height) for x, y in view.in_frame(card).tolist())
        advice = tuple(dict.fromkeys((*said, *advise(image, card, view))))
        return Preview(jpeg, outline, card.best if newest.named else None, advice)
