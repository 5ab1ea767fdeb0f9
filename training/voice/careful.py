"""The careful net, which says what word has just ended, and its lessons. It begins as Whisper."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from companion.voice.spectrum import CHECKED_FRAMES, FRAME, FREQUENCIES, HOP, MOVES, RATE
from training.fit import NATIVE_BFLOAT16
from training.voice.rooms import LENGTH, Rooms, Said, looked_up, patchy, powers_of, uneven_time, wandering
from training.voice.whisper import WIDTH, Decoder, Encoder, beginning_of
from training.voice.words import LEARNT

SAMPLES = (CHECKED_FRAMES - 1) * HOP + FRAME
DUE, SPARED = (0.1, 0.4), (-0.12, 0.35)
"""A word must be reported between these seconds after its end, and may be this much earlier or later."""
MOVE_WAITS = 0.18
"""A move is due this much later, so that "pass the beer" can be told from "pass". Any word as soon after spoils it."""
UNKNOWN = -1
BACKGROUNDS = 500
FINEST_FORMANT = 26
"""A throat shapes the spectrum in no more ripples than this. The finer ones are the pitch's harmonics."""


class CarefulNet(nn.Module):
    """Whisper's encoder has a new head, which knows the calls only from synthetic voices.

    In training, Whisper's own decoder must also name the last word of any speech, which keeps real voices in mind.
    """

    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.decoder = Encoder(), Decoder()
        self.head = nn.Sequential(
            nn.BatchNorm1d(WIDTH),
            nn.Dropout(0.15),
            nn.Conv1d(WIDTH, 64, 2, 2),
            nn.GELU(),
            nn.Conv1d(64, 96, 9, padding=4),
            nn.GELU(),
            nn.Conv1d(96, len(LEARNT), 5, padding=2),
        )

    def forward(self, power: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        described = self.encoder(power)
        scores: Tensor = self.head(described.transpose(1, 2)).amax(2) - 4  # words are rare
        return (scores, self.decoder(described)) if self.training else scores.sigmoid()

    def export(self, path: Path) -> None:
        example = torch.ones(1, CHECKED_FRAMES, FREQUENCIES)
        torch.onnx.export(
            self.eval(),
            (example,),
            path,
            input_names=["power"],
            output_names=["chances"],
            opset_version=17,
            dynamo=False,
        )
        # The first product makes the bands, whose range is far too wide for eight bits.
        quantize_dynamic(
            path,
            path,
            ["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=["/encoder/MatMul"],
        )


class Window(NamedTuple):
    sound: Tensor
    wanted: Tensor
    """This is 1 for a word that is due, 0 for one that must not be reported, and otherwise -1."""
    last_word: Tensor
    """This is the `beginning_of` any word that has just ended, or `UNKNOWN`."""


def _due(text: str) -> tuple[float, float]:
    wait = MOVE_WAITS * (text in MOVES)
    return DUE[0] + wait, DUE[1] + wait


def _labels(said: list[Said], end: int) -> tuple[Tensor, Tensor]:
    wanted, last_word = torch.zeros(len(LEARNT)), UNKNOWN
    for each, next_start in zip(said, [*(each.start for each in said[1:]), 2 * LENGTH], strict=True):
        since, (first, last) = (end - each.end) / RATE, _due(each.text)
        due, runs_on = first <= since <= last, each.text in MOVES and next_start - each.end < MOVE_WAITS * RATE
        if each.start < end and since < last + SPARED[1]:
            wanted[each.calls_within] = -1
        if each.text in LEARNT and first + SPARED[0] < since < last + SPARED[1] and not runs_on:
            wanted[LEARNT.index(each.text)] = 1 if due else -1
        if due and each.text and each.end <= LENGTH:
            last_word = beginning_of(each.text.split()[-1])
    return wanted, torch.tensor(last_word)


@cache
def _smoothing() -> Tensor:
    """Gives the matrix that keeps a spectrum's formants, and drops its harmonics."""
    ripples = torch.fft.irfft(torch.eye(FREQUENCIES))
    count = torch.minimum(torch.arange(FRAME), FRAME - torch.arange(FRAME))
    smoothing: Tensor = torch.fft.rfft(ripples * (1 - (count / FINEST_FORMANT) ** 4).clamp(min=0)).real
    return smoothing


def _in_another_voice(power: Tensor) -> Tensor:
    """Moves the pitch and the formants apart from each other, and roughens the voice, as an excited person does."""
    size, shape, frequencies = len(power), (CHECKED_FRAMES, FREQUENCIES), torch.arange(FREQUENCIES)
    level = (power + 1e-7 * power.amax((1, 2), keepdim=True) + 1e-9).log()
    formants, how_far = level @ _smoothing(), torch.rand(size, 1, 1).mul(1.5).sub(0.3).clamp(0, 1)
    pitch = how_far * (0.15 + 0.25 * torch.randn(size, 1, 1) + 0.2 * wandering(size, 7, CHECKED_FRAMES).mT)
    throat = how_far * (0.07 * torch.randn(size, 1, 1) + 0.05 * patchy(size, (6, 12), shape))
    harmonics = looked_up(level - formants, frequencies / pitch.exp()) * (1 + 0.2 * how_far * torch.randn(size, 1, 1))
    effort = how_far * (0.7 * wandering(size, 8, CHECKED_FRAMES).mT + 0.6 * patchy(size, (6, 8), shape))
    return (looked_up(formants, frequencies / throat.exp()) + harmonics + effort).exp()


def _microphones(size: int) -> Tensor:
    """Gives each a colour, and a highest frequency, which is as low as a telephone's for a few."""
    highest = FREQUENCIES * torch.empty(size, 1, 1).uniform_(0.45, 2)
    colour = wandering(size, 6, FREQUENCIES) + 0.4 * wandering(size, 30, FREQUENCIES)
    return colour.exp() * (highest - torch.arange(FREQUENCIES)).mul(0.5).sigmoid()


class CarefulLessons:
    def __init__(self, rooms: Rooms) -> None:
        self.net = net = CarefulNet()
        # What Whisper knows of real voices is soon lost at the rate that suits the new head.
        groups = [{"params": net.encoder.parameters(), "lr": 8e-5}, {"params": net.head.parameters(), "lr": 1.2e-3}]
        self._rooms, self.optimiser = rooms, torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._behind = deque[Tensor](maxlen=BACKGROUNDS)

    def losses(self, size: int) -> dict[str, Tensor]:
        rng, shown = self._rooms.rng, uneven_time(size, 9, CHECKED_FRAMES).mT
        sounds, wanted, last_words = map(torch.stack, zip(*islice(self._windows(), size), strict=True))
        speech = _in_another_voice(powers_of(sounds, CHECKED_FRAMES).take_along_dim(shown, 1))
        self._behind.extend(powers_of(self._rooms.background(), LENGTH) for _ in range(3))
        starts = (rng.randint(0, len(self._behind[0]) - CHECKED_FRAMES) for _ in range(size))
        behind = torch.stack([rng.choice(self._behind)[start : start + CHECKED_FRAMES] for start in starts])
        behind *= (0.7 * wandering(size, 8, FREQUENCIES)).exp()
        # Two sounds add to more or less than their powers' sum, as their phases fall.
        power = speech + behind + 1.9 * (speech * behind).sqrt() * torch.rand(speech.shape).mul(torch.pi).cos()
        with torch.autocast("cpu", enabled=NATIVE_BFLOAT16):
            scores, tokens = self.net(power * _microphones(size))
        errors = functional.binary_cross_entropy_with_logits(scores.float(), wanted.clamp(0, 0.98), reduction="none")
        return {
            "missed": errors[wanted == 1].sum() / size,
            "false": errors[wanted == 0].sum() / size,
            "words": 0.6 * functional.cross_entropy(tokens.float(), last_words, ignore_index=UNKNOWN),
        }

    def _windows(self) -> Iterator[Window]:
        while True:
            sound, said = self._rooms.speech()
            heard = functional.pad(self._rooms.heard(sound), (SAMPLES, 0))
            yield from (Window(heard[end : end + SAMPLES], *_labels(said, end)) for end in self._ends(said))

    def _ends(self, said: list[Said]) -> list[int]:
        """Chooses a window for each thing that is said. Most of those of a word to be learnt are where it is due."""
        rng, ends = self._rooms.rng, list[float]()
        for each in said:
            if not each.text or " " in each.text:
                ends.append(rng.uniform(each.start + RATE / 3, min(each.end, each.start + SAMPLES * 2)))
            due = rng.random() < (0.75 if each.text in LEARNT else 0.6)
            ends.append(each.end + RATE * rng.uniform(*(_due(each.text) if due else (-0.3, 0.5))))
        return [int(np.clip(end, 0, LENGTH)) for end in ends]
