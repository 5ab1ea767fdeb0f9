"""What every frame source has in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from companion.vision.geometry import Image


class SourceError(Exception):
    """A source can't give frames. The message names the source and the cause."""


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    at: float
    """Seconds: the video's own time for a file, and the monotonic clock's for a live source."""


@dataclass(frozen=True)
class CameraSettings:
    """What is asked of a Pi camera or a webcam, which gives the nearest that it has."""

    width: int = 1280
    height: int = 720
    rate: int = 30
    steady: bool = True
    """Hold focus, exposure and colour until the room really changes."""


class FrameSource(Protocol):
    @property
    def name(self) -> str:
        """For a person to read: it holds no password."""

    @property
    def frame_count(self) -> int | None:
        """None for a live source, and for a file that doesn't say."""

    @property
    def rate(self) -> float | None:
        """Frames a second; None for a live source."""

    def frames(self) -> Iterator[Frame]:
        """Ends with the file, or on `close`. Raises `SourceError` when the source breaks, hangs or vanishes."""

    def close(self) -> None:
        """May be called from any thread, and more than once."""
