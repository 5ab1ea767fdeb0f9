"""Fresh examples for the nets: rendered as they are needed, and kept where the nets learn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.recipes import Recipe
from training.render.art import Art
from training.render.scenes import FAR, NEAR, scenes
from training.retouching import retouched
from training.samples import Example

SCENES_PER_LOT = 100
CUTS_PER_SCENE = 2
STORE_BYTES = 6e8
Lot = dict[str, Example]
"""For each net, a stack of pictures and a stack of targets."""


@dataclass
class _Lots(Dataset[Lot]):
    recipes: Mapping[str, Recipe]
    art: Art
    seed: int

    def __getitem__(self, number: int) -> Lot:
        rng, lot = Random(f"{self.seed} {number}"), {}
        rendered = list(islice(scenes(rng, self.art, NEAR, NEAR, FAR), SCENES_PER_LOT))
        for name, recipe in self.recipes.items():
            suited = [scene for scene in rendered if recipe.lengths[0] <= scene.length <= recipe.lengths[1]]
            examples = [example for scene in suited * CUTS_PER_SCENE for example in recipe.examples(rng, scene)]
            images, targets = zip(*examples, strict=True)
            lot[name] = np.stack(images), np.stack(targets).astype(np.float16)
        return lot


def lots(recipes: Mapping[str, Recipe], art: Art, seed: int, numbers: range, workers: int) -> Iterator[Lot]:
    """The same lots in the same order, however many workers there are."""
    return iter(DataLoader(_Lots(recipes, art, seed), None, sampler=numbers, num_workers=workers, collate_fn=dict))


class Store:
    """The latest examples for one net, which meets each of them several times."""

    def __init__(self, first: Example, rng: np.random.Generator, device: torch.device) -> None:
        self._room = int(STORE_BYTES / sum(stack[0].nbytes for stack in first))
        self._stacks = [np.empty_like(stack, shape=(self._room, *stack.shape[1:])) for stack in first]
        self._added, self._rng, self._device = 0, rng, device
        self.add(first)

    def add(self, examples: Example) -> None:
        places = (np.arange(len(examples[0])) + self._added) % self._room
        for kept, stack in zip(self._stacks, examples, strict=True):
            kept[places] = stack
        self._added += len(places)

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        """Retouched pictures, and their targets."""
        places = self._rng.integers(min(self._added, self._room), size=count)
        images, targets = (stack[places] for stack in self._stacks)
        pixels = torch.from_numpy(np.stack([retouched(self._rng, image) for image in images]))
        return pixels.to(self._device).permute(0, 3, 1, 2), torch.from_numpy(targets).to(self._device).float()
