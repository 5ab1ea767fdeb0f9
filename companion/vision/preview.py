"""What the host is shown of the camera's view."""

from __future__ import annotations

import cv2

from companion.ports import Preview
from companion.vision.advice import advise
from companion.vision.geometry import Image, Picture
from companion.vision.tracking.table_card import TableCard

LONGEST_SIDE = 640


def preview_of(image: Image, newest: TableCard | None) -> Preview:
    height, width = image.shape[:2]
    picture, scale = Picture(image), min(1, LONGEST_SIDE / max(width, height))
    small = picture.cut(picture.whole, (max(1, round(width * scale)), max(1, round(height * scale))))
    jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 75))[1].tobytes()
    if newest is None or newest.overlay or not newest.snapshot.shows(picture):
        return Preview(jpeg, advice=advise(image, None))
    seen = newest.seen
    outline = tuple((x / width, y / height) for x, y in seen.corners.tolist())
    return Preview(jpeg, outline, seen.best if newest.named else None, advise(image, seen))
