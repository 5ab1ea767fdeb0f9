"""The quick net, which says from the last second and a half whether a word may have ended, and its lessons."""

from __future__ import annotations

from collections import deque
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.voice.spectrum import BANDS, FILTERS, FLOOR, FRAME, HOP, STEP, mel_filters
from companion.voice.spotter import MODELS
from training.fit import NATIVE_BFLOAT16
from training.voice.rooms import LENGTH, Rooms, Said, looked_up, patchy, powers_of, uneven_time, wandering
from training.voice.words import LEARNT, PHONES, phones_of

STEPS = (1 + (LENGTH - FRAME) // HOP) // 4
FRAMES = 4 * STEPS
REPORTED = (1, 7)
"""The steps after a call's end in which it must be reported."""
SILENT, UNJUDGED = 0, -1
"""Marks for a step. Any other is the number, from 1, of the call that is due."""
MOST_CALLS = 4
KEPT, RENEWED = 1024, 4
"""Rendering is slow, so this many tracks of speech and of background are kept, and a batch renews only a few."""
FORMANT_BANDS = 0.7
"""How far a formant usually wanders."""
WIDTH = 128
LOUDEST_OF = 64
"""Frames. Each is heard against the loudest of these, so the microphone's gain doesn't matter."""
RANGE = 12


class OverBands(nn.Conv2d):
    """A convolution over time × bands that uses no later frame."""

    def __init__(self, before: int, after: int, size: tuple[int, int], stride: int = 1) -> None:
        super().__init__(before, after, size, stride, (0, size[1] // 2))

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(functional.pad(x, (0, 0, self.kernel_size[0] - self.stride[0], 0))).relu()


class OverSteps(nn.Linear):
    """A convolution over a step and two earlier ones. A processor learns it faster as a product of matrices."""

    def __init__(self, apart: int) -> None:
        super().__init__(3 * WIDTH, WIDTH)
        self._apart = apart

    def forward(self, x: Tensor) -> Tensor:
        earlier = (functional.pad(x[:, :-back], (0, 0, back, 0)) for back in (2 * self._apart, self._apart))
        return super().forward(torch.cat([*earlier, x], 2)).relu()


class QuickNet(nn.Module):
    """In training it also spells out all speech as phones, which teaches it real voices though none says a call."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(OverBands(1, 16, (4, 5), 2), OverBands(16, 32, (3, 3), 2))
        self.across = OverBands(32, 32, (3, 3))
        self.mix = nn.Linear(32 * BANDS // 4, WIDTH)
        self.blocks = nn.ModuleList(OverSteps(apart) for apart in (1, 1, 2, 2, 3, 3))
        self.head = nn.Linear(WIDTH, len(LEARNT) + len(PHONES) + 1)
        with torch.no_grad():
            self.head.get_parameter("bias")[: len(LEARNT)] = -5  # calls are rare

    def forward(self, bands: Tensor) -> Tensor:
        loudness = functional.pad(bands.amax(2)[:, None], (LOUDEST_OF - 1, 0), value=-99.0)
        loudest = functional.max_pool1d(loudness, LOUDEST_OF, 1)[..., None]
        x = self.front((bands[:, None] - loudest).clamp(min=-RANGE) / (RANGE / 4) + 2)
        x = x + self.across(x)
        x = self.mix(x.permute(0, 2, 3, 1).flatten(2)).relu()
        for block in self.blocks:
            x = x + block(x)
        answer: Tensor = self.head(x).transpose(1, 2)
        return answer if self.training else answer[:, : len(LEARNT)].sigmoid()

    def load(self, exported: Path) -> None:
        stored = onnx.load(exported).graph.initializer
        self.load_state_dict({each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in stored})

    def export(self, path: Path) -> None:
        torch.onnx.export(
            self.eval(),
            (torch.zeros(1, 160, BANDS),),
            path,
            input_names=["bands"],
            output_names=["chances"],
            dynamic_axes={"bands": {1: "frames"}, "chances": {2: "steps"}},
            opset_version=17,
            do_constant_folding=False,  # so that the weights keep their names, for `load`
            dynamo=False,
        )


def _marks(said: list[Said]) -> Tensor:
    marks, calls = np.zeros((len(LEARNT), STEPS), np.int64), 0
    for each in said:
        last = each.end // STEP
        marks[each.calls_within, each.start // STEP : last + 2 * REPORTED[1]] = UNJUDGED
        if each.text in LEARNT:
            row, calls = marks[LEARNT.index(each.text)], calls + 1
            spared = row[(each.start + each.end * 3) // 4 // STEP : last + 2 * REPORTED[1]]
            spared[spared == SILENT] = UNJUDGED
            row[last + REPORTED[0] : last + REPORTED[1]] = min(calls, MOST_CALLS)
    return torch.from_numpy(marks)


def _phones(said: list[Said]) -> list[int]:
    """Gives all that is said, or nothing where a sentence was cut short or has no transcript."""
    whole = all(each.text and each.end <= LENGTH for each in said)
    return [PHONES.index(phone) + 1 for each in said for phone in phones_of(each.text)] if whole else []


def _in_another_voice(power: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
    """Moves each sound's formants, loudness and length, which vary far more among people than synthetic voices."""
    size, shape = len(power), (FRAMES, BANDS)
    shown, bands = uneven_time(size, 24, FRAMES), torch.arange(BANDS) + FORMANT_BANDS * patchy(size, (14, 6), shape)
    loudness = 0.7 * wandering(size, 20, FRAMES).mT + 0.6 * patchy(size, (16, 5), shape)
    moved = looked_up(power.take_along_dim(shown.mT, 1), bands) * loudness.exp()
    return moved, marks.take_along_dim(shown[..., 3::4] // 4, 2)


def _losses(answer: Tensor, marks: Tensor, said: tuple[list[int], ...]) -> dict[str, Tensor]:
    calls, phones = answer.tensor_split([len(LEARNT)], 1)
    due = torch.stack([marks == number for number in range(1, MOST_CALLS + 1)])
    # A call must be heard at one of its steps, and nothing at any other.
    best = calls.masked_fill(~due, -99).amax(3)[due.any(3)]
    silent = calls.masked_fill(marks != SILENT, -99)
    lengths, spelt = torch.tensor(list(map(len, said))), torch.tensor([phone for each in said for phone in each])
    steps = torch.full_like(lengths, phones.shape[2])
    spelling = functional.ctc_loss(
        phones.log_softmax(1).permute(2, 0, 1), spelt, steps, lengths, reduction="none", zero_infinity=True
    )
    return {
        "missed": functional.softplus(-best).sum() / len(calls),
        "false": 2 * functional.softplus(silent.amax(2)).sum() / len(calls) + functional.softplus(silent).mean(),
        "phones": 0.7 * spelling[lengths > 0].sum() / lengths.sum(),
    }


class QuickLessons:
    """They go on from the product's net."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self.net = rooms, QuickNet()
        self.net.load(MODELS / "quick.onnx")
        self.optimiser = torch.optim.AdamW(self.net.parameters(), 5e-4, fused=True)
        self._filters = [torch.from_numpy(mel_filters(stretch)) for stretch in np.geomspace(0.87, 1.15, 15)]
        # Two sounds in one band add to more or less than their powers' sum, as their phases fall.
        self._phases = (
            torch.randn(256, FRAMES, BANDS).mul((2.5 / torch.from_numpy(FILTERS).sum(0)).sqrt()).clamp(-1.9, 1.9)
        )
        self._spoken, self._behind = deque[tuple[Tensor, Tensor, list[int]]](maxlen=KEPT), deque[Tensor](maxlen=KEPT)
        for _ in range(KEPT // RENEWED // 4):
            self._renew()

    def losses(self, size: int) -> dict[str, Tensor]:
        self._renew()
        rng = self._rooms.rng
        powers, marks, phones = zip(*rng.sample(self._spoken, size), strict=True)
        speech, moved_marks = _in_another_voice(torch.stack(powers), torch.stack(marks))
        behind = torch.stack(rng.sample(self._behind, size)) * (0.7 * wandering(size, 5, BANDS)).exp()
        power = speech + behind + (speech * behind).sqrt() * self._phases[torch.randperm(len(self._phases))[:size]]
        # A microphone's colour, and the speaker's distance.
        colour = wandering(size, 6, BANDS) + 0.4 * wandering(size, 16, BANDS)
        bands = (power * (colour + torch.empty(size, 1, 1).uniform_(-11, -3)).exp() + FLOOR).log()
        with torch.autocast("cpu", enabled=NATIVE_BFLOAT16):
            answer = self.net(bands)
        return _losses(answer.float(), moved_marks, phones)

    def _renew(self) -> None:
        for _ in range(RENEWED):
            sound, said = self._rooms.speech()
            self._spoken.append((self._bands(self._rooms.heard(sound)), _marks(said), _phones(said)))
        self._behind.extend(self._bands(self._rooms.background()) for _ in range(RENEWED // 2))

    def _bands(self, sound: Tensor) -> Tensor:
        return powers_of(sound, FRAMES) @ self._rooms.rng.choice(self._filters)
