"""`python -m training.voice.trial` counts the false calls in real speech that was kept out of training."""

from __future__ import annotations

from pathlib import Path

import click
import numpy as np

from companion.voice.spectrum import RATE
from companion.voice.spotter import MODEL, SURE, Spotter
from training.voice import recordings

PAUSE = np.zeros(RATE // 4, np.float32)
LOUDNESS = 0.05


@click.command(context_settings={"show_default": True})
@click.option("--work", default="build/voice", type=click.Path(path_type=Path), help="Where the speech is kept.")
@click.option("--model", default=MODEL, type=click.Path(exists=True, path_type=Path), show_default="the product's")
@click.option("--sure", default=SURE, help="The least confidence that counts.")
def main(work: Path, model: Path, sure: float) -> None:
    """Prints each false call, then their rate."""
    for speech in (recordings.sentences, recordings.single_words, recordings.prompts):
        spotter, false, hours = Spotter(model, sure), 0, 0.0
        for text, sound in recordings.read(speech(work, "test")):
            if {"higher", "hire", "lower"} & set(text.split()):
                continue
            hours += (len(sound) + len(PAUSE)) / RATE / 3600
            for call, confidence, _ in spotter.hear(np.concatenate([sound * np.float32(LOUDNESS), PAUSE])):
                false += 1
                click.echo(f"{confidence:.3f} {call}: {text}")
        click.echo(f"{speech.__name__}: {false} false calls in {hours:.2f} hours")


if __name__ == "__main__":
    main()
