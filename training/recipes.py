"""The five nets: each one's shape, examples and loss."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from random import Random

import numpy as np
from torch import Tensor, nn

from companion.vision.geometry import Image
from companion.vision.reading.layout import FACE_SIZE, INDEX_SIZE, Cover, Letter, Print
from training import losses, samples
from training.change_samples import change_example, flipped
from training.nets import Classifier, Comparer, Outliner, PointMap
from training.render.art import Art
from training.render.changes import events
from training.render.paint import Field
from training.render.scenes import FAR, NEAR, Scene, scenes
from training.retouching import retouched

SCENES_PER_LOT, CUTS_PER_SCENE = 100, 2
EVENTS_PER_LOT = 320


@dataclass
class Source:
    """What one lot of examples is made from. The nets that read cards share its scenes."""

    rng: Random
    art: Art

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(islice(scenes(self.rng, self.art, NEAR, NEAR, FAR), SCENES_PER_LOT))


def _from_scenes(
    cut: Callable[[Random, Scene], Iterable[samples.Example]], lengths: tuple[float, float], source: Source
) -> Iterable[samples.Example]:
    """`lengths` are those of the cards in the scenes that a net learns from, in pixels."""
    suited = [scene for scene in source.scenes if lengths[0] <= scene.length <= lengths[1]]
    return (example for scene in suited * CUTS_PER_SCENE for example in cut(source.rng, scene))


def _from_events(source: Source) -> Iterable[samples.Example]:
    return (change_example(source.rng, each) for each in islice(events(source.rng, source.art), EVENTS_PER_LOT))


def _retouched(rng: np.random.Generator, image: Image, target: Field) -> samples.Example:
    return retouched(rng, image), target


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], nn.Module]
    examples: Callable[[Source], Iterable[samples.Example]]
    loss: Callable[[Tensor, Tensor], losses.Parts]
    batch: int
    vary: Callable[[np.random.Generator, Image, Field], samples.Example] = _retouched
    """Makes an example differ each time that it is drawn."""
    store_bytes: float = 6e8


RECIPES = {
    "finder": Recipe(
        partial(PointMap, (8, 16, 32, 48), 1, 9),
        partial(_from_scenes, samples.finder_examples, FAR),
        losses.finder_loss,
        32,
    ),
    "locator": Recipe(
        partial(PointMap, (16, 24, 48, 64), 2, 9),
        partial(_from_scenes, samples.locator_examples, (100, 200)),
        losses.locator_loss,
        24,
    ),
    "face": Recipe(
        partial(Outliner, FACE_SIZE, (24, 40, 64, 80), len(Cover) + 2 + len(Print)),
        partial(_from_scenes, samples.face_examples, (60, 200)),
        losses.face_loss,
        48,
    ),
    "index": Recipe(
        partial(Classifier, INDEX_SIZE, (24, 48, 72, 80), 2 + 2 + len(Letter)),
        partial(_from_scenes, samples.index_examples, (70, 200)),
        losses.index_loss,
        64,
    ),
    "change": Recipe(partial(Comparer, (16, 32, 48, 64, 80)), _from_events, losses.change_loss, 40, flipped, 5e9),
}
