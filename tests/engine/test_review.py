import pytest

from companion.engine import review
from tests.engine.stories import gauntlet, numbers, party, play


def test_luck_is_told_from_skill():
    told = review(play(party("Ana", "Ben"), "2C higher 5D higher 3S lower 2D finish"))
    ana, ben = told["players"]
    expected = 7 / 51 + 2 * 18 / 50
    assert (ana["calls"], ana["right"], ana["actual"], ana["skill"]) == (2, 1, 2, 0)
    assert (ana["expected"], ana["luck"]) == pytest.approx((expected, expected - 2), abs=0.005)
    assert (ben["expected"], ben["safe"], ben["skill"]) == pytest.approx((42 / 49, 10 / 49, -32 / 49), abs=0.005)
    assert (told["biggest_pile"], told["longest_streak"]) == (
        {"player": "Ana", "cards": 2},
        {"player": "Ana", "streak": 1},
    )
    assert told["course"] == [{"step": 0, "totals": {"Ana": 0, "Ben": 0}}, {"step": 5, "totals": {"Ana": 2, "Ben": 0}}]


def test_the_cruellest_card_beat_good_odds_and_not_a_foolish_call():
    story = "3C higher 5D higher 9S higher KH higher 2D higher 3S higher AS"
    cruellest = review(play(party("Ana", "Ben"), story))["cruellest_card"]
    assert cruellest["text"] == "Ben called higher on 3♠, 80% safe, and A♠ cost 2."


def test_a_casino_miss_costs_the_stake_unless_it_was_insured():
    told = review(play(gauntlet("Ana"), "2C wager:20 higher KD lower+insure AS lower AD"))
    assert (told["unit"], told["players"][0]["actual"], told["cruellest_card"]["card"]) == ("points", 40, "AD")


def test_hitting_the_secret_is_a_loss_and_bad_luck_and_escaping_it_is_good_luck():
    told = review(play(numbers("Ana", "Ben", "Cy"), "secret:2 guess:5 guess:4 guess:3 guess:2"))
    weighed = [(each["right"], each["calls"], each["actual"], each["luck"]) for each in told["players"][1:]]
    assert weighed == [(2, 2, 0, 0.34), (1, 2, 1, -0.25)]
    assert (told["unit"], told["course_unit"]) == ("finishes", "drinks")


def test_a_game_with_no_calls_has_no_great_moments():
    told = review(party("Ana", "Ben"))
    assert (told["biggest_pile"], told["longest_streak"], told["cruellest_card"]) == (None, None, None)
