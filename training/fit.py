"""One net's learning, and writing it out for the product."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from training.losses import Parts
from training.recipes import Recipe
from training.supply import Examples, Store

STEPS_BEFORE_RECORDING = 3
"""A GPU chooses its kernels in these."""


class Muon:
    """Momentum, orthogonalised (after Keller Jordan's Muon, with its coefficients).

    PyTorch's own takes only flat weights, and works in bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._weights, self.momenta = weights, [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            assert weight.grad is not None
            x = weight.grad.lerp(momentum.lerp_(weight.grad, 0.08), 0.92).flatten(1)
            x = x / (x.norm() + 1e-7)
            for _ in range(4):
                gram = x @ x.T
                x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            weight.mul_(1 - rate * 0.04).sub_(rate * x.view(weight.shape))


class Learner:
    def __init__(self, net: nn.Module, recipe: Recipe, store: Store, batch: int, device: torch.device) -> None:
        self._net, self._loss, self._store, self._batch = net, recipe.loss, store, batch
        net.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        hidden = {name for name, weight in net.named_parameters() if weight.ndim > 1 and not name.startswith("head")}
        self._muon = Muon([weight for name, weight in net.named_parameters() if name in hidden])
        others = [weight for name, weight in net.named_parameters() if name not in hidden]
        self._rate = torch.zeros((), device=device)
        self._adam = torch.optim.Adam(others, self._rate.clone(), fused=True, capturable=self._rate.is_cuda)
        # Emulated, bfloat16 would be far slower. Native, it takes a third off each step.
        self._halved = self._rate.is_cuda or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        self._stream = torch.cuda.Stream() if self._rate.is_cuda else None  # type: ignore[no-untyped-call]
        self._recorded: torch.cuda.CUDAGraph | None = None
        self._steps = 0
        self._recent: Parts = {}

    @property
    def losses(self) -> str:
        return ", ".join(f"{name} {part.item():.4f}" for name, part in self._recent.items())

    def stock(self, examples: Examples) -> None:
        with self._apart():
            self._store.add(examples)

    def learn(self, rate: float) -> None:
        """On a GPU, a step of so small a net is mostly Python's time, so it is recorded once and then replayed."""
        with self._apart():
            self._rate.fill_(rate)
            if self._stream and self._steps == STEPS_BEFORE_RECORDING:
                self._recorded = torch.cuda.CUDAGraph()
                with torch.cuda.graph(self._recorded, stream=self._stream):
                    self._step()
            (self._recorded.replay if self._recorded else self._step)()
        self._steps += 1

    def _apart(self) -> AbstractContextManager[object]:
        """Lets the nets learn side by side on a GPU, since one alone can't fill it."""
        return torch.cuda.stream(self._stream) if self._stream else nullcontext()

    def _step(self) -> None:
        images, targets = self._store.draw(self._batch)
        with torch.autocast(images.device.type, torch.bfloat16, self._halved, cache_enabled=False):
            answers = self._net(images)
        parts = self._loss(answers.float(), targets)
        self._net.zero_grad()
        torch.autograd.backward(list(parts.values()))
        self._muon.step(self._rate)
        self._adam.param_groups[0]["lr"].copy_(self._rate / 3)
        self._adam.step()
        for name, part in parts.items():
            self._recent.setdefault(name, part.detach().clone()).lerp_(part.detach(), 0.01)

    def state(self) -> dict[str, Any]:
        return {"net": self._net.state_dict(), "adam": self._adam.state_dict(), "muon": self._muon.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        self._net.load_state_dict(state["net"])
        # The groups say how the optimiser runs on a device, and this may be another.
        self._adam.load_state_dict(self._adam.state_dict() | {"state": state["adam"]["state"]})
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
