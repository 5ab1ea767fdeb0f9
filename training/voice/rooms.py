"""Puts speech into a room: several speakers in turn, with an echo, a poor microphone, and talk, music or noise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from companion.voice.spectrum import BANDS, FLOOR, FRAME, HOP, RATE, STEP, WINDOW, WORDS, Sound, mel_filters
from training.voice.recordings import Clip
from training.voice.words import PHONES, phones_of

LENGTH = 1 << 16
STEPS = (1 + (LENGTH - FRAME) // HOP) // 4
REPORTED = (1, 7)
"""The steps after a call's end in which it must be reported."""
SILENT, UNJUDGED = 0, -1
"""Marks for a step. Any other is the number, from 1, of the call that is due."""
MOST_CALLS = 4
ENGINES = ("kokoro",) * 5 + ("piper",) * 3 + ("flite", "espeak")


class Batch(NamedTuple):
    bands: Tensor
    marks: Tensor
    phones: list[list[int]]
    """All that is said in each, or nothing where a sentence was cut short."""


def _faster(sound: Sound, speed: float) -> Sound:
    return np.asarray(np.interp(np.arange(0, len(sound) - 1, speed), np.arange(len(sound)), sound.astype(np.float32)))


def _wandering(size: int, turns: int, length: int) -> Tensor:
    return torch.nn.functional.interpolate(torch.randn(size, 1, turns), length, mode="linear")


def _uneven(bands: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
    """People drawl one sound and clip the next, far more than the synthetic voices do."""
    size, frames, _ = bands.shape
    elapsed = (0.3 * _wandering(size, 24, frames)).exp().cumsum(2)
    shown = (elapsed / elapsed[..., -1:] * (frames - 1)).round().long()
    return bands.take_along_dim(shown.mT, 1), marks.take_along_dim(shown[..., 3::4] // 4, 2)


def _music(rng: Random) -> Sound:
    """Chords, a tune and a beat."""
    time, sound = np.arange(LENGTH * 2, dtype=np.float32) / RATE, np.zeros(LENGTH * 2, np.float32)
    beat, key = int(RATE * rng.uniform(0.12, 0.6)), 55 * 2 ** rng.random()
    noise = np.random.default_rng(rng.getrandbits(32))
    for _ in range(rng.randint(2, 5)):
        length, octave, fade = beat * rng.choice((1, 1, 2, 4)), rng.randint(0, 4), rng.uniform(0, 8)
        timbre = np.fft.irfft(np.r_[0, noise.random(12) ** 2 / np.arange(1, 13) ** rng.uniform(0, 2)], 1024)
        vibrato = rng.choice((0, 0, 0.004)) * np.sin(35 * time) / 5
        for start in range(0, len(sound) - length, length):
            pitch = key * 2 ** (octave + rng.choice((0, 2, 4, 5, 7, 9, 11)) / 12)
            phase = ((time + vibrato)[:length] * pitch * 1024).astype(int) % 1024
            sound[start : start + length] += timbre[phase] / timbre.std() * np.exp(-fade * time[:length])
    drums = noise.normal(size=len(sound)) * np.exp(-30 * (time % (beat / RATE))) * rng.choice((0, 1, 3))
    return np.asarray(sound + drums)


def _echo(rng: Random) -> Sound:
    time = np.arange(RATE // 2) / RATE
    tail = np.random.default_rng(rng.getrandbits(32)).normal(size=len(time)) * 10 ** (
        -3 * time / rng.uniform(0.15, 0.8)
    )
    tail *= 10 ** (-rng.uniform(-4, 18) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return tail


@dataclass
class Rooms:
    synthetic: dict[str, list[Clip]]
    words: Sequence[Clip]
    sentences: Sequence[Clip]
    rng: Random

    def __post_init__(self) -> None:
        rng, made = self.rng, self.synthetic
        self._calls = {name: [each for each in made[name] if each.text in WORDS] for name in made}
        self._others = {
            name: [each for each in made[name] if each.text not in WORDS and " " not in each.text] for name in made
        }
        self._made_talk = [each for clips in made.values() for each in clips if " " in each.text]
        self._talk = np.concatenate([self._sentence().sound for _ in range(1500)])
        self._music = [_music(rng) for _ in range(300)]
        self._noise = np.random.default_rng(0).normal(size=LENGTH * 8).astype(np.float32)
        self._echoes = torch.fft.rfft(torch.tensor(np.stack([_echo(rng) for _ in range(200)])).float(), LENGTH)
        self._filters = [torch.from_numpy(mel_filters(stretch)) for stretch in np.geomspace(0.87, 1.15, 15)]

    def batch(self, size: int) -> Batch:
        rng = self.rng
        speech, marks, phones = zip(*(self._speech() for _ in range(size)), strict=True)
        echoes = self._echoes[rng.choices(range(len(self._echoes)), k=size)]
        echoes /= echoes.abs().square().mean(1, keepdim=True).sqrt()
        heard = torch.fft.irfft(torch.fft.rfft(torch.from_numpy(np.stack(speech))) * echoes)
        heard += torch.from_numpy(np.stack([self._background() for _ in range(size)]))
        clipped_at = torch.tensor([[rng.choice((2, 4, 50, 50, 50))] for _ in range(size)])
        frames = torch.minimum(heard, clipped_at).maximum(-clipped_at).unfold(1, FRAME, HOP) * torch.from_numpy(WINDOW)
        parts = torch.view_as_real(torch.fft.rfft(frames)).square()
        power = (parts[..., 0] + parts[..., 1]) @ torch.stack(rng.choices(self._filters, k=size))
        # A microphone's colour, and the speaker's distance.
        colour = _wandering(size, 6, BANDS) + 0.4 * _wandering(size, 16, BANDS)
        bands = (power * (colour + torch.empty(size, 1, 1).uniform_(-11, -3)).exp() + FLOOR).log()
        return Batch(*_uneven(bands[:, -4 * STEPS :], torch.from_numpy(np.stack(marks))), list(phones))

    def _sentence(self) -> Clip:
        return self.rng.choice(self._made_talk if self.rng.random() < 0.25 else self.sentences)

    def _word(self) -> Clip:
        engine = self.rng.choice(ENGINES)
        return self.rng.choice(
            self.rng.choices((self._calls[engine], self._others[engine], self.words), (4.5, 4, 2.5))[0]
        )

    def _speech(self) -> tuple[Sound, Sound, list[int]]:
        rng, sound, marks = self.rng, np.zeros(LENGTH, np.float32), np.zeros((len(WORDS), STEPS), np.int64)
        said, calls, at = list[str](), 0, int(rng.uniform(0, 0.6) * RATE)
        for turn in range(6):
            clip = self._sentence() if rng.random() < (0.15 if turn else 0.5) else self._word()
            spoken = _faster(clip.sound, np.exp(rng.uniform(-0.17, 0.2))) * 10 ** rng.uniform(-0.25, 0.25)
            end = at + len(spoken)
            if end > LENGTH - 0.35 * RATE:
                if turn:
                    continue
                start = rng.randint(0, max(0, len(spoken) - LENGTH))
                sound[: len(spoken) - start] = spoken[start : start + LENGTH]
                return sound, marks, []
            sound[at:end] += spoken
            said += phones_of(clip.text)
            if clip.text in WORDS:
                row, last, calls = marks[WORDS.index(clip.text)], end // STEP, calls + 1
                spared = row[(at + end * 3) // 4 // STEP : last + 2 * REPORTED[1]]
                spared[spared == SILENT] = UNJUDGED
                row[last + REPORTED[0] : last + REPORTED[1]] = min(calls, MOST_CALLS)
            at = end + int(RATE * rng.uniform(0.05, 1.0))
        return sound, marks, [PHONES.index(phone) + 1 for phone in said]

    def _part(self, sound: Sound) -> Sound:
        start = self.rng.randint(0, len(sound) - LENGTH)
        return sound[start : start + LENGTH].astype(np.float32)

    def _background(self) -> Sound:
        rng, sound = self.rng, self._part(self._noise) * 10 ** -self.rng.uniform(0.8, 3.5)
        kind = rng.choice(("quiet", "quiet", "music", "talk", "talk", "both"))
        if kind in ("music", "both"):
            music = self._part(rng.choice(self._music))
            sound += music / (music.std() + 1e-6) * 10 ** -rng.uniform(0.2, 1.2)
        if kind in ("talk", "both"):
            talkers = rng.randint(2, 8)
            sound += sum(self._part(self._talk) for _ in range(talkers)) * talkers**-0.5 * 10 ** -rng.uniform(0.25, 1.1)
        return sound
