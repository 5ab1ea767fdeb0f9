"""The training loop, and writing a net out for the product."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from training.recipes import Recipe
from training.render.scenes import Scene

Batch = tuple[Tensor, Tensor]
LOG_EVERY = 500


class Muon:
    """Momentum, orthogonalised (after Keller Jordan's Muon, with its coefficients).

    PyTorch's own takes only flat weights, and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._momenta = {weight: torch.zeros_like(weight) for weight in weights}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self._momenta.items():
            assert weight.grad is not None
            x = weight.grad.lerp(momentum.lerp_(weight.grad, 0.08), 0.92).flatten(1)
            x = x / (x.norm() + 1e-7)
            for _ in range(4):
                gram = x @ x.T
                x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
            weight.mul_(1 - rate * 0.04).sub_(x.view(weight.shape), alpha=rate)


def batches(recipe: Recipe, scenes: Sequence[Scene], rng: Random) -> Iterator[Batch]:
    def examples() -> Iterator[tuple[Tensor, Tensor]]:
        while True:
            for scene in rng.sample(scenes, len(scenes)):
                for image, target in recipe.examples(rng, scene):
                    yield torch.from_numpy(image), torch.from_numpy(np.asarray(target))

    stream = examples()
    while True:
        images, targets = zip(*islice(stream, recipe.batch), strict=True)
        yield torch.stack(images).permute(0, 3, 1, 2).float(), torch.stack(targets)


def fit(net: nn.Module, recipe: Recipe, stream: Iterator[Batch], steps: int, rate: float) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    net.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    hidden = {name for name, weight in net.named_parameters() if weight.ndim > 1 and not name.startswith("head")}
    muon = Muon([weight for name, weight in net.named_parameters() if name in hidden])
    adam = torch.optim.Adam([weight for name, weight in net.named_parameters() if name not in hidden], fused=True)
    totals: defaultdict[str, float] = defaultdict(float)
    for step, (images, targets) in enumerate(tqdm(islice(stream, steps), total=steps, disable=None), 1):
        pace = rate * min(step / 40, 1, 1.4 * (1 - step / steps) + 0.01)
        parts = recipe.loss(net(images.to(device)), targets.to(device))
        net.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        muon.step(pace)
        adam.param_groups[0]["lr"] = pace / 4
        adam.step()
        for name, part in parts.items():
            totals[name] += part.item()
        if step % LOG_EVERY == 0:
            tqdm.write(f"{step}: " + ", ".join(f"{name} {total / LOG_EVERY:.4f}" for name, total in totals.items()))
            totals.clear()
    net.cpu().eval()


def export(net: nn.Module, example: Tensor, path: Path) -> None:
    free = {0: "count", 2: "height", 3: "width"} if net(example).ndim == 4 else {0: "count"}
    torch.onnx.export(
        net,
        (example[:1].contiguous(),),
        path,
        input_names=["pixels"],
        output_names=["answer"],
        dynamic_axes={"pixels": free, "answer": {axis: f"answer {name}" for axis, name in free.items()}},
        opset_version=17,
        dynamo=False,
    )
