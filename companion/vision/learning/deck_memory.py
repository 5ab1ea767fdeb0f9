"""What people have told the table about their deck, kept in its data folder.

A lesson holds pictures of a card's two indices, not what a net made of them, so that it outlives the nets.
"""

from __future__ import annotations

import logging
import os
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zipfile import BadZipFile

import cv2
import numpy as np

from companion.engine.cards import CODES
from companion.vision.geometry import Image
from companion.vision.reading.layout import INDEX_SIZE

FILE = "learnt-deck.npz"
FORMAT = 1
LESSONS_PER_CARD = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Lesson:
    card: str
    indices: Image
    """The two ends, side by side."""


def look_of(indices: Sequence[Image]) -> bytes:
    return cv2.imencode(".jpg", np.hstack(indices), (cv2.IMWRITE_JPEG_QUALITY, 92))[1].tobytes()


class DeckMemory:
    """With no folder, it lasts until the program ends."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / FILE if folder else None
        self._changing = threading.Lock()
        self.lessons = _load(self._path) if self._path and self._path.exists() else ()

    @property
    def cards(self) -> int:
        return len({lesson.card for lesson in self.lessons})

    def teach(self, look: bytes, card: str) -> None:
        indices = cv2.imdecode(np.frombuffer(look, np.uint8), cv2.IMREAD_COLOR)
        if card not in CODES or indices is None or indices.shape[1::-1] != (2 * INDEX_SIZE[0], INDEX_SIZE[1]):
            return
        with self._changing:
            others = [lesson for lesson in self.lessons if not np.array_equal(lesson.indices, indices)]
            outdated = [lesson for lesson in others if lesson.card == card][: 1 - LESSONS_PER_CARD]
            self._keep((*(lesson for lesson in others if lesson not in outdated), Lesson(card, indices)))

    def forget(self) -> None:
        with self._changing:
            self._keep(())

    def _keep(self, lessons: tuple[Lesson, ...]) -> None:
        self.lessons = lessons
        if self._path is None:
            return
        partial = self._path.with_suffix(".part")
        cards, indices = [lesson.card for lesson in lessons], [lesson.indices for lesson in lessons]
        try:
            with partial.open("wb") as file:
                np.savez(file, format=FORMAT, cards=np.array(cards, str), indices=np.array(indices, np.uint8))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self._path)
        except OSError as error:
            log.warning("The learnt deck can't be saved, and will last only until the table stops: %s", error)


def _load(path: Path) -> tuple[Lesson, ...]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            if stored["format"] != FORMAT:
                raise ValueError("it comes from a newer release")
            return tuple(map(Lesson, stored["cards"].tolist(), stored["indices"]))
    except (ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        aside = next(name for n in count(1) if not (name := path.with_suffix(f".unread-{n}")).exists())
        path.replace(aside)
        log.warning("The learnt deck can't be read (%s). It is kept as %s, and learning starts afresh.", error, aside)
        return ()
