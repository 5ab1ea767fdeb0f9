"""A net that hears calls. At each step it uses only the last second and a half of sound."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.voice.spectrum import BANDS, WORDS
from training.voice.rooms import MOST_CALLS, SILENT, Batch
from training.voice.words import PHONES

WIDTH = 128
LOUDEST_OF = 64
"""Frames. Each is heard against the loudest of these, so the microphone's gain doesn't matter."""
RANGE = 12


def _causal(before: int, after: int, size: tuple[int, int], stride: int = 1, dilation: int = 1) -> nn.Sequential:
    """Over time × bands."""
    padding = nn.ZeroPad2d((size[1] // 2, size[1] // 2, dilation * (size[0] - stride), 0))
    layer = nn.Conv2d(before, after, size, stride, dilation=(dilation, 1), bias=False)
    return nn.Sequential(padding, layer, nn.BatchNorm2d(after), nn.ReLU())


class Spotter(nn.Module):
    """In training it also spells out all speech as phones, which teaches it real voices though none says a call."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(_causal(1, 16, (4, 5), 2), _causal(16, 32, (3, 3), 2))
        self.mix = _causal(32 * BANDS // 4, WIDTH, (1, 1))
        self.blocks = nn.ModuleList(_causal(WIDTH, WIDTH, (3, 1), dilation=each) for each in (1, 1, 2, 2, 3, 3))
        self.head = nn.Conv2d(WIDTH, len(WORDS) + len(PHONES) + 1, 1)
        with torch.no_grad():
            self.head.get_parameter("bias")[: len(WORDS)] = -5  # calls are rare

    def forward(self, bands: Tensor) -> Tensor:
        loudness = functional.pad(bands.amax(2)[:, None], (LOUDEST_OF - 1, 0), value=-99.0)
        loudest = functional.max_pool1d(loudness, LOUDEST_OF, 1)[..., None]
        x = self.front((bands[:, None] - loudest).clamp(min=-RANGE) / (RANGE / 4) + 2)
        x = self.mix(x.permute(0, 2, 3, 1).flatten(2)[:, :, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            x = x + block(x)
        answer: Tensor = self.head(x)[..., 0]
        return answer if self.training else answer[:, : len(WORDS)].sigmoid()


def losses(answer: Tensor, batch: Batch) -> dict[str, Tensor]:
    calls, phones = answer.tensor_split([len(WORDS)], 1)
    due = torch.stack([batch.marks == number for number in range(1, MOST_CALLS + 1)])
    # A call must be heard at one of its steps, and nothing at any other.
    best = calls.masked_fill(~due, -99).amax(3)[due.any(3)]
    silent = calls.masked_fill(batch.marks != SILENT, -99)
    lengths = torch.tensor(list(map(len, batch.phones)))
    spelt = torch.tensor([phone for said in batch.phones for phone in said])
    steps = torch.full_like(lengths, phones.shape[2])
    spelling = functional.ctc_loss(
        phones.log_softmax(1).permute(2, 0, 1), spelt, steps, lengths, reduction="none", zero_infinity=True
    )
    return {
        "missed": functional.softplus(-best).sum() / len(calls),
        "false": 2 * functional.softplus(silent.amax(2)).sum() / len(calls) + functional.softplus(silent).mean(),
        "phones": 0.7 * spelling[lengths > 0].sum() / lengths.sum(),
    }
