"""This module defines what a reader finds in one picture."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points, Region
from companion.vision.learning.deck_memory import look_of
from companion.vision.reading.layout import Letter

SURE = 0.9
"""At this confidence a card is acted on without asking."""

FOREIGN = "foreign"
"""This stands for a card's code where the card belongs to another metrics deck."""


@dataclass(frozen=True, eq=False)
class Detection:
    """A detection is one face-up card in one picture."""

    corners: Points
    """These are the card's four corners, clockwise from its own top left."""
    likelihoods: Mapping[str, float]
    """These are the chances of each card code. Whatever is left of 1 is the chance that it is none of them."""
    uncovered: float
    """This is the chance that no other card lies on this one."""
    indices: Sequence[Image] = ()
    """These are the card's two indices, straightened."""
    handled: float = 0.0
    """This is the chance that a hand is on the card."""
    mirrored: float = 0.0
    """This is the chance that the picture shows the card mirrored. It is named rightly either way."""
    letter: Letter = Letter.OTHER
    blurred: bool = False
    """This is true if the watcher found the card too blurred to be named."""
    no_index: float = 0.0
    """This is the chance that the card has no index to read, as on a joker. Someone must then name it."""

    @cached_property
    def patch(self) -> Patch:
        return Patch.fitted(self.corners)

    @property
    def look(self) -> bytes | None:
        """Gives what deck memory keeps of the card."""
        return look_of(self.indices) if self.indices else None

    @cached_property
    def best(self) -> str:
        return max(self.likelihoods, key=self.likelihoods.__getitem__)

    @property
    def named(self) -> bool:
        """Says whether it is clear which card this is, on top or not."""
        return self.likelihoods[self.best] >= SURE

    @property
    def confidence(self) -> float:
        """Gives the chance that this is the `best` card and lies on top."""
        return self.likelihoods[self.best] * self.uncovered

    @property
    def presence(self) -> float:
        """Gives the chance that a card lies here on top, whether or not it can be named."""
        return min(1.0, sum(self.likelihoods.values()) + self.no_index) * self.uncovered

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0), np.float32)

    @property
    def length(self) -> float:
        """Gives the card's long side, in pixels."""
        return self.patch.length

    def moved_to(self, corners: Points) -> Detection:
        return replace(self, corners=corners)


class Reader(Protocol):
    def cards_in(
        self,
        frame: Image | Picture,
        region: Region | None = None,
        length: float | None = None,
        besides: Sequence[Points] = (),
        hasty: bool = False,
    ) -> list[Detection]:
        """Finds the cards that may be uncovered, likeliest first.

        `region` is where something changed, and `length` a card's long side in pixels, where they are known.
        Cards with their corners in `besides` are known already, and may be left out. With `hasty`, a card in a
        hand may be read roughly, since it will be read again.
        """


def top_card(found: Sequence[Detection]) -> tuple[str | None, float]:
    """Gives a still picture's top card, named only when sure, and the confidence, which a rival lowers."""
    if not found:
        return None, 0.0
    first = found[0]
    rival = max((detection.confidence for detection in found if detection.best != first.best), default=0.0)
    # Both may seem uncovered, but only one is on top.
    first_alone, rival_alone = first.confidence * (1 - rival), rival * (1 - first.confidence)
    confidence = min(first.confidence, first_alone / max(first_alone + rival_alone, 1e-12))
    return (first.best if confidence >= SURE and rival < SURE else None), confidence
