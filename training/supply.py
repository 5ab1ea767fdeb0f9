"""Fresh examples for the nets: rendered on every spare core, and kept where the nets learn."""

from __future__ import annotations

import os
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
from training.samples import Example

SCENES_PER_LOT = 100
CUTS_PER_SCENE = 2
STORE_BYTES = 1.5e9
Lot = dict[str, Example]
"""For each net, a stack of pictures and a stack of targets."""


@dataclass
class _Lots(Dataset[Lot]):
    recipes: Mapping[str, Recipe]
    art: Art
    seed: int
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> Lot:
        rng, lot = Random(f"{self.seed} {number}"), {}
        rendered = list(islice(scenes(rng, self.art, NEAR, NEAR, FAR), SCENES_PER_LOT))
        for name, recipe in self.recipes.items():
            suited = [scene for scene in rendered if recipe.lengths[0] <= scene.length <= recipe.lengths[1]]
            examples = [example for scene in suited * CUTS_PER_SCENE for example in recipe.examples(rng, scene)]
            images, targets = zip(*examples, strict=True)
            lot[name] = np.stack(images), np.stack(targets).astype(np.float16)
        return lot


def lots(recipes: Mapping[str, Recipe], art: Art, seed: int, count: int) -> Iterator[Lot]:
    """The same lots in the same order, however many cores there are."""
    spare_cores = (os.cpu_count() or 1) - 1
    return iter(DataLoader(_Lots(recipes, art, seed, count), None, num_workers=spare_cores, collate_fn=dict))


class Store:
    """The latest examples for one net, which meets each of them several times."""

    def __init__(self, first: Example, device: torch.device) -> None:
        self._room = int(STORE_BYTES / sum(stack[0].nbytes for stack in first))
        self._stacks = [
            torch.from_numpy(stack).new_empty((self._room, *stack.shape[1:]), device=device) for stack in first
        ]
        self._added, self._device = 0, device
        self.add(first)

    def add(self, examples: Example) -> None:
        count = len(examples[0])
        places = (torch.arange(count, device=self._device) + self._added) % self._room
        for kept, stack in zip(self._stacks, examples, strict=True):
            kept[places] = torch.from_numpy(stack).to(kept.device)
        self._added += count

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        places = torch.randint(min(self._added, self._room), (count,), device=self._device)
        images, targets = (stack[places] for stack in self._stacks)
        return images.permute(0, 3, 1, 2).float(), targets.float()
