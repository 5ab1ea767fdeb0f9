"""Makes an example look a little different each time that it is drawn."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional


def retouched(pixels: Tensor) -> Tensor:
    """With other sharpness, colour, contrast, lighting and noise. Nothing moves, so the targets hold."""
    count, _, height, width = pixels.shape

    def drawn(spread: float, channels: int = 1) -> Tensor:
        return torch.randn(count, channels, 1, 1, device=pixels.device) * spread

    soft = functional.avg_pool2d(pixels, 3, 1, 1, count_include_pad=False)
    x = pixels.lerp(soft, drawn(0.35).clamp(-0.9, 0.8))
    x = x.lerp(x.mean(1, keepdim=True), drawn(0.15))
    x = (x.clamp(min=0) / 255) ** (drawn(0.15) + drawn(0.03, 3)).exp()
    across, down = (torch.linspace(-1, 1, side, device=pixels.device) for side in (width, height))
    x = x * (255 * (drawn(0.12) + drawn(0.05, 3) - 0.05 + drawn(0.06) * across + drawn(0.06) * down[:, None]).exp())
    return (x + torch.randn_like(x) * drawn(1.5)).clamp(0, 255).contiguous(memory_format=torch.channels_last)
