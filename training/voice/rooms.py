"""Makes tracks of several speakers in turn, and the echoes, talk, music and noise of a room to put them in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from companion.voice.spectrum import CALLS, FRAME, HOP, MOVES, RATE, WINDOW, Sound
from training.voice.recordings import Clip
from training.voice.words import LEARNT, STAND_INS

LENGTH = 1 << 16
ENGINES = ("kokoro",) * 4 + ("piper",) * 4 + ("flite", "espeak")


class Said(NamedTuple):
    text: str
    start: int
    end: int
    """A sentence that was cut short ends past the track."""

    @property
    def calls_within(self) -> list[int]:
        """Gives the calls in a sentence. Nobody knows when they are said, so they are neither wanted nor wrong."""
        return [LEARNT.index(word) for word in (*CALLS, *STAND_INS) if word in self.text.split() and word != self.text]


def _faster(sound: Sound, speed: float) -> Sound:
    samples = torch.from_numpy(sound).float()[None, None]
    return functional.interpolate(samples, round(len(sound) / speed), mode="linear")[0, 0].numpy()


def wandering(size: int, turns: int, length: int) -> Tensor:
    """Gives size × 1 × length of noise that changes slowly."""
    return functional.interpolate(torch.randn(size, 1, turns), length, mode="linear")


def patchy(size: int, turns: tuple[int, int], shape: tuple[int, int]) -> Tensor:
    """Gives noise over frames × frequencies that changes slowly along both."""
    return functional.interpolate(torch.randn(size, 1, *turns), shape, mode="bilinear", align_corners=True)[:, 0]


def uneven_time(size: int, turns: int, frames: int) -> Tensor:
    """Gives the frame to show at each frame, so that some sounds are drawn out and others hurried."""
    elapsed = (0.3 * wandering(size, turns, frames)).exp().cumsum(2)
    return (elapsed / elapsed[..., -1:] * (frames - 1)).round().long()


def looked_up(rows: Tensor, places: Tensor) -> Tensor:
    """Gives each row's values at these places, which may lie between its columns."""
    places = places.clamp(0, rows.shape[2] - 1.001)
    below = places.long()
    return rows.gather(2, below).lerp(rows.gather(2, below + 1), places - below)


def powers_of(sounds: Tensor, frames: int) -> Tensor:
    """Does for the last frames of many sounds what `power_of` does for one."""
    windowed = sounds.unfold(-1, FRAME, HOP)[..., -frames:, :] * torch.from_numpy(WINDOW)
    parts = torch.view_as_real(torch.fft.rfft(windowed)).square()
    return parts[..., 0] + parts[..., 1]


def echo(rng: Random) -> Sound:
    time = np.arange(RATE // 2) / RATE
    tail = np.random.default_rng(rng.getrandbits(32)).normal(size=len(time)) * 10 ** (
        -3 * time / rng.uniform(0.15, 0.8)
    )
    tail *= 10 ** (-rng.uniform(-4, 18) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail / np.linalg.norm(tail))


@dataclass
class Rooms:
    synthetic: dict[str, list[Clip]]
    sentences: Sequence[Clip]
    talk: Sequence[Clip]
    music: Sequence[Clip]
    noises: Sequence[Clip]
    rng: Random

    def __post_init__(self) -> None:
        rng, made = self.rng, self.synthetic
        self._calls = {name: [each for each in made[name] if each.text in LEARNT] for name in made}
        self._others = {
            name: [each for each in made[name] if each.text not in LEARNT and " " not in each.text] for name in made
        }
        self._made_talk = [each for clips in made.values() for each in clips if " " in each.text]
        self._phrases = [each for each in self._made_talk if set(each.text.split()) & set(MOVES)]
        self._talk = np.concatenate([rng.choice((self._sentence(), rng.choice(self.talk))).sound for _ in range(4000)])
        self._noises = np.concatenate([each.sound[: 2 * RATE] for each in self.noises])
        self._hiss = np.random.default_rng(0).normal(size=LENGTH * 8).astype(np.float32)
        self._echoes = [np.fft.rfft(echo(rng), LENGTH).astype(np.complex64) for _ in range(200)]

    def speech(self) -> tuple[Sound, list[Said]]:
        rng, sound, said = self.rng, np.zeros(LENGTH, np.float32), list[Said]()
        at = int(rng.uniform(0, 0.6) * RATE)
        for turn in range(6):
            clip = self._sentence() if rng.random() < (0.12 if turn else 0.35) else self._word()
            spoken = _faster(clip.sound, np.exp(rng.uniform(-0.17, 0.2))) * 10 ** rng.uniform(-0.25, 0.25)
            end = at + len(spoken)
            if end > LENGTH - 0.35 * RATE:
                if turn:
                    continue
                start = rng.randint(0, max(0, len(spoken) - LENGTH))
                sound[: len(spoken) - start] = spoken[start : start + LENGTH]
                return sound, [Said(clip.text, 0, LENGTH + 1)]
            sound[at:end] += spoken
            said.append(Said(clip.text, at, end))
            at = end + int(RATE * rng.uniform(0.05, 1.0))
        return sound, said

    def heard(self, speech: Sound) -> Tensor:
        """Gives speech with an echo, and perhaps too loud for the microphone."""
        clipped_at = self.rng.choice((2, 4, 50, 50, 50))
        return self._echoing(speech).clamp(-clipped_at, clipped_at)

    def background(self) -> Tensor:
        rng, sound = self.rng, self._part(self._hiss) * 10 ** -self.rng.uniform(0.8, 3.5)
        kind = rng.choices(("quiet", "music", "talk", "both", "noise"), (4, 7, 5, 3, 1))[0]
        if kind in ("music", "both"):
            music = self._part(rng.choice(self.music).sound, np.exp(rng.uniform(-0.3, 0.5)))
            # Small loudspeakers have no bass, and leave all of a tune's power among the voices.
            music[1:] -= rng.choice((0, 0.7, 0.9)) * music[:-1]
            sound += music / (music.std() + 1e-6) * 10 ** -rng.uniform(0.1, 1)
        if kind in ("talk", "both"):
            talkers = rng.randint(2, 8)
            sound += sum(self._part(self._talk) for _ in range(talkers)) * talkers**-0.5 * 10 ** -rng.uniform(0.25, 1)
        if kind == "noise":
            sound += self._part(self._noises) * 10 ** -rng.uniform(0.1, 1)
        return self._echoing(sound) if rng.random() < 0.5 else torch.from_numpy(sound)

    def _echoing(self, sound: Sound) -> Tensor:
        return torch.from_numpy(np.fft.irfft(np.fft.rfft(sound) * self.rng.choice(self._echoes))).float()

    def _sentence(self) -> Clip:
        return self.rng.choice(
            self.rng.choices((self._made_talk, self._phrases, self.sentences, self.talk), (1, 2, 6, 3))[0]
        )

    def _word(self) -> Clip:
        """No real word is used. Given only a few, a net learns to take any real person's word for one of those."""
        return self.rng.choice(self.rng.choice((self._calls, self._others))[self.rng.choice(ENGINES)])

    def _part(self, sound: Sound, speed: float = 1) -> Sound:
        length = int(LENGTH * speed) + 2
        start = self.rng.randint(0, len(sound) - length)
        part = sound[start : start + length]
        return torch.from_numpy(part).float().numpy()[:LENGTH] if speed == 1 else _faster(part, speed)[:LENGTH]
