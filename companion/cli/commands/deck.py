"""`companion deck`: list a metrics deck as it was understood."""

from __future__ import annotations

import json
from pathlib import Path

import click

from companion.decks import BUILT_IN, LARGEST_FILE, BadDeck, Deck, built_in_deck, read_deck


def open_deck(source: str) -> Deck:
    """The built-in deck of this name, or the deck in this file."""
    try:
        if source.lower() in BUILT_IN:
            return built_in_deck(source)
        with Path(source).open("rb") as file:
            return read_deck(file.read(LARGEST_FILE + 1), source)
    except FileNotFoundError as error:
        raise click.ClickException(f"{source}: no such file or built-in deck ({', '.join(BUILT_IN)}).") from error
    except OSError as error:
        raise click.ClickException(f"{source}: {error.strerror}.") from error
    except BadDeck as error:
        raise click.ClickException(f"{source}: {error}") from error


@click.command("deck", epilog=f"Built-in decks: {', '.join(BUILT_IN)}.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each card.")
@click.argument("source", metavar="NAME|FILE.csv")
def command(source: str, as_json: bool) -> None:
    """List a metrics deck as it was understood.

    A deck's CSV has a column of names and a column of figures.
    """
    deck = open_deck(source)
    if as_json:
        for number, card in enumerate(deck.cards, 1):
            click.echo(json.dumps({"card": f"M{number}", **card._asdict()}))
        return
    figures = deck.figures()
    width = max(map(len, figures))
    lines = [f"{deck.title}: {len(deck.cards)} cards", *filter(None, [deck.credit]), *deck.notes, ""]
    for number, (card, figure) in enumerate(zip(deck.cards, figures, strict=True), 1):
        lines.append(f"M{number:<4}{f'{figure:>{width}} {deck.unit}'.rstrip()}  {card.name}")
    click.echo("\n".join(lines))
