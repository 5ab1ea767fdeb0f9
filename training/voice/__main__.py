"""`python -m training.voice` gathers speech, has synthetic voices say the calls, and trains the net."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path
from random import Random

import click
import onnx
import torch
from onnx.numpy_helper import from_array, to_array
from tqdm import tqdm, trange

from companion.voice.spectrum import BANDS
from training.fit import NATIVE_BFLOAT16, Muon
from training.voice import recordings
from training.voice.net import Spotter, losses
from training.voice.rooms import Rooms
from training.voice.voices import spoken

BATCH = 32
SECOND_ROUND = 2500
"""More steps. The mean of the two rounds' weights hears real voices better than the second's alone."""
RATE, WARMING_STEPS, SAVE_EVERY = 0.012, 100, 250


def export(net: Spotter, path: Path) -> None:
    torch.onnx.export(
        deepcopy(net).eval(),
        (torch.zeros(1, 160, BANDS),),
        path,
        input_names=["bands"],
        output_names=["chances"],
        dynamic_axes={"bands": {1: "frames"}, "chances": {2: "steps"}},
        opset_version=17,
        dynamo=False,
    )


def average(one: Path, other: Path, mean: Path) -> None:
    nets = onnx.load(one), onnx.load(other)
    for weight, twin in zip(*(net.graph.initializer for net in nets), strict=True):
        weight.CopyFrom(from_array((to_array(weight) + to_array(twin)) / 2, weight.name))
    onnx.save(nets[0], mean)


@click.command(context_settings={"show_default": True})
@click.option("--steps", default=12000, type=click.IntRange(SAVE_EVERY), help="Of the first round.")
@click.option("--work", default="build/voice", type=click.Path(path_type=Path), help="For the speech and results.")
def main(steps: int, work: Path) -> None:
    """Trains WORK/calls.onnx. After an interruption, run the same command again."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    work.mkdir(parents=True, exist_ok=True)
    synthetic = spoken(work, [text for text, _ in recordings.sentences(work, "train")])
    words, sentences = (
        recordings.read(each(work, "train")) for each in (recordings.single_words, recordings.sentences)
    )
    torch.manual_seed(0)
    net, checkpoint, done = Spotter().to(memory_format=torch.channels_last), work / "checkpoint.pt", 0
    hidden = {name for name, weight in net.named_parameters() if weight.ndim > 1 and not name.startswith("head")}
    muon = Muon([weight for name, weight in net.named_parameters() if name in hidden])
    adam = torch.optim.Adam([weight for name, weight in net.named_parameters() if name not in hidden], fused=True)
    if checkpoint.exists():
        done, weights, moments, muon.momenta = torch.load(checkpoint)
        net.load_state_dict(weights)
        adam.load_state_dict(moments)
    rooms, recent = Rooms(synthetic, words, sentences, Random(done)), dict[str, float]()
    ends = steps, steps + SECOND_ROUND
    for step in trange(done + 1, ends[1] + 1, disable=None):
        end = ends[step > steps]
        batch, rate = rooms.batch(BATCH), RATE * min(step / WARMING_STEPS, 1, 2 * (1 - step / end) + 0.005)
        with torch.autocast("cpu", enabled=NATIVE_BFLOAT16):
            answer = net(batch.bands)
        parts = losses(answer.float(), batch)
        net.zero_grad()
        torch.autograd.backward(list(parts.values()))
        muon.step(rate)
        adam.param_groups[0]["lr"] = rate / 6
        adam.step()
        recent = {name: 0.98 * recent.get(name, 0) + 0.02 * part.item() for name, part in parts.items()}
        if step % SAVE_EVERY == 0 or step == end:
            tqdm.write(f"{step}: " + ", ".join(f"{name} {loss:.3f}" for name, loss in recent.items()))
            export(net, work / f"{end}.onnx")
            torch.save((step, net.state_dict(), adam.state_dict(), muon.momenta), partial := work / "checkpoint.part")
            partial.replace(checkpoint)
    average(work / f"{ends[0]}.onnx", work / f"{ends[1]}.onnx", work / "calls.onnx")


if __name__ == "__main__":
    main()
