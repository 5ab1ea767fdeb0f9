"""What the host is shown of the camera's view."""

from __future__ import annotations

import cv2

from companion.ports import Preview
from companion.vision.advice import advise
from companion.vision.geometry import Image, Picture
from companion.vision.tracking.table_card import OVERLAID, TableCard

LONGEST_SIDE = 640


def preview_of(image: Image, newest: TableCard | None) -> Preview:
    height, width = image.shape[:2]
    picture, scale = Picture(image), min(1, LONGEST_SIDE / max(width, height))
    small = picture.cut(picture.whole, (max(1, round(width * scale)), max(1, round(height * scale))))
    jpeg = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 75))[1].tobytes()
    if newest is None or newest.state in OVERLAID or not newest.snapshot.shows(picture):
        return Preview(jpeg, advice=advise(image, None))
    detection = newest.detection
    outline = tuple((x / width, y / height) for x, y in detection.corners.tolist())
    return Preview(jpeg, outline, detection.best if newest.named else None, advise(image, detection))
