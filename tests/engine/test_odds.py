import pytest

from companion.engine import state
from companion.engine.cards import RANKS
from tests.engine.stories import gauntlet, party, play

HIGHER_PERCENT = [94, 86, 78, 71, 63, 55, 47, 39, 31, 24, 16, 8, 0]


@pytest.mark.parametrize(("ace", "ranks"), [("low", RANKS), ("high", (*RANKS[1:], "A"))])
def test_the_rulebooks_table_comes_out_of_the_counting(ace, ranks):
    odds = [state(play(party("Ana", "Ben", ace=ace), f"{rank}S"))["odds"] for rank in ranks]
    assert [round(100 * row["higher"]) for row in odds] == HIGHER_PERCENT
    assert [round(100 * row["lower"]) for row in odds] == HIGHER_PERCENT[::-1]


@pytest.mark.parametrize(
    ("rules", "card", "ways"),
    [
        ({"tie": "right"}, "4S", (39, 15, 3)),
        ({"tie": "everyone"}, "4S", (36, 12, 3)),
        ({"ace": "free"}, "4S", (40, 12, 3)),
        ({"ace": "free"}, "AS", (51, 51, 3)),
    ],
)
def test_odds_follow_the_house_rules(rules, card, ways):
    odds = state(play(party("Ana", "Ben", **rules), card))["odds"]
    assert list(odds.values()) == pytest.approx([count / 51 for count in ways])


def test_the_safe_call_counts_cards_and_the_obvious_one_does_not():
    shown = state(play(party("Ana", "Ben"), "KS lower 7S"))
    assert (shown["safe_call"], shown["obvious_call"]) == ("lower", None)
    assert shown["ranks_left"][-1] == {"rank": "K", "left": 3, "of": 4}
    assert shown["gone"] == ["7S", "KS"]


def test_the_obvious_call_follows_the_ace():
    assert play(party("Ana", "Ben", ace="free"), "AS").obvious_call == "higher"
    assert [play(gauntlet("Ana"), card).obvious_call for card in ("7S", "8S", "AS")] == ["higher", None, "lower"]
