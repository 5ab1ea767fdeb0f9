"""Damages game files at random. For a long run: python -m tests.engine.fuzz SECONDS [SEED]"""

import json
import random
import sys
import time
from collections import Counter
from pathlib import Path

from companion.engine import BadLine, advise, read_game, review, state, write_game

GAMES = Path(__file__).parent.parent / "fixtures" / "games"
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 10, 2.0, 0.5, -0.0, 1e30, 10**30, 10**400, float("nan"), float("inf")),
    *("", " ", "Ana", "ben", "{up}", "\x00", "\ud800", "é" * 99, "M1", "M999", "th", "red", "equal", "undo", "finish"),
    *([], {}, [[]], ["Ana", "Ben"], {"name": "x", "value": 1}),
]
KEYS = ["do", "card", "call", "colour", "insure", "full", "to", "drinks", "shots", "player", "after", "deck", "unit"]


def samples():
    return [path.read_text(encoding="utf-8").splitlines() for path in sorted(GAMES.glob("*.jsonl"))]


def with_odd_value(value, chance):
    if isinstance(value, dict) and chance.random() < 0.95:
        key = chance.choice([*value, *value, chance.choice(KEYS)])
        return {**value, key: with_odd_value(value.get(key), chance)}
    if isinstance(value, list) and value and chance.random() < 0.8:
        place = chance.randrange(len(value))
        return [*value[:place], with_odd_value(value[place], chance), *value[place + 1 :]]
    return chance.choice(ODD_VALUES)


def mutated(lines, chance):
    place = chance.choice([0, chance.randrange(len(lines)), chance.randrange(len(lines))])
    line, cut = lines[place], chance.randrange(len(lines[place]))
    changed = chance.choice(
        [
            [json.dumps(with_odd_value(json.loads(line), chance))],
            [json.dumps(with_odd_value(json.loads(line), chance))],
            [line[:cut] + chance.choice('{}[]",:\\-e9 \x00\ufeff') + line[cut + chance.randrange(2) :]],
            [chance.choice(lines), line],
            [],
        ]
    )
    return [*lines[:place], *changed, *lines[place + 1 : place + chance.choice([1, 3, len(lines)])]]


def check(lines):
    """Fails on anything but a game that can be shown and stored, or a refusal that can be printed."""
    try:
        game = read_game(lines)
    except BadLine as refusal:
        assert len(str(refusal).encode()) < 500
        return "refused"
    json.dumps([state(game), review(game), advise(game)], ensure_ascii=False, allow_nan=False).encode()
    if not game.secret_in_play:
        assert state(read_game(write_game(game).splitlines())) == state(game)
    return "played"


def main(seconds, seed="0"):
    chance, files, results = random.Random(seed), samples(), Counter()
    while time.process_time() < float(seconds):
        lines = mutated(chance.choice(files), chance)
        try:
            results[check(lines)] += 1
        except Exception:
            print(*map(ascii, lines), sep="\n")
            raise
    print(dict(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
