"""A video file, frame by frame."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from companion.vision.sources.capture import open_with_ffmpeg
from companion.vision.sources.frame import Frame, SourceError

USUAL_RATE = 30.0
TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg will play a .txt file as terminal art
# Some containers only estimate their length, so a file must fall well short of it to be called damaged.
WHOLE_SHARE = 0.9
WHOLE_SLACK_S = 0.5


class VideoFile:
    """Gives every frame: as fast as they are taken or, when `paced`, none before its time."""

    def __init__(self, path: Path, *, paced: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = str(path)
        self._paced = paced
        self._clock = clock
        self._closed = threading.Event()
        self._decoding = threading.Lock()
        _check_readable(path)
        # An absolute path can't be taken for one of FFmpeg's protocols.
        self._capture = open_with_ffmpeg(str(path.absolute()))
        rate, count = self._capture.get(cv2.CAP_PROP_FPS), self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.rate = rate if rate > 0 else USUAL_RATE
        self.frame_count = int(count) if count > 0 else None
        self._next = self._decode(after=None)
        if self._next is None or self._capture.get(cv2.CAP_PROP_FOURCC) == TEXT_CODEC:
            self.close()
            raise SourceError(f"{path} is not a video, or is damaged.")

    def frames(self) -> Iterator[Frame]:
        started, reached = self._clock(), 0.0
        while (frame := self._next) is not None:
            if self._closed.wait(max(0.0, started + frame.at - self._clock()) if self._paced else 0):
                return
            yield frame
            reached = frame.at + 1 / self.rate
            self._next = self._decode(after=frame.at)
        length = (self.frame_count or 0) / self.rate
        if not self._closed.is_set() and reached < length * WHOLE_SHARE - WHOLE_SLACK_S:
            raise SourceError(f"{self.name} is damaged: it breaks off after {reached:.1f} of its {length:.1f} seconds.")

    def close(self) -> None:
        self._closed.set()
        with self._decoding:
            self._capture.release()

    def _decode(self, after: float | None) -> Frame | None:
        with self._decoding:
            decoded, image = self._capture.read()
            at = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if not decoded:
            return None
        if after is not None and at <= after:  # a bare stream has no time stamps
            at = after + 1 / self.rate
        return Frame(image, max(at, 0.0))


def _check_readable(path: Path) -> None:
    try:
        if not path.exists():
            raise SourceError(f"{path} does not exist.")
        if not path.is_file():
            raise SourceError(f"{path} is {'a folder' if path.is_dir() else 'a device'}, not a video file.")
        with path.open("rb") as file:
            if not file.read(1):
                raise SourceError(f"{path} is empty.")
    except OSError as error:
        raise SourceError(f"{path} can't be read: {error.strerror}.") from error
