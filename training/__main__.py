"""`python -m training` renders the scenes and trains the nets."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm, trange

from companion.vision.reading.nets import MODELS
from training.fit import Learner
from training.recipes import RECIPES
from training.render.art import load_art
from training.shipped import load_shipped
from training.supply import Lot, Store, lots

SAVE_EVERY = 250
WARMING_STEPS = 100
"""The rate rises for these, holds until half way, then falls. So until then, a run can be resumed with more steps."""
STEPS_PER_LOT = 20
LOTS_AHEAD = 20
"""Rendered before the first step, and again after an interruption, so that the first examples aren't overused."""


def _stock(stores: dict[str, Store], fresh: Iterable[Lot]) -> None:
    for lot in fresh:
        for name, examples in lot.items():
            stores[name].add(examples)


def _save(work: Path, settings: object, step: int, learners: dict[str, Learner]) -> None:
    states = {name: learner.state() for name, learner in learners.items()}
    torch.save({"settings": settings, "step": step, "learners": states}, partial := work / "checkpoint.part")
    for name, learner in learners.items():
        tqdm.write(f"{step} {name}: {learner.losses}")
        learner.export(work / "models" / f"{name}.onnx")
    partial.replace(work / "checkpoint.pt")


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option("--seed", default=0)
@click.option("--steps", default=5000, type=click.IntRange(1), help="For each net.")
@click.option("--rate", default=0.003, help="The highest learning rate. From nothing, 0.012 suits.")
@click.option(
    "--start",
    default=MODELS,
    type=click.Path(exists=True, path_type=Path),
    show_default="the product's",
    help="The nets to go on from. One that the folder lacks starts from nothing.",
)
@click.option("--work", default="build/training", type=click.Path(path_type=Path), help="For the art and results.")
@click.option("--workers", default=(os.cpu_count() or 1) - 1, help="Extra processes that render.")
def main(names: tuple[str, ...], seed: int, steps: int, rate: float, start: Path, work: Path, workers: int) -> None:
    """Trains the named nets, or all five, into WORK/models. After an interruption, run the same command again."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    recipes, checkpoint = {name: RECIPES[name] for name in names or RECIPES}, work / "checkpoint.pt"
    settings = (list(recipes), seed, rate)
    saved: dict[str, Any] = torch.load(checkpoint, device) if checkpoint.exists() else {"settings": settings, "step": 0}
    if saved["settings"] != settings:
        raise click.ClickException(f"{checkpoint} is from a run with other settings. Delete it to start afresh.")
    torch.manual_seed(seed)
    rng = np.random.default_rng([seed, saved["step"]])
    numbers = range(saved["step"] // STEPS_PER_LOT, steps // STEPS_PER_LOT + LOTS_AHEAD + 2)
    supply = lots(recipes, load_art(work / "art", "training"), seed, numbers, workers)
    stores = {name: Store(recipes[name], examples, rng, device) for name, examples in next(supply).items()}
    _stock(stores, islice(supply, min(LOTS_AHEAD, steps - saved["step"])))
    (work / "models").mkdir(parents=True, exist_ok=True)
    learners = {}
    for name, recipe in recipes.items():
        net = recipe.build().to(device)
        if (shipped := start / f"{name}.onnx").exists():
            load_shipped(net, shipped, stores[name].draw(256)[0])
        learners[name] = Learner(net, recipe, stores[name], recipe.batch, device)
        if saved["step"]:
            learners[name].restore(saved["learners"][name])
    for step in trange(saved["step"] + 1, steps + 1, disable=None):
        if step % STEPS_PER_LOT == 0:
            _stock(stores, [next(supply)])
        for learner in learners.values():
            learner.learn(rate * min(step / WARMING_STEPS, 1, 2 * (1 - step / steps) + 0.005))
        if step % SAVE_EVERY == 0 or step == steps:
            _save(work, settings, step, learners)


if __name__ == "__main__":
    main()
