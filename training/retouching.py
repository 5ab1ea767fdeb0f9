"""Makes a batch of examples look a little different each time that it is drawn."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

GREY_SHARE = 0.18


def retouched(images: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """With other sharpness, colour, contrast and noise. Nothing moves, so the targets hold."""

    def normal(spread: float, channels: int = 1) -> Tensor:
        return spread * torch.randn(len(images), channels, 1, 1, device=images.device)

    x = images / 255
    x = x.lerp(functional.avg_pool2d(x, 3, 1, 1, count_include_pad=False), normal(0.35).clamp(-0.9, 0.8))
    x = x.lerp(x.mean(1, keepdim=True), normal(0.15)).clamp(0, 1)
    x = x ** (normal(0.15) + normal(0.03, 3)).exp() * (255 * (normal(0.12) - 0.05 + normal(0.05, 3)).exp())
    x = x.clamp(max=255).addcmul(torch.randn_like(x), normal(1.5))
    # Night vision has no colour, and sees red ink as pale.
    mix = torch.cat([mean + normal(0.5) for mean in (-0.8, 0.4, 0.2)], 1).softmax(1)
    grey = torch.rand_like(mix[:, :1]) < GREY_SHARE
    return x.lerp((x * mix).sum(1, keepdim=True), grey.float()), targets
