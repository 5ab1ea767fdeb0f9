"""The shapes of net: a map of points over a picture, classifiers of one cut-out, and one that compares two."""

from __future__ import annotations

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.engine.cards import RANKS, SUITS
from companion.vision.reading.layout import MID_GREY
from companion.vision.tracking.comparison import Change

FEATURES = 128


def conv(before: int, after: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * ((size - 1) // 2)
    layer = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def white_balanced(pixels: Tensor) -> Tensor:
    """The brightest part is taken for white card, which cancels the light's colour and strength."""
    white = functional.adaptive_max_pool2d(functional.avg_pool2d(pixels, 4), 1)
    return pixels * (2 / (white + 6)) - 1


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = conv(channels, channels, dilation=dilation)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.body(x))


class PointMap(nn.Module):
    """A U-Net. Each of `widths` halves the picture, and the last `rises` halvings are undone."""

    def __init__(self, widths: tuple[int, ...], rises: int, outputs: int) -> None:
        super().__init__()
        self.stem = conv(3, widths[0], 2, 4)
        self.downs = nn.ModuleList(nn.Sequential(conv(a, b, 2), Residual(b)) for a, b in pairwise(widths))
        self.context = nn.Sequential(Residual(widths[-1], 2), Residual(widths[-1]))
        rising = widths[::-1][: rises + 1]
        self.narrow = nn.ModuleList(conv(a, b, size=1) for a, b in pairwise(rising))
        self.ups = nn.ModuleList(conv(b, b) for b in rising[1:])
        self.mix = conv(rising[-1], 48, size=1)
        self.head = nn.Conv2d(48, outputs, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.get_parameter("bias")[0] = -4  # points are rare

    def forward(self, pixels: Tensor) -> Tensor:
        levels = [self.stem(white_balanced(pixels))]
        for down in self.downs:
            levels.append(down(levels[-1]))
        x = self.context(levels.pop())
        for narrow, up in zip(self.narrow, self.ups, strict=True):
            x = up(functional.interpolate(narrow(x), scale_factor=2.0) + levels.pop())
        answer: Tensor = self.head(self.mix(x))
        return answer


class Classifier(nn.Module):
    """Gives rank, suit and verdict scores, then the features behind them."""

    def __init__(self, size: tuple[int, int], widths: tuple[int, ...], verdicts: int, channels: int = 3) -> None:
        super().__init__()
        stages = [nn.Sequential(conv(a, b, 2), Residual(b)) for a, b in pairwise(widths)]
        self.body = nn.Sequential(conv(channels, widths[0], 2, 4), *stages, conv(widths[-1], 32, size=1))
        cells = -(-size[0] // 2 ** len(widths)) * -(-size[1] // 2 ** len(widths))
        self.dense = nn.Sequential(nn.Linear(32 * cells, FEATURES, bias=False), nn.BatchNorm1d(FEATURES), nn.ReLU())
        self.head = nn.Linear(FEATURES, len(RANKS) + len(SUITS) + verdicts)

    def forward(self, pixels: Tensor) -> Tensor:
        features = self.dense(self.body(white_balanced(pixels)).flatten(1))
        return torch.cat([self.head(features), features], 1)


class Outliner(Classifier):
    """Gives the three scores, then where the card's corners really are.

    In training it also maps every card's edge, which teaches it to see white on white sooner than the verdict would.
    """

    def __init__(self, size: tuple[int, int], widths: tuple[int, ...], verdicts: int) -> None:
        super().__init__(size, widths, verdicts, channels=6)
        cells = self.dense.get_parameter("0.weight").shape[1]
        self.placing = nn.Sequential(nn.Linear(cells, 64, bias=False), nn.BatchNorm1d(64), nn.ReLU())
        self.head_corners = nn.Linear(64, 8)
        self.head_edges = nn.Sequential(nn.Conv2d(widths[2], 4, 1), nn.PixelShuffle(2))
        nn.init.zeros_(self.head_edges.get_parameter("0.weight"))

    def forward(self, pixels: Tensor) -> Tensor:
        x = white_balanced(pixels)
        # A card looks much the same from either end, and one with another lying on it doesn't.
        fine = self.body[:3](torch.cat([x, x.flip(2, 3)], 1))
        coarse = self.body[3:](fine).flatten(1)
        answers = [self.head(self.dense(coarse)), self.head_corners(self.placing(coarse))]
        return torch.cat([*answers, self.head_edges(fine).flatten(1)] if self.training else answers, 1)


class Comparer(nn.Module):
    """Gives a score for each `Change`, from the three pictures of a `comparison`.

    In training it also maps what has stayed the same, which teaches it to compare sooner than the verdict would.
    """

    def __init__(self, widths: tuple[int, ...]) -> None:
        super().__init__()
        stages = [nn.Sequential(conv(a, b, 2), Residual(b)) for a, b in pairwise(widths)]
        self.body = nn.Sequential(conv(9, widths[0], 2, 4), *stages, conv(widths[-1], 64, size=1))
        self.head = nn.Linear(64, len(Change))
        self.head_maps = nn.Sequential(nn.Conv2d(widths[2], 4 * 4, 1), nn.PixelShuffle(2))

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.body[:3](pixels / MID_GREY - 1)
        answer: Tensor = self.head(self.body[3:](fine).mean((2, 3)))
        return torch.cat([answer, self.head_maps(fine).flatten(1)], 1) if self.training else answer
