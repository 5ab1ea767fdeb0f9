import pytest

from companion.decks import built_in_deck
from testbed.printed_kit import cut_cards, joined_mat


@pytest.fixture(scope="session")
def countries():
    return built_in_deck("countries")


@pytest.fixture(scope="session")
def cards(countries):
    return cut_cards(countries)


@pytest.fixture(scope="session")
def printed_mat():
    return joined_mat()
