"""One net's learning, and writing it out for the product."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from training.losses import Parts
from training.recipes import Recipe
from training.supply import Store

NATIVE_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""It takes a third off each step. Emulated, it would be far slower."""


class Muon:
    """Momentum, orthogonalised (after Keller Jordan's Muon, with its coefficients).

    PyTorch's own takes only flat weights, and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._weights, self.momenta = weights, [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            x = weight.grad.lerp(momentum.lerp_(weight.grad, 0.08), 0.92).flatten(1)
            x = x / (x.norm() + 1e-7)
            for _ in range(4):
                gram = x @ x.T
                x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            weight.mul_(1 - rate * 0.04).sub_(x.view(weight.shape), alpha=rate)


class Learner:
    def __init__(self, net: nn.Module, recipe: Recipe, store: Store, batch: int, device: torch.device) -> None:
        self._net, self._loss, self._store, self._batch = net, recipe.loss, store, batch
        net.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        hidden = {name for name, weight in net.named_parameters() if weight.ndim > 1 and not name.startswith("head")}
        self._muon = Muon([weight for name, weight in net.named_parameters() if name in hidden])
        others = [weight for name, weight in net.named_parameters() if name not in hidden]
        self._adam = torch.optim.Adam(others, fused=True)
        self._recent: Parts = {}

    @property
    def losses(self) -> str:
        return ", ".join(f"{name} {part.item():.4f}" for name, part in self._recent.items())

    def learn(self, rate: float) -> None:
        images, targets = self._store.draw(self._batch)
        with torch.autocast("cpu", enabled=NATIVE_BFLOAT16):
            answers = self._net(images)
        parts = self._loss(answers.float(), targets)
        self._net.zero_grad()
        torch.autograd.backward(list(parts.values()))
        self._muon.step(rate)
        self._adam.param_groups[0]["lr"] = rate / 3
        self._adam.step()
        for name, part in parts.items():
            self._recent.setdefault(name, part.detach().clone()).lerp_(part.detach(), 0.01)

    def state(self) -> dict[str, Any]:
        return {"net": self._net.state_dict(), "adam": self._adam.state_dict(), "muon": self._muon.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        self._net.load_state_dict(state["net"])
        self._adam.load_state_dict(state["adam"])
        self._muon.momenta = state["muon"]

    def export(self, path: Path) -> None:
        net = deepcopy(self._net).cpu().eval()
        example = self._store.draw(1)[0].cpu().contiguous()
        free = {0: "count", 2: "height", 3: "width"} if net(example).ndim == 4 else {0: "count"}
        torch.onnx.export(
            net,
            (example,),
            path,
            input_names=["pixels"],
            output_names=["answer"],
            dynamic_axes={"pixels": free, "answer": {axis: f"answer {name}" for axis, name in free.items()}},
            opset_version=17,
            dynamo=False,
        )
