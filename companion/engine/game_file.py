"""Game files: the set-up, then an action a line."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any

from companion.engine.actions import Secret, parse_action
from companion.engine.errors import BadLine, IllegalAction, Malformed
from companion.engine.fields import read_object
from companion.engine.game import Game, apply, start
from companion.engine.numbers import Numbers
from companion.engine.setup import parse_setup

MAX_LINE = 1_000_000


def read_game(lines: Iterable[str], resolve: Callable[[dict[str, Any]], object] = dict) -> Game:
    """Plays a game file's lines. Raises `BadLine` at the first that is refused.

    `resolve` may rewrite the set-up first, to turn a built-in deck's name into its cards, or raise `ValueError`.
    """
    game = None
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            value = _parse_line(line)
            if game is None:
                game = start(parse_setup(resolve(dict(read_object(value, "The set-up")))))
            else:
                game = apply(game, parse_action(value))
        except ValueError as refusal:
            raise BadLine(str(refusal), number) from None
    if game is None:
        raise BadLine("The file is empty. Its first line should be the set-up.", 1)
    return game


def _parse_line(line: str) -> object:
    if len(line) > MAX_LINE:
        raise Malformed(f"A line can have at most {MAX_LINE:,} characters.")
    try:
        return json.loads(line.strip())
    except json.JSONDecodeError as error:
        column = error.pos + 1 + len(line) - len(line.lstrip())
        raise Malformed(f"Each line must be one whole JSON object. At column {column}: {error.msg}.") from None
    except RecursionError:
        raise Malformed("This line is nested too deeply.") from None
    except ValueError:
        raise Malformed("A number in this line has too many digits.") from None


def write_game(game: Game) -> str:
    """The game file that replays to this game. Raises `IllegalAction` while it would give a secret away."""
    if game.secret_in_play:
        raise IllegalAction("A secret number is in play. The game can be exported once it is hit, or the game is over.")
    actions = [step.action for step in game.steps() if step.action]
    if isinstance(game.position, Numbers) and game.position.secret is not None:
        # The lowest number still open gives every guess the answer that it had.
        unhit = max(place for place, action in enumerate(actions) if isinstance(action, Secret))
        actions[unhit] = Secret(game.position.low)
    objects = [game.setup.to_json(), *(action.to_json() for action in actions)]
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
