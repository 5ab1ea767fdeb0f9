"""A stored game's actions, read without the rules: a later rule may refuse what an earlier one allowed."""

from __future__ import annotations

import json
from sqlite3 import Connection
from typing import Any

Json = dict[str, Any]


def standing_moves(sql: Connection, game: int) -> list[Json]:
    """The moves as corrected, less those undone."""
    moves: list[Json] = []
    replaced: list[tuple[int, list[Json]]] = []
    for entry in sql.execute("SELECT kind, keep, moves FROM entries WHERE game = ? ORDER BY seq", (game,)):
        if entry["kind"] == "undo":
            keep, tail = replaced.pop()
        else:
            keep, tail = entry["keep"], json.loads(entry["moves"])
            replaced.append((keep, moves[keep:]))
        moves[keep:] = tail
    return moves


def was_played(moves: list[Json]) -> bool:
    """Whether any call met its card, or any number was guessed. A starting card or a draw decides nothing."""
    called = False
    for do in (move["action"]["do"] for move in moves):
        if do == "guess" or (called and do == "flip"):
            return True
        called = do == "call" or (called and do != "finish")
    return False


def game_file(setup: Json, moves: list[Json]) -> str:
    lines = [setup, *_without_secrets([move["action"] for move in moves])]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def bare_log(moves: list[Json]) -> list[Json]:
    """The log, less what only the rules can say."""
    return [
        {
            "step": number,
            "label": " ".join([move["action"]["do"], move["action"].get("card", "")]).strip(),
            "action": move["action"] | ({"number": None} if move["action"]["do"] == "secret" else {}),
            "events": [],
            "by": move["by"],
            "picture": None,
        }
        for number, move in enumerate(moves, 1)
    ]


def _without_secrets(actions: list[Json]) -> list[Json]:
    """A secret that was never hit becomes the lowest number still open, which gives every guess the same answer."""
    public: list[Json] = []
    guesses: list[int] = []
    for action in reversed(actions):
        if action["do"] == "guess":
            guesses.append(action["number"])
        elif action["do"] == "secret":
            if action["number"] not in guesses:
                action = action | {"number": max((n for n in guesses if n < action["number"]), default=0) + 1}
            guesses = []
        public.append(action)
    return public[::-1]
