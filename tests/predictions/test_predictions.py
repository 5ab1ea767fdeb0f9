"""Guests predict the next card, over the real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.ports import Sighting
from companion.web.access.codes import Role
from testbed.servers import running
from tests.engine.stories import action


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


def predictor(site, name):
    phone = site.guest()
    assert phone.post("/api/lobby", {"name": name, "play": False}).ok
    return phone


def predict(phone, call, **more):
    return phone.post("/api/predict", {"call": call, **more})


def shown(site):
    return site.local().get("/api/state").ok["predictions"]


def tally(site):
    return [(row["name"], row["right"], row["of"]) for row in shown(site)["tally"]]


def test_choices_are_hidden_until_the_flip_and_change_no_score(site):
    host, zed, yan = site.local(), predictor(site, "Zed"), predictor(site, "Yan")
    host.start()
    before = host.play("QH")
    predict(zed, "lower")
    predict(zed, "higher")
    as_it_was = predict(yan, "lower").ok
    assert (as_it_was["seq"], as_it_was["players"]) == (before["seq"], before["players"])
    assert as_it_was["predictions"]["made"] == 2
    assert "Zed" not in json.dumps(as_it_was["predictions"])
    assert zed.get("/api/predict").ok["call"] == "higher"

    after = host.play("lower KS")["predictions"]
    assert (after["made"], tally(site)) == (0, [("Zed", 1, 1), ("Yan", 0, 1)])
    assert after["revealed"] == {
        "player": "Ana",
        "call": "lower",
        "backers": [
            {"call": "higher", "right": True, "names": ["Zed"]},
            {"call": "lower", "right": False, "names": ["Yan"]},
        ],
    }
    predict(yan, "lower")
    boldest = host.play("lower 2C")["predictions"]["boldest"]
    assert boldest == {"name": "Zed", "call": "higher", "on": "Q♥", "card": "K♠", "chance": pytest.approx(4 / 51)}


def test_only_a_hidden_card_can_be_predicted_by_someone_who_is_here_and_not_up(site):
    host, zed = site.local(), predictor(site, "Zed")
    assert "no hidden card" in predict(zed, "lower").refusal(409)
    host.start()
    on = host.play("7H")["predictions"]["on"]
    assert "Join" in predict(site.guest(), "lower").refusal(403)
    assert "your turn" in predict(site.guest("Ana"), "lower").refusal(409)
    assert "one of these" in predict(zed, "equal").refusal(409)
    assert predict(site.guest("Ben"), "lower").ok

    site.table.see(Sighting("early", "9S"))
    assert "no hidden card" in predict(zed, "higher").refusal(409)
    host.play("higher")
    assert "no hidden card" in predict(zed, "higher", on=on).refusal(409)
    host.act("undo")
    host.act("discard")
    assert "no hidden card" in predict(zed, "higher").refusal(409)


def test_a_prediction_made_after_the_face_showed_but_before_the_camera_said_so_is_dropped(site):
    host, zed = site.local(), predictor(site, "Zed")
    host.start()
    host.play("7H")
    for call, card, shown_for in (("higher", "9S", 0), ("lower", "2C", 30)):
        host.play(call)
        predict(zed, call)
        site.table.see(sighting := Sighting(card, card, shown_for=shown_for))
        site.services.predictions.see(sighting)
    assert tally(site) == [("Zed", 1, 1)]


@pytest.mark.slow
def test_predictions_follow_a_correction_and_survive_a_restart_but_not_a_new_game(tmp_path):
    with running(tmp_path) as site:
        host, phones = site.local(), [predictor(site, f"Guest {letter}") for letter in "ABCDEFGH"]
        host.start()
        host.play("7H")
        predict(phones[0], "higher")
        host.play("higher 9S")
        assert tally(site) == [("Guest A", 1, 1)]
        assert host.act("correct", step=3, remove=1, insert=[{"do": "flip", "card": "6S"}]).ok
        assert tally(site) == [("Guest A", 0, 1)]
        with ThreadPoolExecutor() as crowd:
            assert all(answer.ok for answer in crowd.map(lambda phone: predict(phone, "lower"), phones))
    with running(tmp_path) as site:
        assert (shown(site)["made"], tally(site)) == (8, [("Guest A", 0, 1)])
        site.local().play("higher 2C")
        assert [right for _, right, _ in tally(site)] == [1] * 8
        site.local().start()
        assert (shown(site)["made"], tally(site)) == (0, [])


@pytest.mark.parametrize(
    ("mode", "players"), [("tournament", ["Ana", "Ben"]), ("duel", ["Ana", "Ben"]), ("gauntlet", ["Ana"])]
)
def test_a_casino_card_can_be_predicted_before_the_wager(site, mode, players):
    host, zed = site.local(), predictor(site, "Zed")
    host.start(*players, mode=mode)
    host.play("7H")
    assert predict(zed, "equal").ok
    host.act("wager", points=10)
    host.play("higher 7S")
    assert tally(site) == [("Zed", 1, 1)]


def test_the_first_card_of_the_bus_can_be_predicted(site):
    host, zed = site.local(), predictor(site, "Zed")
    host.start(mode="bus")
    assert predict(zed, "red").ok
    host.act("call", call="black")
    host.play("7H")
    assert tally(site) == [("Zed", 1, 1)]


def test_a_screen_that_is_behind_the_table_gets_the_predictions_of_the_state_that_it_shows(site):
    stream = predictor(site, "Zed").stream()
    with site.services.screens._lock:  # which holds the screens back, as a slow machine would
        site.table.start({"mode": "party", "players": ["Ana", "Ben"]})
        for word in ("7H", "higher", "9S", "lower", "2C"):
            site.table.act(action(word))
    last = site.table.state()["seq"]
    seen = [stream.state()]
    while seen[-1]["seq"] < last:
        seen.append(stream.state())
    stream.close()
    tops = [(state.get("verdict") or {}).get("id") for state in seen]
    assert len(set(tops)) == 4
    assert [state["predictions"]["on"] for state in seen] == tops


def test_no_game_and_an_earlier_game_have_nothing_to_predict(site):
    host, zed, earlier = site.local(), predictor(site, "Zed"), []
    for _ in range(2):
        earlier.append(site.table.latest())
        host.start()
        host.play("7H")
    assert predict(zed, "lower").ok
    for update in earlier:
        predictions = site.services.screens.view(update, Role.GUEST)["predictions"]
        assert (predictions["on"], predictions["calls"], predictions["made"]) == (None, [], 0)
    assert shown(site)["made"] == 1
