"""Sends mangled requests to a server of its own: `python -m tests.web.fuzz SECONDS [SEED]`.

No answer may be a 500, every refusal must be a sentence in JSON, and a refusal must leave the game as it was.
"""

import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from tests.web.every_route import ROUTES
from tests.web.servers import running

ODD_VALUES = [
    *(None, True, False, 0, 1, 2, -1, 0.5, 1e308, 2**31, 2**63, 10**400, [], {}, [[]], [None], {"do": "undo"}),
    *("", " ", "\x00", "\n", "\x1b[2J", "\ud800", "İ", "٣", "x" * 3000, "Ana", "4H", "M1", "countries", "../..", "%s"),
]
ODD_BYTES = [b"", b"\x00", b"\xff", b'"', b"\\", b",", b"[", b"}", b"-", b"e9", b"\r\n", b";", b"\xef\xbb\xbf"]
HEADERS = ["Host", "Origin", "Referer", "Cookie", "Authorization", "Accept", "Accept-Encoding", "Content-Type", "Range"]
HEADER_PARTS = [
    "Bearer ",
    "Basic ",
    "http://",
    "localhost",
    "bytes=",
    "[",
    "::",
    ":",
    "=",
    ";q=",
    '"',
    "-",
    "9",
    "é",
    "%",
]
DECK = [{"name": f"Card {n}", "value": n} for n in range(10)]
BODIES = {
    "/api/game": [
        {"mode": "party", "players": ["Ana", "Ben", "Cy"], "rules": {"tie": "everyone"}, "table": {"calls": "safe"}},
        {"mode": "party", "players": ["Ana", "Ben"], "deck": DECK, "title": "Cards", "unit": "m", "id": "a"},
        {"mode": "numbers", "players": ["Ana", "Ben"]},
        {"mode": "tournament", "players": ["Ana", "Ben"], "rules": {"rounds": 2}, "deck": "countries"},
        {"mode": "duel", "players": ["Ana", "Ben"], "table": {"advice": True}},
    ],
    "/api/actions": [
        *({"do": "flip", "card": card} for card in ["4H", "9S", "KD", "2C", "7D", "M1", "M2", "M3"]),
        *({"do": do} for do in ["pass", "bank", "swap", "undo", "settle", "resume", "discard", "rematch", "finish"]),
        *({"do": do, "number": 50} for do in ["secret", "guess"]),
        *({"do": do, "player": "Cy"} for do in ["join", "leave", "sit_out", "drank"]),
        {"do": "flip", "card": "5C", "held": "a1", "id": 7},
        {"do": "call", "call": "higher"},
        {"do": "call", "call": "lower", "colour": "red", "insure": False, "repeat_wager": True, "seq": 3},
        {"do": "press", "button": "lower"},
        {"do": "wager", "points": 10},
        {"do": "adjust", "player": "Ana", "bankroll": 50},
        {"do": "give", "to": "Ben", "drinks": 1},
        {"do": "options", "drink": "point", "alcohol_free": ["Ana"], "advice": True},
        {"do": "correct", "step": 1, "remove": 1, "insert": [{"do": "flip", "card": "3D"}], "confirm": True},
        {"do": "correct", "step": 2, "remove": 0, "insert": [{"do": "pass"}], "dry_run": True},
    ],
    "/api/camera/area": [{"corners": [[0, 0], [1, 0], [0.5, 1]]}],
    "/api/hardware": [{"do": "enrol", "deck": 1, "card": "9S"}, {"do": "forget", "deck": 2}, {"do": "stop"}],
}
# Left out, since a mangled source might name a real camera or another machine.
TARGETS = [(method, path, body) for (method, _), (_, path, body, _) in ROUTES.items() if path != "/api/camera/source"]
TARGETS += [("POST", "/api/actions", None)] * 40 + [("POST", "/api/game", None)] * 6


def mangled(value, chance):
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mangled(value[key], chance)
    return copy


def spliced(data, chance):
    at = chance.randrange(len(data) + 1)
    return data[:at] + chance.choice(ODD_BYTES) + data[at + chance.randrange(3) :]


def request(chance):
    method, path, body = chance.choice(TARGETS)
    body = chance.choice(BODIES.get(path, [body]))
    if isinstance(body, dict):
        body = json.dumps(mangled(body, chance) if chance.random() < 0.5 else body).encode()
    if body and chance.random() < 0.15:
        body = spliced(body, chance)
    odd = quote(str(chance.choice(ODD_VALUES)), errors="surrogatepass")
    if chance.random() < 0.1:
        head, _, tail = path.rpartition("/")
        path = f"{head}/{odd}{Path(tail).suffix}"
    elif chance.random() < 0.1:
        path += f"?{chance.choice(['code', 'before', 'name', 'ping'])}={odd}"
    headers = {}
    if chance.random() < 0.15:
        headers[chance.choice(HEADERS)] = "".join(chance.choices(HEADER_PARTS, k=chance.randint(1, 4)))
    return method, path, body, headers


def fuzz(site, seed):
    """Yields each answer's status, for as long as it is asked to."""
    chance, client = random.Random(seed), site.local()
    while True:
        sent, before = request(chance), site.table.state()["seq"]
        answer = client.send(*sent)
        assert answer.status < 500, (sent, answer.body)
        if answer.status >= 400:
            assert answer.json["error"], sent
            assert site.table.state()["seq"] == before, sent
        yield answer.status


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    with tempfile.TemporaryDirectory() as data, running(Path(data)) as site:
        answers = fuzz(site, sys.argv[2] if sys.argv[2:] else time.time())
        print(Counter(itertools.takewhile(lambda _: time.monotonic() < deadline, answers)))
