"""`python -m training.voice.trial` counts the false calls in real speech that was kept out of training."""

from __future__ import annotations

from pathlib import Path

import click
import numpy as np

from companion.voice.spectrum import RATE, WORDS
from companion.voice.spotter import MODELS, SURE, Spotter
from training.voice import recordings

PAUSE = np.zeros(RATE // 4, np.float32)
LOUDNESS = 0.05


@click.command(context_settings={"show_default": True})
@click.option("--work", default="build/voice", type=click.Path(path_type=Path), help="Where the speech is kept.")
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="A net to try in place of the product's.")
@click.option("--sure", default=SURE, help="The least confidence that counts.")
def main(work: Path, model: Path | None, sure: float) -> None:
    """Prints each false call, then their rate."""
    for speech in (recordings.sentences, recordings.single_words, recordings.prompts):
        spotter, false, hours = Spotter((model, model) if model else MODELS, sure), 0, 0.0
        for text, sound in recordings.read(speech(work, "test")):
            if {"higher", "hire", "lower"} & set(text.split()) or text in WORDS:
                continue
            hours += (len(sound) + len(PAUSE)) / RATE / 3600
            for call, confidence, _ in spotter.hear(np.concatenate([sound * np.float32(LOUDNESS), PAUSE])):
                false += 1
                click.echo(f"{confidence:.3f} {call}: {text}")
        click.echo(f"{speech.__name__}: {false} false calls in {hours:.2f} hours")


if __name__ == "__main__":
    main()
