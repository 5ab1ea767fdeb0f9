"""`python -m training.voice` gathers speech and music, has synthetic voices say the calls, and trains a net."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import cast

import click
import torch
from torch.optim.lr_scheduler import LambdaLR
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm, trange

from training.voice import recordings, sounds
from training.voice.careful import CarefulLessons, CarefulNet
from training.voice.quick import QuickLessons, QuickNet
from training.voice.rooms import Rooms
from training.voice.voices import spoken

BATCH = 32
AVERAGING = 0.997
"""What is shipped is a running mean of the weights, which hears real voices better than the last."""
WARMING_STEPS, SAVE_EVERY = 100, 250


def gather(work: Path, rounds: int, rng: Random) -> Rooms:
    sentences = recordings.sentences(work, "train")
    return Rooms(
        spoken(work, [each.text for each in sentences], rounds),
        sentences,
        sounds.clips(work, sounds.TALK["train"]),
        sounds.music(work, "train"),
        sounds.clips(work, sounds.NOISES),
        rng,
    )


@click.command(context_settings={"show_default": True})
@click.argument("name", type=click.Choice(["careful", "quick"]))
@click.option("--steps", default=2250, type=click.IntRange(1))
@click.option("--rounds", default=2, type=click.IntRange(1), help="How often the synthetic voices say their scripts.")
@click.option("--work", default="build/voice", type=click.Path(path_type=Path), help="For the sounds and results.")
def main(name: str, steps: int, rounds: int, work: Path) -> None:
    """Trains one net into WORK/models. After an interruption, run the same command again."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    (work / "models").mkdir(parents=True, exist_ok=True)
    checkpoint = work / f"{name}.pt"
    done, *states = torch.load(checkpoint) if checkpoint.exists() else (0,)
    torch.manual_seed(done)
    rooms = gather(work, rounds, Random(done))
    lessons = CarefulLessons(rooms) if name == "careful" else QuickLessons(rooms)
    net, optimiser, recent = lessons.net, lessons.optimiser, dict[str, float]()
    averaging = get_ema_multi_avg_fn(AVERAGING)  # type: ignore[no-untyped-call]
    mean = AveragedModel(net, multi_avg_fn=averaging, use_buffers=True)
    warming = LambdaLR(optimiser, lambda step: min((step + 1) / WARMING_STEPS, 1))
    for part, state in zip((net, mean, optimiser), states, strict=False):
        part.load_state_dict(state)
    for step in trange(done + 1, steps + 1, disable=None):
        parts = lessons.losses(BATCH)
        optimiser.zero_grad()
        torch.autograd.backward(list(parts.values()))
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2)
        optimiser.step()
        warming.step()
        mean.update_parameters(net)
        recent = {kind: 0.98 * recent.get(kind, 0) + 0.02 * part.item() for kind, part in parts.items()}
        if step % SAVE_EVERY == 0 or step == steps:
            tqdm.write(f"{step}: " + ", ".join(f"{kind} {loss:.3f}" for kind, loss in recent.items()))
            torch.save((step, *(each.state_dict() for each in (net, mean, optimiser))), partial := work / "saving")
            partial.replace(checkpoint)
            cast(CarefulNet | QuickNet, mean.module).export(work / "models" / f"{name}.onnx")


if __name__ == "__main__":
    main()
