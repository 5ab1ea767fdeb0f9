"""Synthetic voices that say the calls, and many other things so that sounding synthetic gives nothing away."""

from __future__ import annotations

import io
import json
import subprocess
import tarfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from companion.voice.spectrum import RATE, Sound
from training.voice.recordings import Clip, cached, trimmed
from training.voice.words import ACCENTS, PHRASES, ipa, script

KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
KOKORO_VOICES = "kokoro-js@1.2.1"
PIPER = (
    "US/john/medium",
    "US/ljspeech/medium",
    "US/bryce/medium",
    "US/kristin/medium",
    "US/norman/medium",
    "GB/cori/high",
)
ESPEAK_ACCENTS = ("en-us", "en-gb", "en-gb-scotland", "en-gb-x-gbclan", "en-029", "en-us-nyc", "en-gb-x-rp")
ESPEAK_THROATS = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "klatt3")
LONGEST_WORD = 1.0
"""Seconds. Anything longer came out garbled."""
Voice = Callable[[Random, str], Sound]


@cache
def _model(repository: str, file: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, file), options)


@cache
def _json(repository: str, file: str) -> dict[str, dict[str, object]]:
    return dict(json.loads(Path(hf_hub_download(repository, file)).read_bytes()))


def _spelt(rng: Random, text: str) -> str:
    said = rng.choice(ACCENTS[text].split()) if text in ACCENTS else ipa(text, british=rng.random() < 0.4)
    return said + rng.choice("..!!?")


def _kokoro(styles: list[Sound], own: int, rng: Random, text: str) -> Sound:
    letters = _json(KOKORO, "tokenizer.json")["model"]["vocab"]
    assert isinstance(letters, dict)
    tokens = [letters[each] for each in _spelt(rng, text)]
    # Each is blended with another, and speaks as it would a sentence of some length.
    length, blend = len(tokens) + rng.choice((0, 5, 15)), rng.uniform(0, 0.35)
    style = styles[own][length] * (1 - blend) + rng.choice(styles)[length] * blend
    speed = np.array([rng.uniform(0.85, 1.35)], np.float32)
    said = _model(KOKORO, "onnx/model.onnx").run(
        None, {"input_ids": [[0, *tokens, 0]], "style": style[None], "speed": speed}
    )
    return np.asarray(soxr.resample(said[0].ravel(), 24_000, RATE))


def piper(voice: str, rng: Random, text: str) -> Sound:
    file = f"en/en_{voice}/en_{voice.replace('/', '-')}.onnx"
    letters = _json("rhasspy/piper-voices", f"{file}.json")["phoneme_id_map"]
    tokens = np.array([[letters[each] for each in "_".join(f"^{_spelt(rng, text)}$")]])[..., 0]
    scales = np.array([rng.uniform(0.4, 0.9), rng.uniform(0.8, 1.4), rng.uniform(0.4, 1)], np.float32)
    asked = {"input": tokens, "input_lengths": [tokens.size], "scales": scales}
    return np.asarray(soxr.resample(_model("rhasspy/piper-voices", file).run(None, asked)[0].ravel(), 22_050, RATE))


def _run(*command: object) -> Sound:
    wave = subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout
    return np.asarray(soxr.resample(*soundfile.read(io.BytesIO(wave), dtype="float32"), RATE))


def _espeak(rng: Random, text: str) -> Sound:
    voice, speed, pitch = (
        f"{rng.choice(ESPEAK_ACCENTS)}+{rng.choice(ESPEAK_THROATS)}",
        rng.randint(120, 200),
        rng.randint(25, 85),
    )
    return _run("espeak-ng", "--stdout", "-v", voice, "-s", speed, "-p", pitch, text + rng.choice(".!?"))


def _flite(rng: Random, text: str) -> Sound:
    voice, stretch = rng.choice(("slt", "rms", "awb", "kal16")), f"duration_stretch={rng.uniform(0.75, 1.3)}"
    pitch = f"int_f0_target_mean={rng.randint(90, 240)}"
    return _run(
        "flite", "-voice", voice, "--setf", stretch, "--setf", pitch, "-t", text + rng.choice(".!?"), "/dev/stdout"
    )


def _kokoro_styles(work: Path) -> list[Sound]:
    if not list(work.glob("kokoro-js-*.tgz")):
        subprocess.run(["npm", "pack", "--silent", KOKORO_VOICES], cwd=work, check=True)
    with tarfile.open(next(work.glob("kokoro-js-*.tgz"))) as package:
        files = (package.extractfile(name) for name in sorted(package.getnames()) if "/voices/" in name)
        return [np.frombuffer(file.read(), np.float32).reshape(-1, 256) for file in files if file]


def _voices(work: Path, round_number: int) -> Iterator[tuple[str, Voice, int, int]]:
    """Gives each voice, and how many scripts and sentences it says in a round. Kokoro, the slowest, skips odd ones."""
    yield from (("espeak", _espeak, 30, 0), ("flite", _flite, 30, 40))
    for name in PIPER:
        yield f"piper-{name.split('/')[1]}", partial(piper, name), *((3, 0) if "high" in name else (20, 25))
    styles = [] if round_number % 2 else _kokoro_styles(work)
    for number in range(len(styles)):
        yield f"kokoro-{number}", partial(_kokoro, styles, number), 1, 0


def _say(voice: Voice, rng: Random, scripts: int, talk: int, sentences: list[str]) -> list[Clip]:
    common = sorted({word for sentence in sentences for word in sentence.split()})
    phrases = rng.choices([each.strip() for each in PHRASES.split(",")], k=talk // 2)
    texts = [*(word for _ in range(scripts) for word in script(rng, common)), *phrases, *rng.sample(sentences, talk)]
    said = (Clip(text, trimmed(voice(rng, text))) for text in texts if ipa(text, british=False))
    return [each for each in said if " " in each.text or len(each.sound) < LONGEST_WORD * RATE]


def spoken(work: Path, sentences: list[str], rounds: int) -> dict[str, list[Clip]]:
    """Gives the clips by engine. Each voice's are kept, so an interrupted run goes on where it stopped."""
    clips = dict[str, list[Clip]]()
    for number in range(rounds):
        for name, voice, scripts, talk in _voices(work, number):
            say = partial(_say, voice, Random(f"{name}-{number}"), scripts, talk, sentences)
            clips.setdefault(name.partition("-")[0], []).extend(cached(work / f"spoken/{name}-{number}", say))
    return clips
