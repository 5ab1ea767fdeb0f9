"""Mangled requests, to a server of the test's own."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mangling import ODD_VALUES, sometimes, spliced, with_odd_value
from tests.web.every_route import ROUTES

HEADERS = ["Host", "Origin", "Referer", "Cookie", "Authorization", "Accept", "Accept-Encoding", "Content-Type", "Range"]
HEADER_PARTS = ["Bearer ", "Basic ", "http://", "localhost", "bytes=", "::", ";q=", *'[:="-9é%']
ODD_HEADERS = st.dictionaries(
    st.sampled_from(HEADERS), st.lists(st.sampled_from(HEADER_PARTS), min_size=1, max_size=4).map("".join), max_size=2
)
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


@st.composite
def requests(draw):
    method, path, body = draw(st.sampled_from(TARGETS))
    body = draw(st.sampled_from(BODIES.get(path, [body])))
    if isinstance(body, dict):
        body = json.dumps(draw(st.just(body) | with_odd_value(body))).encode()
    if body:
        body = draw(sometimes(st.just(body), spliced(body)))
    odd = quote(str(draw(st.sampled_from(ODD_VALUES))), errors="surrogatepass")
    elsewhere = st.just(f"{path.rpartition('/')[0]}/{odd}{Path(path).suffix}")
    queried = st.sampled_from([f"{path}?{key}={odd}" for key in ("code", "before", "name", "figures", "ping")])
    return method, draw(sometimes(st.just(path), elsewhere, queried)), body, draw(sometimes(st.just({}), ODD_HEADERS))


@pytest.mark.slow
def test_mangled_requests_are_refused_in_a_sentence_and_change_nothing(site, host):
    statuses = set()

    # The game carries over from one example to the next, so that they reach late states too.
    @given(st.lists(requests(), min_size=6, max_size=6))
    def send(batch):
        for request in batch:
            before, answer = site.table.state()["seq"], host.send(*request)
            statuses.add(answer.status)
            assert answer.status < 500, answer.body
            if answer.status >= 400:
                assert answer.json["error"]
                assert site.table.state()["seq"] == before

    send()
    assert {200, 400, 403, 404, 409} <= statuses
