"""`companion read`: names the top card of each picture."""

from __future__ import annotations

import json
import time
from pathlib import Path

import click

from companion.cli.seeing import card_reader, learnt_option
from companion.vision.pictures import PictureError, load_picture
from companion.vision.reading.detection import top_card


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each picture.")
@learnt_option
@click.argument("files", nargs=-1, required=True, metavar="IMAGE...", type=click.Path(readable=False))
def command(files: tuple[str, ...], as_json: bool, data: Path | None) -> None:
    """Name the top card of each picture, or say "not sure".

    A picture that can't be opened is named with the reason. The others are still read, and the exit status is 1.
    """
    reader, failed = card_reader(data), False
    for file in files:
        try:
            image = load_picture(Path(file))
        except PictureError as error:
            failed = True
            click.echo(f"{click.format_filename(file)} {error}", err=True)
            continue
        started = time.perf_counter()
        found = reader.cards_in(image)
        card, confidence = top_card(found)
        ms = (time.perf_counter() - started) * 1000
        if as_json:
            click.echo(json.dumps({"file": file, "card": card, "confidence": round(confidence, 4), "ms": round(ms, 2)}))
        else:
            reading = f"{card} ({confidence:.1%})" if card else "not sure" if found else "no card"
            click.echo(f"{click.format_filename(file)}: {reading}")
    if failed:
        raise SystemExit(1)
