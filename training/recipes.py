"""The four nets: each one's shape, examples, loss and length of training."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from torch import Tensor, nn

from companion.vision.layout import FACE_SIZE, INDEX_SIZE, Lie
from training import losses, samples
from training.nets import Classifier, Outliner, PointMap
from training.render.scenes import Scene


@dataclass(frozen=True)
class Recipe:
    build: Callable[[], nn.Module]
    examples: Callable[[Random, Scene], Iterator[samples.Example]]
    loss: Callable[[Tensor, Tensor], losses.Parts]
    scene_kind: str
    scenes: int
    batch: int
    steps: int


RECIPES = {
    "finder": Recipe(
        partial(PointMap, (8, 16, 32, 48), 1, 4), samples.finder_examples, losses.finder_loss, "far", 22_000, 32, 11_000
    ),
    "locator": Recipe(
        partial(PointMap, (16, 24, 48, 64), 2, 9),
        samples.locator_examples,
        losses.locator_loss,
        "near",
        90_000,
        24,
        29_000,
    ),
    "face": Recipe(
        partial(Outliner, FACE_SIZE, (24, 40, 64, 80), len(Lie)),
        samples.face_examples,
        losses.face_loss,
        "near",
        90_000,
        48,
        26_000,
    ),
    "index": Recipe(
        partial(Classifier, INDEX_SIZE, (24, 48, 72, 80), 2),
        samples.index_examples,
        partial(losses.classifier_loss, verdicts=2),
        "near",
        90_000,
        64,
        19_000,
    ),
}
