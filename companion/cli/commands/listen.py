"""`companion listen`: prints each call as it is heard."""

from __future__ import annotations

import json
from contextlib import suppress

import click

from companion.voice.microphones import MicrophoneError, open_microphone
from companion.voice.spotter import Spotter


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each call.")
@click.argument("source")
def command(source: str, as_json: bool) -> None:
    """Print each "higher" and "lower" as it is heard, with no game behind it.

    SOURCE is machine, a microphone's name, or a WAV, FLAC or Ogg file, which runs as fast as it can.
    """
    spotter = Spotter()
    try:
        with suppress(KeyboardInterrupt):
            for call, confidence, at in (
                each for sound in open_microphone(source, paced=False) for each in spotter.hear(sound)
            ):
                line = json.dumps({"t": round(at, 3), "call": call, "confidence": round(confidence, 4)})
                click.echo(line if as_json else f"{at:7.2f} s  {call} ({confidence:.1%})")
    except MicrophoneError as error:
        raise click.ClickException(str(error)) from error
