"""Fresh examples for the nets: rendered as they are needed, and kept where the nets learn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.recipes import Recipe, Source
from training.render.art import Art

Examples = Sequence[Tensor]
Lot = dict[str, Examples]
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
            lot[name] = torch.from_numpy(np.stack(images)), torch.from_numpy(np.stack(targets)).half()
        return lot


def lots(recipes: Mapping[str, Recipe], art: Art, seed: int, numbers: range, workers: int) -> Iterator[Lot]:
    """The same lots in the same order, however many workers there are."""
    return iter(DataLoader(_Lots(recipes, art, seed), None, sampler=numbers, num_workers=workers, collate_fn=dict))


class Store:
    """The latest examples for one net, which meets each of them several times."""

    def __init__(self, recipe: Recipe, first: Sequence[Examples], device: torch.device, scale: int = 1) -> None:
        self._room = int(scale * recipe.store_bytes / sum(stack[0].nbytes for stack in first[0]))
        self._stacks = [stack.new_empty((self._room, *stack.shape[1:]), device=device) for stack in first[0]]
        self._added, self._vary, self._device = 0, recipe.vary, device
        self._held = torch.zeros((), dtype=torch.long, device=device)
        for examples in first:
            self.add(examples)

    def add(self, examples: Examples) -> None:
        places = (torch.arange(len(examples[0]), device=self._device) + self._added) % self._room
        for kept, stack in zip(self._stacks, examples, strict=True):
            kept[places] = stack.to(self._device)
        self._added += len(places)
        self._held.fill_(min(self._added, self._room))

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        """Varied pictures, and their targets."""
        places = torch.randint(2**30, (count,), device=self._device) % self._held
        images, targets = (stack.index_select(0, places) for stack in self._stacks)
        return self._vary(images.permute(0, 3, 1, 2), targets.float())
