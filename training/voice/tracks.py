"""`python -m training.voice.tracks` has synthetic voices speak the sound tracks of the demo and the tests."""

from __future__ import annotations

from itertools import cycle, pairwise
from random import Random

import numpy as np
import soundfile

from companion import engine
from companion.engine.actions import Call, Flip
from companion.vision.reading.reader import CardReader
from companion.vision.sources import open_source
from companion.vision.tracking.watcher import Watcher
from companion.voice.spectrum import RATE, WORDS, Sound
from companion.voice.spotter import Spotter
from training.voice.recordings import trimmed
from training.voice.voices import piper

TRACKS = {
    "companion/vision/demo.mp4": "companion/voice/demo.ogg",
    "tests/fixtures/clips/plain.mp4": "tests/fixtures/clips/plain.ogg",
}
EVERY_WORD = "tests/fixtures/clips/words.ogg"
VOICES = ("US/ljspeech/medium", "US/john/medium", "US/kristin/medium", "US/bryce/medium")
"""Each was made from recordings in the public domain."""
THINKING_SECONDS = 0.55
LOUDNESS = 0.08


def clearly(voice: str, rng: Random, call: str) -> Sound:
    """A voice sometimes garbles a lone word, so it tries until the listener is sure. These tracks measure nothing."""
    while True:
        word = trimmed(piper(voice, rng, call)) * np.float32(LOUDNESS)
        if [each.call for each in Spotter(sure=0.9).hear(np.pad(word, RATE).astype(np.float32))] == [call]:
            return word


def record(clip: str, track: str) -> None:
    watcher, rng = Watcher(CardReader()), Random(0)
    frames = open_source(clip, paced=False).frames()
    laid = [(frame.at, seen.card) for frame in frames for seen in watcher.see(frame.image, frame.at)]
    game = engine.start(engine.parse_setup({"mode": "party", "players": ["Ana", "Ben"]}))
    sound = np.zeros(round((laid[-1][0] + 2) * RATE), np.float32)
    for ((at, card), _), voice in zip(pairwise(laid), cycle(VOICES), strict=False):
        assert card, f"A card in {clip} can't be read."
        game = engine.apply(game, Flip(card))
        call = engine.state(game)["safe_call"] or "higher"
        game = engine.apply(game, Call(call))
        word, start = clearly(voice, rng, call), round((at + THINKING_SECONDS) * RATE)
        sound[start : start + len(word)] = word
    soundfile.write(track, sound, RATE, subtype="OPUS")


if __name__ == "__main__":
    for paths in TRACKS.items():
        record(*paths)
    said = [clearly(VOICES[0], Random(0), word) for word in WORDS]
    said.append(trimmed(piper(VOICES[0], Random(0), "pass those to the bank manager")) * np.float32(LOUDNESS))
    soundfile.write(EVERY_WORD, np.concatenate([np.pad(each, RATE // 2) for each in said]), RATE, subtype="OPUS")
