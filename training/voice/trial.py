"""`python -m training.voice.trial` scores the nets on real voices, under music and talk that they have never heard."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import cast

import click
import numpy as np

from companion.ports import Word
from companion.voice.spectrum import CALLS, MOVES, RATE, WORDS, Sound
from companion.voice.spotter import MODELS, SURE, Spotter
from training.voice import recordings, sounds
from training.voice.recordings import Clip, Part
from training.voice.rooms import echo
from training.voice.words import LEARNT, STAND_INS

LOUDNESS, HISS = 0.05, 0.01
BELOW = 10 ** (-10 / 20)
TALKERS = 6
LEAD_IN, RUN_ON = 1.0, 0.6
"""Seconds before and after a word."""
ACTED = {"hire": "higher", "pass": "pass"}
SOUND_ALIKES = "tire wire lore hall hole hurl far sour loaf laud hash half gas pad back rag"
ROOMS = 4
"""Real calls are scarce, so each is tried in this many."""


def in_rooms(work: Path, part: Part, clips: Sequence[Clip]) -> Iterator[tuple[str, str, Sound]]:
    """Gives each word in an echoing room three times: alone, over music and over talk. Every run gives the same."""
    rng, noise = Random(0), np.random.default_rng(0)
    tunes, talk = (
        sounds.music(work, part),
        np.concatenate([each.sound for each in sounds.clips(work, sounds.TALK[part])]),
    )

    def piece(sound: Sound, length: int) -> Sound:
        start = rng.randrange(len(sound) - length)
        return sound[start : start + length].astype(np.float32)

    for text, word in clips:
        dry = np.pad(word.astype(np.float32), (int(LEAD_IN * RATE), int(RUN_ON * RATE)))
        room, length = echo(rng), len(dry)
        said = np.fft.irfft(np.fft.rfft(dry, 1 << 16) * np.fft.rfft(room, 1 << 16))[:length]
        said += noise.normal(0, HISS, length)
        music, babble = piece(rng.choice(tunes).sound, length), np.sum([piece(talk, length) for _ in range(TALKERS)], 0)
        for kind, behind in (("quiet", 0), ("music", music / music.std()), ("talkers", babble / babble.std())):
            yield kind, text, (LOUDNESS * (said + BELOW * behind)).astype(np.float32)


def unspoken(work: Path, part: Part) -> dict[str, list[Clip]]:
    """Gives the sound in which nobody calls."""
    talk = [*recordings.sentences(work, part), *sounds.clips(work, sounds.TALK[part])]
    words = [each for each in recordings.single_words(work, part) if each.text not in STAND_INS]
    return {
        "speech": [each for each in talk + words if not set(each.text.split()) & set(WORDS)],
        "music": sounds.music(work, part),
    }


def joined(clips: Sequence[Clip]) -> Iterator[Sound]:
    for first in range(0, len(clips), 20):
        sound = np.concatenate([np.pad(each.sound.astype(np.float32), RATE // 8) for each in clips[first : first + 20]])
        yield sound * np.float32(LOUDNESS)


@click.command(context_settings={"show_default": True})
@click.option("--work", default="build/voice", type=click.Path(path_type=Path), help="Where the sounds are kept.")
@click.option("--models", default=MODELS, type=click.Path(exists=True, path_type=Path), show_default="the product's")
@click.option("--sure", default=SURE, help="The least confidence at which a call counts.")
@click.option("--kept-aside", is_flag=True, help="Use the part that is kept aside. Choose nothing by it.")
def main(work: Path, models: Path, sure: float, kept_aside: bool) -> None:
    """Prints how often each word is heard, and then the false calls."""
    part: Part = "test" if kept_aside else "tune"
    tried, heard = Counter[str](), Counter[str]()
    spotter, silence = Spotter(sure, models, cast(Sequence[Word], LEARNT)), np.zeros(RATE, np.float32)
    clips = [each for each in recordings.single_words(work, part) if each.text in STAND_INS]
    if kept_aside:
        clips += [*recordings.acted_words(work, ACTED), *recordings.cut_words(work)] * ROOMS
        clips += recordings.acted_words(work, SOUND_ALIKES.split())
    for kind, text, sound in in_rooms(work, part, clips):
        found = {each.call for each in spotter.hear(sound)}
        spotter.hear(silence)
        word = ACTED.get(text, text)
        taken = {
            f"a sound-alike as {name}": bool(found & set(words))
            for name, words in (("a call", CALLS), ("a move", MOVES))
        }
        for line, yes in ({word: word in found} if word in LEARNT else taken).items():
            tried[f"{line}, {kind}"] += 1
            heard[f"{line}, {kind}"] += yes
    for line in sorted(tried):
        click.echo(f"{line}: heard {heard[line]} of {tried[line]} ({heard[line] / tried[line]:.0%})")
    for kind, clips in unspoken(work, part).items():
        false, hours = Counter[str](), 0.0
        for sound in joined(clips):
            false.update(each.call for each in spotter.hear(sound))
            hours += len(sound) / RATE / 3600
        click.echo(
            f"False calls in {hours:.2f} hours of {kind}: " + ", ".join(f"{word} {false[word]}" for word in WORDS)
        )


if __name__ == "__main__":
    main()
