"""What every frame source has in common."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from companion.engine.errors import Problem
from companion.vision.geometry import Image
from companion.vision.sources.mains import mains_hertz


class SourceError(Problem):
    """A source can't give frames. The message names the source and the cause."""


class NoCamera(SourceError):
    """It isn't there at all, as opposed to busy or broken."""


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
    mains: int = field(default_factory=mains_hertz)
    """Hertz. The camera keeps its exposure in step, so that lamps leave no bands in the picture."""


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

    def refocus(self) -> None:
        """Has a camera that is holding its focus find it afresh. May be called from any thread."""

    def close(self) -> None:
        """May be called from any thread, and more than once."""
