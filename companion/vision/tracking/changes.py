"""The change net compares a pile with how it was, and says whether a card has been added to it or removed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.vision.geometry import Picture, Points, Region
from companion.vision.reading.detection import Detection, Reader
from companion.vision.reading.layout import in_blocks
from companion.vision.reading.nets import Net, Scores
from companion.vision.sources.frame import Frame
from companion.vision.tracking.comparison import Change, Comparison
from companion.vision.tracking.noticer import Moment
from companion.vision.tracking.snapshot import Snapshot

FRAMES_KEPT = 16
PLAINEST = 3
"""This many frames are averaged, since in any one a hand may pass for a card."""

_net = cache(Net)


class ChangeOdds(NamedTuple):
    """These are logarithms of the odds on each change, against the other two verdicts together."""

    added: float = 0.0
    removed: float = 0.0


class ChangeReader:
    """Runs the net on one picture, or on the frames in which something has moved over the top card."""

    def __init__(self, reader: Reader, models: Path, straighten: Callable[[Picture], Picture]) -> None:
        self._reader, self._net, self._straighten = reader, _net(models / "change.onnx"), straighten
        self._frames, self._comparison = list[Frame](), lru_cache(maxsize=1)(Comparison)

    def add(self, moment: Moment) -> None:
        frames = (*moment.passage, moment.frame) if moment.changed else ()
        self._frames.extend(each for each in frames if each not in self._frames)
        del self._frames[FRAMES_KEPT // 2 : -FRAMES_KEPT // 2]  # a card comes or goes at the start and at the end

    def restart(self) -> None:
        self._frames.clear()

    def since(self, card: Snapshot, picture: Picture, outline: Points | None = None) -> ChangeOdds:
        """Says what the picture shows, or with an `outline`, what the card in that outline is."""
        return ChangeOdds(*self._odds(card, [picture], outline)[0].tolist())

    def in_passing(self, card: Snapshot, until: float) -> ChangeOdds:
        """Gives what the plainest frames before this time showed. That is slow, so it is for close cases."""
        return ChangeOdds(*np.sort(self._odds(card, self._pictures(until)), axis=0)[-PLAINEST:].mean(axis=0).tolist())

    def cards_near(self, card: Snapshot, until: float) -> Iterator[Detection]:
        """Yields the cards that were seen near this one's place while it showed no corner there."""
        length, centre = card.patch.length, card.patch.centre
        first, last = centre - 1.5 * length * (1 + 1j), centre + 1.5 * length * (1 + 1j)
        box = Region(*map(round, (first.real, first.imag, last.real, last.imag)))
        for picture in (picture for picture in self._pictures(until) if not card.ends_in(picture)):
            yield from self._reader.cards_in(picture, box, length)

    def _pictures(self, until: float) -> list[Picture]:
        return [self._straighten(Picture(frame.image)) for frame in self._frames if frame.at < until]

    def _odds(self, card: Snapshot, pictures: Sequence[Picture], outline: Points | None = None) -> Scores:
        if not (card.picture and pictures):
            return np.zeros((1, 2))
        comparison = self._comparison(card.patch, card.without, card.picture)
        shown = (comparison.with_now(picture, outline) for picture in pictures)
        scores = self._net.answers([np.dstack([in_blocks(each) for each in three]) for three in shown])
        same, added, removed = (scores[:, each] for each in Change)
        return np.column_stack([added - np.logaddexp(same, removed), removed - np.logaddexp(same, added)])
