"""Real speech with transcripts. None of what the net learns from is a call."""

from __future__ import annotations

import pickle
import re
import subprocess
import zlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import soundfile
import soxr

from companion.voice.spectrum import HOP, RATE, Sound

REPOSITORIES = {
    "speechocean762": "jimbozhang/speechocean762",
    "commands": "thegtagamer/PICO-tinyML-benchmark",
    "tess": "deepxzy/Toronto-emotional-speech-set",
}
QUIET = 1e-3
"""The share of a word's loudest power below which it hasn't begun, or has ended."""
CUTS = {
    "bank": {
        "010460050": [(2.92, 3.52)],
        "000560134": [(2.98, 3.44), (3.47, 3.98), (4.03, 4.6)],
        "001030121": [(2.16, 2.82)],
        "021790081": [(2.99, 3.52)],
    },
    "equal": {"022510276": [(2.14, 2.82)]},
}
"""The seconds between which speechocean762's sentences end with these words. They are model-labelled."""
Part = Literal["train", "tune", "test"]
"""The net learns from the first, the recipe and the threshold are chosen on the second, and the third is kept aside."""


class Clip(NamedTuple):
    text: str
    sound: Sound


def trimmed(sound: Sound) -> Sound:
    """At its usual loudness, without the silence round it."""
    power = (sound[: len(sound) // HOP * HOP].reshape(-1, HOP) ** 2).mean(1)
    loud = np.nonzero(power >= power.max() * QUIET)[0]
    spoken = sound[loud[0] * HOP : (loud[-1] + 1) * HOP]
    return np.asarray(spoken / (spoken.std() + 1e-6), np.float16)


def cached(file: Path, make: Callable[[], list[Clip]]) -> list[Clip]:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    return list(pickle.loads(file.read_bytes()))


def _folder(work: Path, name: str) -> Path:
    if not (work / name).exists():
        subprocess.run(
            ["git", "clone", "--depth=1", f"https://github.com/{REPOSITORIES[name]}", work / name], check=True
        )
    return work / name


def _transcripts(work: Path, part: Part) -> dict[Path, str]:
    """Gives the read sentences by file. The corpus's own test speakers are shared between two parts."""
    folder, half = _folder(work, "speechocean762"), "train" if part == "train" else "test"
    texts, files = (
        dict(line.split("\t") for line in (folder / half / name).read_text(encoding="utf-8").splitlines())
        for name in ("text", "wav.scp")
    )
    found = {folder / files[name]: text.lower() for name, text in texts.items()}
    return {path: text for path, text in found.items() if part in ("train", _part(path.parent.name))}


def _part(speaker: str) -> Part:
    return "tune" if zlib.crc32(speaker.encode()) % 3 else "test"


def _read(path: Path) -> Sound:
    return trimmed(soxr.resample(*soundfile.read(path, dtype="float32"), RATE))


def sentences(work: Path, part: Part) -> list[Clip]:
    texts = _transcripts(work, part)
    return cached(work / f"clips/sentences-{part}", lambda: [Clip(text, _read(path)) for path, text in texts.items()])


def single_words(work: Path, part: Part) -> list[Clip]:
    """Gives Speech Commands' words. None is trained on, and a third of its speakers are kept aside."""

    def read() -> Iterator[Clip]:
        for path in sorted(_folder(work, "commands").glob("MLTK_keyworkSpotting/dataset/*/*_nohash_*")):
            word, speaker = [path.parent.name, *path.name.split("_nohash")[0].split("_")][-2:]
            if _part(speaker) == part:
                yield Clip(word, _read(path))

    return cached(work / f"clips/words-{part}", lambda: list(read()))


def cut_words(work: Path) -> Iterator[Clip]:
    for word, files in CUTS.items():
        for name, spans in files.items():
            sound, rate = soundfile.read(next(_folder(work, "speechocean762").glob(f"WAVE/*/{name}.*")))
            yield from (Clip(word, trimmed(sound[int(start * rate) : int(end * rate)])) for start, end in spans)


def acted_words(work: Path, words: Collection[str]) -> list[Clip]:
    """Gives words that two actresses say in seven moods each. Their licence allows trials, but no training."""
    files = ((re.search("AF_([a-z]+)_", path.name), path) for path in sorted(_folder(work, "tess").rglob("*.wav")))
    return [Clip(name[1], _last_word(_read(path))) for name, path in files if name and name[1] in words]


def _last_word(sound: Sound) -> Sound:
    """Cuts off "Say the word", at the hush of its "d"."""
    power = np.convolve(np.diff(sound.astype(np.float32)) ** 2, np.hanning(4 * HOP), "same")
    first, last = int(0.45 * len(sound)), int(0.7 * len(sound))
    return trimmed(sound[first + power[first:last].argmin() :].astype(np.float32))
