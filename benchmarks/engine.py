"""How long the rules take over an action, advice and a long replay, on one core."""

from __future__ import annotations

import json
import random
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.report import Report, reporting
from benchmarks.timing import milliseconds, percentile
from companion.engine import Game, advise, apply, parse_action, parse_setup, read_game, start

Json = dict[str, Any]

ACTION_MS, ADVICE_MS, METRICS_ADVICE_MS = 0.2, 10, 100
MOST_SLOWING = 1.5
ACTIONS, ADVICES, REPEATS = 1500, 40, 3
REPLAY_LENGTHS = (2_500, 5_000, 10_000, 20_000)

NAMES = [f"Player {number}" for number in range(12)]
HOUSE_RULES = {"tie": "everyone", "ace": "free", "streak_bonus": True, "colour_call": True, "call_your_count": True}
METRICS = [{"name": f"Card {number}", "value": number} for number in range(100)]
SETUPS: dict[str, Json] = {
    "party of 2": {"mode": "party", "players": NAMES[:2]},
    "party of 4, house rules": {"mode": "party", "players": NAMES[:4], "rules": HOUSE_RULES},
    "party of 12, house rules": {"mode": "party", "players": NAMES, "rules": HOUSE_RULES},
    "numbers": {"mode": "numbers", "players": NAMES},
    "tournament": {"mode": "tournament", "players": NAMES[:6]},
    "gauntlet": {"mode": "gauntlet", "players": NAMES[:1]},
    "duel": {"mode": "duel", "players": NAMES[:2], "rules": {"winnings": "opponent"}},
    "party, metrics": {"mode": "party", "players": NAMES[:4], "deck": METRICS},
    "tournament, metrics": {"mode": "tournament", "players": NAMES[:6], "deck": METRICS},
}


def next_action(game: Game, chance: random.Random) -> Json:
    legal, waiting = game.legal(), game.waiting or "undo"
    for do, share in (("undo", 0.1), ("pass", 0.3), ("bank", 0.3)):
        if do in legal and chance.random() < share:
            return {"do": do}
    offer = legal[waiting]
    fields: dict[str, Callable[[], Json]] = {
        "flip": lambda: {"card": chance.choice(offer["cards"])},
        "call": lambda: {"call": game.obvious_call or "higher"},
        "target": lambda: {"count": 2},
        "give": lambda: {"to": offer["to"][0], "drinks" if offer["drinks"] else "shots": 1},
        "wager": lambda: {"points": offer["repeat"]},
        "secret": lambda: {"number": chance.randint(offer["min"], offer["max"])},
        "guess": lambda: {"number": chance.randint(offer["min"], offer["max"])},
    }
    return {"do": waiting, **fields.get(waiting, dict)()}


def played(setup: Json, length: int) -> list[tuple[Game, Json]]:
    """Each action and the game before it, starting over whenever a game ends."""
    chance, fresh = random.Random(1), start(parse_setup(setup))
    game, moments = fresh, []
    for _ in range(length):
        action = next_action(game, chance)
        moments.append((game, action))
        game = apply(game, parse_action(action))
        game = fresh if game.over else game
    return moments


def best_ms(work: Callable[[], object]) -> float:
    """The best of a few runs, which leaves out what other programs took."""
    return min(milliseconds(work) for _ in range(REPEATS))


def measure(report: Report, name: str, setup: Json) -> None:
    moments = played(setup, ACTIONS)
    times = [best_ms(partial(apply, game, parse_action(action))) for game, action in moments]
    note = f"99th percentile; mean {statistics.fmean(times):.3f}"
    report.at_most(f"Action, {name}", percentile(99, times), ACTION_MS, "ms", note)
    choices = [
        game for game, _ in moments if game.waiting == "call" and ("pass" in game.legal() or "party" not in name)
    ]
    if choices:
        # The last few cards are searched exactly, which is a case of its own.
        sample = choices[:ADVICES] + [game for game in choices if game.cards_left <= 6][:ADVICES]
        times = [best_ms(partial(advise, game)) for game in sample]
        target = METRICS_ADVICE_MS if "deck" in setup else ADVICE_MS
        report.at_most(f"Advice, {name}", max(times), target, "ms", f"slowest; mean {statistics.fmean(times):.1f}")


def measure_replay(report: Report) -> None:
    setup = SETUPS["party of 4, house rules"]
    lines = [json.dumps(setup), *(json.dumps(action) for _, action in played(setup, REPLAY_LENGTHS[-1]))]
    each = [best_ms(partial(read_game, lines[: length + 1])) / length for length in REPLAY_LENGTHS]
    note = "; ".join(f"{length:,}: {ms:.3f} ms" for length, ms in zip(REPLAY_LENGTHS, each, strict=True))
    slowing = each[-1] / each[0]
    report.at_most("Replay with undos, longest over shortest", slowing, MOST_SLOWING, "×", f"an action, {note}")


def main() -> None:
    with reporting() as report:
        for name, setup in SETUPS.items():
            measure(report, name, setup)
        measure_replay(report)


if __name__ == "__main__":
    main()
