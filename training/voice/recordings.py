"""Real speech, whose licences allow training. None of it is a call."""

from __future__ import annotations

import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr

from companion.voice.spectrum import HOP, RATE, Sound

REPOSITORIES = {"speechocean762": "jimbozhang/speechocean762", "commands": "thegtagamer/PICO-tinyML-benchmark"}
PROMPTS = Path("/usr/share/asterisk/sounds")
QUIET = 1e-3
"""The share of a word's loudest power below which it hasn't begun, or has ended."""


class Clip(NamedTuple):
    text: str
    sound: Sound


def trimmed(sound: Sound) -> Sound:
    """At its usual loudness, without the silence round it."""
    power = (sound[: len(sound) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1)
    loud = np.nonzero(power >= power.max() * QUIET)[0]
    spoken = sound[loud[0] * HOP : (loud[-1] + 1) * HOP]
    return np.asarray(spoken / (spoken.std() + 1e-6), np.float16)


def _folder(work: Path, name: str) -> Path:
    if not (work / name).exists():
        subprocess.run(
            ["git", "clone", "--depth=1", f"https://github.com/{REPOSITORIES[name]}", work / name], check=True
        )
    return work / name


def sentences(work: Path, part: str) -> Iterator[tuple[str, Path]]:
    """`part` is "train", or "test" for the speakers who are kept aside."""
    folder = _folder(work, "speechocean762")
    texts, files = (
        dict(line.split("\t") for line in (folder / part / name).read_text(encoding="utf-8").splitlines())
        for name in ("text", "wav.scp")
    )
    return ((text.lower(), folder / files[name]) for name, text in texts.items())


def single_words(work: Path, part: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(_folder(work, "commands").glob("MLTK_keyworkSpotting/dataset/*/*_nohash_*")):
        word, speaker = [path.parent.name, *path.name.split("_nohash")[0].split("_")][-2:]
        if (zlib.crc32(speaker.encode()) % 3 == 0) == (part == "test"):
            yield word, path


def prompts(_work: Path, _part: str) -> Iterator[tuple[str, Path]]:
    """A telephone system's, in three languages. They are for trials alone."""
    return ((path.stem, path) for path in sorted(PROMPTS.rglob("*.wav")) if path.parent.name != "silence")


def read(recordings: Iterator[tuple[str, Path]]) -> list[Clip]:
    return [
        Clip(text, trimmed(soxr.resample(*soundfile.read(path, dtype="float32"), RATE))) for text, path in recordings
    ]
