"""`python -m training` renders the scenes and trains the nets."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click
import cv2
import torch

from training.fit import batches, export, fit
from training.pool import pool
from training.recipes import RECIPES


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(RECIPES)))
@click.option("--seed", default=0)
@click.option("--work", default="build/training", type=click.Path(path_type=Path), help="For scenes and results.")
@click.option("--steps", type=int, help="In place of each recipe's own.")
@click.option("--scenes", type=int, help="In place of each recipe's own, in whole thousands.")
@click.option("--rate", default=0.02, help="The highest learning rate.")
@click.option("--resume", is_flag=True, help="Start from the weights that the last run left in the work folder.")
def main(
    names: tuple[str, ...], seed: int, work: Path, steps: int | None, scenes: int | None, rate: float, resume: bool
) -> None:
    """Trains the named nets, or all four, into WORK/models."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    models = work / "models"
    models.mkdir(parents=True, exist_ok=True)
    for name in names or RECIPES:
        click.echo(f"Training the {name} net")
        torch.manual_seed(seed)
        recipe, weights = RECIPES[name], models / f"{name}.pt"
        net = recipe.build()
        if resume:
            net.load_state_dict(torch.load(weights), strict=False)  # a part that is new starts afresh
        rendered = pool(work, recipe.scene_kind, seed, scenes or recipe.scenes)
        stream = batches(recipe, rendered, Random(f"{seed} {steps} {resume}"))
        fit(net, recipe, stream, steps or recipe.steps, rate)
        torch.save(net.state_dict(), weights)
        export(net, next(stream)[0], models / f"{name}.onnx")


main()
