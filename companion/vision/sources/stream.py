"""A camera on the network, such as a phone's."""

from __future__ import annotations

import re

import cv2

from companion.vision.geometry import Image
from companion.vision.sources.capture import open_with_ffmpeg
from companion.vision.sources.frame import SourceError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "tcp", "udp")
TIMEOUT_MS = 5000


class Stream:
    def __init__(self, url: str) -> None:
        self.name = "The stream at " + re.sub(r"(?<=://)[^/]*@|\?.*", "", url)  # a password hides in either
        scheme, _, rest = url.partition("://")
        if scheme.lower() not in SCHEMES:
            raise SourceError(f"{self.name} can't be opened: its address must begin with one of {', '.join(SCHEMES)}.")
        timeouts = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS)
        self._capture = open_with_ffmpeg(f"{scheme.lower()}://{rest}", *timeouts)
        if not self._capture.isOpened():
            raise SourceError(f"{self.name} gives no video. Check the address, and that the camera is on this network.")

    def read(self) -> Image:
        taken, image = self._capture.read()
        if not taken:
            raise SourceError(f"{self.name} has stopped. Check that the camera is awake, and on this network.")
        return image

    def release(self) -> None:
        self._capture.release()
