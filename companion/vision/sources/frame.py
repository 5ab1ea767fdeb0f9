"""This module holds what every frame source has in common."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np
import simplejpeg  # type: ignore[import-untyped, unused-ignore]

from companion.engine.errors import Problem
from companion.vision.geometry import Image
from companion.vision.sources.mains import mains_hertz

GREY_SIDE = 240
MOST_HALVINGS = 3
"""A JPEG decodes to an eighth of its size at the least."""
START_OF_SCAN, JPEG_END = b"\xff\xda", b"\xff\xd9"


class SourceError(Problem):
    """A source can't give frames. The message names the source and the cause."""


class NoCamera(SourceError):
    """The camera isn't there at all, as opposed to busy or broken."""


class BrokenFrame(Exception):
    """A JPEG is garbled or cut short. The next one may be whole."""


class Frame:
    """A frame is one picture from a source. Each form of it is worked out when first asked for, on any thread."""

    gap = 0.0
    """The table went unseen for this many seconds before this frame. It is infinite for a phone's first frame."""

    def __init__(self, image: Image, at: float, grey: Image | None = None) -> None:
        self._image = image
        self.size: tuple[int, int] = (image.shape[1], image.shape[0])
        """The size is the whole picture's width and height."""
        self.nbytes = image.nbytes
        """The frame takes this much memory while it waits unread."""
        self.at = at
        """This is the second of its capture, in a file's own time or by the monotonic clock for a live source."""
        if grey is not None:
            self.grey = grey

    @property
    def image(self) -> Image:
        """Gives the whole picture, in BGR."""
        return self._image

    @cached_property
    def grey(self) -> Image:
        """Gives the picture in grey, halved for as long as its longer side keeps `GREY_SIDE` pixels."""
        return halved(cv2.cvtColor(self.image, cv2.COLOR_BGR2GRAY), GREY_SIDE)

    def reduced(self, side: int) -> Image:
        """Gives the picture in BGR, halved for as long as its longer side keeps `side` pixels."""
        return halved(self.image, side)

    def check(self) -> None:
        """Raises `BrokenFrame` if the frame can't be decoded."""


class JpegFrame(Frame):
    """This kind of frame stays compressed. A JPEG decodes straight to a small size, in a third of the time."""

    def __init__(self, jpeg: bytes, at: float) -> None:
        try:
            height, width, *_ = simplejpeg.decode_jpeg_header(jpeg, strict=False)
        except (ValueError, KeyError, IndexError) as error:
            raise BrokenFrame from error
        if min(width, height) < 1 or jpeg.find(START_OF_SCAN, max(0, jpeg.rfind(JPEG_END))) >= 0:
            raise BrokenFrame
        self._jpeg, self.size, self.nbytes, self.at = jpeg, (width, height), len(jpeg), at

    @cached_property
    def image(self) -> Image:
        return self._decode("BGR", max(self.size))

    @cached_property
    def grey(self) -> Image:
        return self._decode("GRAY", GREY_SIDE)[..., 0]

    def reduced(self, side: int) -> Image:
        return self._decode("BGR", side)

    def check(self) -> None:
        # Only decoding shows whether it can be decoded, and the watcher wants the grey picture anyway.
        self.nbytes = len(self._jpeg) + self.grey.nbytes

    def _decode(self, colours: str, side: int) -> Image:
        width, height = (math.ceil(each / 2 ** halvings(self.size, side)) for each in self.size)
        try:
            # Many webcams pad their frames, which a strict decoder refuses.
            pixels = simplejpeg.decode_jpeg(
                self._jpeg, colours, fastdct=True, fastupsample=True, min_width=width, min_height=height, strict=False
            )
        except ValueError as error:
            raise BrokenFrame from error
        return np.asarray(pixels)


def halvings(size: Sequence[int], side: int) -> int:
    """Counts how often a picture of this size can be halved, and keep `side` pixels along its longer side."""
    return min(MOST_HALVINGS, max(0, math.floor(math.log2(max(size) / side))))


def halved(image: Image, side: int) -> Image:
    # OpenCV halves a picture twice in less than half the time that it takes to quarter it.
    for _ in range(halvings(image.shape[:2], side)):
        image = cv2.resize(image, ((image.shape[1] + 1) // 2, (image.shape[0] + 1) // 2), interpolation=cv2.INTER_AREA)
    return image


@dataclass(frozen=True)
class CameraSettings:
    """These settings are asked of a Pi camera or a webcam, which gives the nearest that it has."""

    width: int = 1280
    height: int = 720
    rate: int = 15
    """The rate is in frames a second. A brisk deal needs no more, and each one costs a Pi about 10 ms."""
    steady: bool = True
    """A steady camera holds its focus, exposure and colour until the room really changes."""
    mains: int = field(default_factory=mains_hertz)
    """The camera keeps its exposure in step with this many hertz, so that lamps leave no bands in the picture."""


class FrameSource(Protocol):
    @property
    def name(self) -> str:
        """Gives a name for a person to read, which holds no password."""

    @property
    def frame_count(self) -> int | None:
        """Counts the frames, or gives None for a live source and for a file that doesn't say."""

    @property
    def rate(self) -> float | None:
        """Gives the frames a second, or None for a live source."""

    def frames(self) -> Iterator[Frame]:
        """Gives frames until the file ends or is closed. Raises `SourceError` if the source breaks, hangs or goes."""

    def refocus(self) -> None:
        """Has a camera that is holding its focus find it afresh. May be called from any thread."""

    def close(self) -> None:
        """Closes the source. It may be called from any thread, and more than once."""
