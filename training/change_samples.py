"""Cuts the change net's examples out of an event, the way that the watcher will cut them out of three frames."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from companion.vision.geometry import Image, Patch, Picture, Points
from companion.vision.tracking.comparison import SIZE, Change, Comparison
from training.render.changes import Card, Event, Shot
from training.render.paint import Field
from training.samples import Example

CELLS = (40, 40)
HAND = 255


def _owners(shot: Shot, numbers: dict[Card, int], window: Patch) -> Image:
    """Numbers what shows at each pixel of the window. A card that has been moved has a new number."""
    owners = np.zeros(SIZE[::-1], np.uint8)
    for card, corners in shot.outlines.items():
        outline = (window.shares_of(corners) * SIZE).astype(np.int32)
        cv2.fillConvexPoly(owners, outline, (numbers.setdefault(card, len(numbers) + 1),))
    owners[Picture(shot.hand).cut(window, SIZE) > 127] = HAND
    return owners


def _rough(rng: Random, corners: Points) -> Points:
    """As the reader would outline it."""
    error = Patch.fitted(corners).length * rng.choices((0.01, 0.035), (9, 1))[0]
    return np.asarray(corners + np.array([(rng.gauss(0, error), rng.gauss(0, error)) for _ in corners], np.float32))


def _outlined(rng: Random, event: Event) -> tuple[Points | None, Change]:
    """The outline of the card that the reader found, if it was asked, and the verdict on that card."""
    cards = list(event.now.outlines)
    if not cards or rng.random() < (0.7 if cards[-1].height else 0.25):
        return None, event.change
    if cards[-1].height and event.change is Change.ADDED and rng.random() < 0.7:  # the next is only on its way
        return _rough(rng, event.now.outlines[event.top]), Change.SAME
    return _rough(rng, event.now.outlines[cards[-1]]), event.change


def change_example(rng: Random, event: Event) -> Example:
    """The targets are the verdict, then maps of what shows: as before, as earlier still, the old card, and edges."""
    top, (outline, change) = Patch.fitted(_rough(rng, event.before.outlines[event.top])), _outlined(rng, event)
    shots, numbers = (event.without, event.before, event.now), dict[Card, int]()
    images = [each and each.image for each in shots]
    if rng.random() < 0.15:  # the frame's edge
        seen = np.ones_like(event.now.image)
        np.rot90(seen, rng.randrange(4))[: rng.randint(10, 70)] = 0
        images = [None if each is None else each * seen for each in images]
    earlier, then, later = (None if each is None else Picture(each) for each in images)
    assert then and later
    comparison = Comparison(rng.choice((top, top.turned())), earlier, then)
    without, before, now = (_owners(each or event.before, numbers, comparison.window) for each in shots)
    old = [number for card, number in numbers.items() if event.top in (card, card.shoved_from)]
    maps = (
        now == before,
        (now == without) & (now != before),
        np.isin(now, old),
        cv2.morphologyEx(now, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0,
    )
    small = (cv2.resize(each.astype(np.float32), CELLS, interpolation=cv2.INTER_AREA).ravel() for each in maps)
    return np.dstack(comparison.with_now(later, outline)), np.concatenate([[change], *small])


def flipped(rng: np.random.Generator, image: Image, target: Field) -> Example:
    """Each example says so little that the net would learn it by heart, if it met the same one twice."""
    across, down = rng.choice((1, -1), 2)
    maps = target[1:].reshape(-1, *CELLS)[:, ::down, ::across]
    image = image if across == down == 1 else cv2.flip(image, -1 if across == down else int(down == 1))
    return image, np.concatenate([target[:1], maps.ravel()])
