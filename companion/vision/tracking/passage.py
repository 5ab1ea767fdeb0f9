"""This module looks back at what moved over the top card. That is slow, so the judge asks only in a close case."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.vision.geometry import Picture, Region
from companion.vision.reading.detection import Detection, Reader
from companion.vision.sources.frame import Frame
from companion.vision.tracking.noticer import APPROACH, Moment
from companion.vision.tracking.snapshot import Snapshot

FRAMES_KEPT = 16
LEAVING = 4
"""These last frames show the hand as it leaves."""


class Approach(NamedTuple):
    """Says what came near a card while it still lay in its place."""

    covered: float
    """This is the chance that another card came over it."""
    paper: float
    """This much paper came and did not go away, as a share of a card."""
    sudden: bool
    """A hand takes a while to reach a card and move it, but another card hides both of its corners at once."""


class Passage:
    """Holds the frames in which something has moved over the top card since it was last seen."""

    def __init__(self, reader: Reader, straighten: Callable[[Picture], Picture]) -> None:
        self._reader, self._straighten = reader, straighten
        self._frames = list[Frame]()

    def add(self, moment: Moment) -> None:
        frames = (*moment.passage, moment.frame) if moment.changed else ()
        self._frames.extend(each for each in frames if each not in self._frames)
        del self._frames[FRAMES_KEPT // 2 : -FRAMES_KEPT // 2]  # a card comes or goes at the start and at the end

    def restart(self) -> None:
        """Forgets all but the last frames, in which the next card may be on its way already."""
        del self._frames[:-APPROACH]

    def approach_to(self, card: Snapshot) -> Approach:
        pictures = self._pictures()
        in_place = [picture for picture in pictures if card.ends_in(picture, 2)]
        covered = max((self._reader.covered(picture, card.patch.corners) for picture in in_place), default=0)
        sudden = len(in_place) <= APPROACH + 1 and len(pictures) >= APPROACH + 4
        if not (in_place and card.picture):
            return Approach(covered, 0, sudden)
        # A pale hand passes for paper too, but it goes away again.
        came, went = card.paper_added(card.picture, in_place), card.paper_added(pictures[-1], pictures[-LEAVING:])
        return Approach(covered, came - went, sudden)

    def away_from(self, card: Snapshot) -> Iterator[Detection]:
        """Yields the cards that were seen near this one's place while it showed no corner there."""
        length, centre = card.patch.length, card.patch.centre
        first, last = centre - 1.5 * length * (1 + 1j), centre + 1.5 * length * (1 + 1j)
        box = Region(*map(round, (first.real, first.imag, last.real, last.imag)))
        for picture in (picture for picture in self._pictures() if not card.ends_in(picture)):
            yield from self._reader.cards_in(picture, box, length)

    def _pictures(self) -> list[Picture]:
        return [self._straighten(Picture(frame.image)) for frame in self._frames]
