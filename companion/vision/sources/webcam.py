"""USB and built-in webcams."""

from __future__ import annotations

import sys
from pathlib import Path

import cv2

from companion.vision.geometry import Image
from companion.vision.sources.capture import open_capture
from companion.vision.sources.frame import CameraSettings, SourceError

V4L2_DEVICES = Path("/sys/class/video4linux")
V4L2_MANUAL_EXPOSURE, V4L2_AUTO_EXPOSURE = 1, 3
UNLISTED_NUMBERS = [0, 1]


class Webcam:
    def __init__(self, number: int, settings: CameraSettings) -> None:
        self.name = f"Webcam {number}"
        # Elsewhere OpenCV can switch automatic exposure off, but not reliably on again.
        self.adjustable = sys.platform == "linux"
        self._capture = open_capture(number, cv2.CAP_V4L2 if self.adjustable else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise SourceError(f"{self.name} can't be opened. Plug it in, and close any other program that uses it.")
        # Uncompressed, most webcams manage only 10 frames a second at this size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        self._capture.set(cv2.CAP_PROP_FPS, settings.rate)
        self._held = False

    def read(self) -> Image:
        taken, image = self._capture.read()
        if not taken:
            raise SourceError(f"{self.name} gives no picture. Check its cable, and that no other program uses it.")
        return image

    def hold(self) -> None:
        self._set_automatic(False)

    def follow(self) -> None:
        self._set_automatic(True)

    def release(self) -> None:
        if self._held:  # a webcam keeps its settings for the next program
            self.follow()
        self._capture.release()

    def _set_automatic(self, automatic: bool) -> None:
        self._held = not automatic
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, automatic)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, automatic)
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTO_EXPOSURE if automatic else V4L2_MANUAL_EXPOSURE)


def webcam_numbers(devices: Path = V4L2_DEVICES) -> list[int]:
    """The numbers worth trying. A Pi lists dozens of video devices that are codecs, and a webcam's is rarely 0."""
    if not devices.is_dir():
        return UNLISTED_NUMBERS
    on_usb = (node for node in devices.glob("video*") if "usb" in (node / "device" / "subsystem").resolve().name)
    return sorted(int(node.name.removeprefix("video")) for node in on_usb)
