"""`python -m training.voice` gathers speech, has synthetic voices say the calls, and trains the net."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm, trange

from companion.voice.spectrum import BANDS
from training.fit import NATIVE_BFLOAT16, Muon
from training.voice import recordings
from training.voice.net import Spotter, losses
from training.voice.rooms import Rooms
from training.voice.voices import spoken

BATCH = 32
AVERAGING = 0.999
"""What is shipped is a running mean of the weights, which hears real voices better than the last."""
RATE, WARMING_STEPS, SAVE_EVERY = 0.012, 100, 250


def export(net: torch.nn.Module, path: Path) -> None:
    torch.onnx.export(
        net.eval(),
        (torch.zeros(1, 160, BANDS),),
        path,
        input_names=["bands"],
        output_names=["chances"],
        dynamic_axes={"bands": {1: "frames"}, "chances": {2: "steps"}},
        opset_version=17,
        dynamo=False,
    )


@click.command(context_settings={"show_default": True})
@click.option("--steps", default=12000, type=click.IntRange(SAVE_EVERY))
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
    averaging = get_ema_multi_avg_fn(AVERAGING)  # type: ignore[no-untyped-call]
    mean = AveragedModel(net, multi_avg_fn=averaging, use_buffers=True)
    if checkpoint.exists():
        done, weights, means, moments, muon.momenta = torch.load(checkpoint)
        net.load_state_dict(weights)
        mean.load_state_dict(means)
        adam.load_state_dict(moments)
    rooms, recent = Rooms(synthetic, words, sentences, Random(done)), dict[str, float]()
    for step in trange(done + 1, steps + 1, disable=None):
        batch, rate = rooms.batch(BATCH), RATE * min(step / WARMING_STEPS, 1, 2 * (1 - step / steps) + 0.005)
        with torch.autocast("cpu", enabled=NATIVE_BFLOAT16):
            answer = net(batch.bands)
        parts = losses(answer.float(), batch)
        net.zero_grad()
        torch.autograd.backward(list(parts.values()))
        muon.step(rate)
        adam.param_groups[0]["lr"] = rate / 6
        adam.step()
        mean.update_parameters(net)
        recent = {name: 0.98 * recent.get(name, 0) + 0.02 * part.item() for name, part in parts.items()}
        if step % SAVE_EVERY == 0 or step == steps:
            tqdm.write(f"{step}: " + ", ".join(f"{name} {loss:.3f}" for name, loss in recent.items()))
            export(mean.module, work / "calls.onnx")
            states = (each.state_dict() for each in (net, mean, adam))
            torch.save((step, *states, muon.momenta), partial := work / "checkpoint.part")
            partial.replace(checkpoint)


if __name__ == "__main__":
    main()
