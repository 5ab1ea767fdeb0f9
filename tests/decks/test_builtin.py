import subprocess
import sys

import pytest

from companion.decks import BUILT_IN, BadDeck, built_in_deck, resolve_deck
from companion.engine import parse_setup, start, state


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_deck_has_a_hundred_different_figures_and_a_credit(name):
    deck = built_in_deck(name)
    assert len({card.value for card in deck.cards}) == len(deck.cards) == 100
    assert "Factbook" in deck.credit


@pytest.mark.parametrize(
    ("name", "card", "printed"),
    [
        ("years", "Independence of the United States", "1776"),
        ("years", "England and Scotland unite", "1707"),
        ("populations", "Germany", "80,854,408"),
        ("economies", "Germany", "3,860"),
    ],
)
def test_a_figure_is_the_factbooks_and_a_year_has_no_thousands_mark(name, card, printed):
    deck = built_in_deck(name)
    assert dict(zip((each.name for each in deck.cards), deck.figures(), strict=True))[card] == printed


def test_a_set_up_that_names_a_deck_starts_a_game_that_holds_it():
    setup = resolve_deck({"mode": "gauntlet", "players": ["Ana"], "deck": "Countries"})
    deck = state(start(parse_setup(setup)))["deck"]
    assert (deck["title"], deck["unit"]) == ("Countries by area", "km²")
    assert {card["name"]: card["value"] for card in deck["cards"]}["Peru"] == 1285216


@pytest.mark.parametrize("setup", [{"mode": "party"}, {"deck": [{"name": "Peru", "value": 1}]}, {"deck": 7}, []])
def test_any_other_set_up_is_left_for_the_rules_to_judge(setup):
    assert resolve_deck(setup) == setup


@pytest.mark.parametrize("name", ["planets", "../data/countries", ""])
def test_an_unknown_deck_is_answered_with_the_choice(name):
    with pytest.raises(BadDeck, match=r"Choose countries, summits, .* or years"):
        resolve_deck({"deck": name})


def test_naming_a_deck_loads_neither_opencv_nor_the_pdf_library():
    code = "import sys, companion.decks; print(*{'cv2', 'numpy', 'reportlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
