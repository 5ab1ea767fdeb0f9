"""`python -m training` renders the scenes and trains the nets."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from pathlib import Path

import click
import cv2
import torch
from tqdm import tqdm, trange

from training.fit import Learner
from training.recipes import RECIPES
from training.render.art import load_art
from training.supply import SCENES_PER_LOT, Store, lots


@dataclass(frozen=True)
class Plan:
    scenes: int
    steps: int
    batches: int
    """How many of a recipe's batches make one step."""


PLANS = {"cpu": Plan(120_000, 40_000, 1), "cuda": Plan(400_000, 40_000, 4)}
SAVE_EVERY = 1000


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option("--seed", default=0)
@click.option("--work", default="build/training", type=click.Path(path_type=Path), help="For the art and results.")
@click.option("--steps", type=click.IntRange(1), help="For each net.")
@click.option("--scenes", type=click.IntRange(1), help="In all. There are more by default with a GPU.")
@click.option("--rate", default=0.012, help="The highest learning rate.")
@click.option("--resume", is_flag=True, help="Start from the weights that the last run left. Give another seed.")
def main(
    names: tuple[str, ...], seed: int, work: Path, steps: int | None, scenes: int | None, rate: float, resume: bool
) -> None:
    """Trains the named nets, or all four, into WORK/models."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    plan = PLANS[device.type]
    plan = replace(plan, steps=steps or plan.steps, scenes=scenes or plan.scenes)
    recipes, count = {name: RECIPES[name] for name in names or RECIPES}, math.ceil(plan.scenes / SCENES_PER_LOT)
    supply = lots(recipes, load_art(work / "art", "training"), seed, count)
    stores = {name: Store(examples, device) for name, examples in next(supply).items()}
    (models := work / "models").mkdir(parents=True, exist_ok=True)
    learners = {}
    for name, recipe in recipes.items():
        net = recipe.build()
        if resume:
            net.load_state_dict(torch.load(models / f"{name}.pt"))
        learners[name] = Learner(net, recipe, stores[name], recipe.batch * plan.batches, device)
    for step in trange(plan.steps, disable=None):
        progress = (step + 1) / plan.steps
        for _ in range((count - 1) * (step + 1) // plan.steps - (count - 1) * step // plan.steps):
            for name, examples in next(supply).items():
                stores[name].add(examples)
        for name, learner in learners.items():
            learner.learn(rate * min(progress / 0.03, 1, 1.3 * (1 - progress) + 0.005))
            if (step + 1) % SAVE_EVERY == 0 or progress == 1:
                tqdm.write(f"{step + 1} {name}: {learner.losses}")
                learner.save(models / name)


if __name__ == "__main__":
    main()
