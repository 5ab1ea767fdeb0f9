"""Fresh examples for the nets: rendered as they are needed, and kept where the nets learn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.recipes import Recipe, Source
from training.render.art import Art
from training.samples import Example

Lot = dict[str, Example]
"""For each net, a stack of pictures and a stack of targets."""


@dataclass
class _Lots(Dataset[Lot]):
    recipes: Mapping[str, Recipe]
    art: Art
    seed: int

    def __getitem__(self, number: int) -> Lot:
        source, lot = Source(Random(f"{self.seed} {number}"), self.art), {}
        for name, recipe in self.recipes.items():
            images, targets = zip(*recipe.examples(source), strict=True)
            lot[name] = np.stack(images), np.stack(targets).astype(np.float16)
        return lot


def lots(recipes: Mapping[str, Recipe], art: Art, seed: int, numbers: range, workers: int) -> Iterator[Lot]:
    """The same lots in the same order, however many workers there are."""
    return iter(DataLoader(_Lots(recipes, art, seed), None, sampler=numbers, num_workers=workers, collate_fn=dict))


class Store:
    """The latest examples for one net, which meets each of them several times."""

    def __init__(self, recipe: Recipe, first: Example, rng: np.random.Generator, device: torch.device) -> None:
        self._room = int(recipe.store_bytes / sum(stack[0].nbytes for stack in first))
        self._stacks = [np.empty_like(stack, shape=(self._room, *stack.shape[1:])) for stack in first]
        self._added, self._vary, self._rng, self._device = 0, recipe.vary, rng, device
        self.add(first)

    def add(self, examples: Example) -> None:
        places = (np.arange(len(examples[0])) + self._added) % self._room
        for kept, stack in zip(self._stacks, examples, strict=True):
            kept[places] = stack
        self._added += len(places)

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        """Varied pictures, and their targets."""
        places = self._rng.integers(min(self._added, self._room), size=count)
        varied = (self._vary(self._rng, *(stack[place] for stack in self._stacks)) for place in places)
        images, targets = (
            torch.from_numpy(np.stack(each)).to(self._device).float() for each in zip(*varied, strict=True)
        )
        return images.permute(0, 3, 1, 2), targets
