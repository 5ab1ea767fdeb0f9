"""Damages deck files at random. For a long run: python -m tests.decks.fuzz SECONDS [SEED]"""

import random
import sys
import time
from collections import Counter

from companion.decks import BadDeck, read_deck
from companion.engine import parse_setup
from tests.decks.sheets import table

_PIECES = [*',;\t\n\r"-()., 0123456789e$%#\0\ufeff\u202e\u200d\u0301\u061c٣²', "\n\n", "Total", "Name", "2020", "e99"]


def damaged(rng):
    text = table(rng.choice([str, "{:,}".format]), rng.choice(",;\t"), rng.choice([None, ("Name", "Area (km²)")]))
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 6)):
        index = rng.choice([0, 1, rng.randrange(len(lines)), -1])
        line = lines[index]
        start = rng.randint(0, len(line))
        end = start + rng.choice([0, 0, 1, 3, 30])
        lines[index] = line[:start] + rng.choice([*_PIECES, "", rng.choice(lines)]) * rng.choice([1, 1, 2]) + line[end:]
    return "".join(lines[: rng.choice([1, 2, 3, *[None] * 12])]).encode()


def check(data):
    """Fails on anything but a deck that can be shown and played, or a refusal."""
    try:
        deck = read_deck(data)
    except BadDeck:
        return "refused"
    assert parse_setup(deck.written_into({"mode": "gauntlet", "players": ["Ana"]})).deck == deck.cards
    assert len(deck.figures()) == len(deck.cards)
    return "read"


def main(seconds, seed="0"):
    rng, results = random.Random(seed), Counter()
    while time.process_time() < float(seconds):
        data = damaged(rng)
        try:
            results[check(data)] += 1
        except Exception:
            print(data)
            raise
    print(dict(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
