import io
from datetime import date, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from companion.decks import BadDeck, read_deck
from tests.decks.sheets import CARDS


def saved(rows, number_format=None, cover=False):
    book, file = Workbook(), io.BytesIO()
    sheet = book.create_sheet() if cover else book.active
    for row in rows:
        sheet.append(row)
    for cell in sheet["B"] if number_format else ():
        cell.number_format = number_format
    book.save(file)
    return file.getvalue()


def zipped(name, content):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("cover", [False, True])
def test_a_workbook_gives_the_same_deck_as_its_csv(cover):
    rows = [(date(2024, 3, day), *card) for day, card in enumerate(CARDS, 1)]
    deck = read_deck(saved([["Places"], [], ["Seen", "Place", "Area (km²)"], *rows], cover=cover))
    assert (list(deck.cards), deck.title, deck.unit) == (CARDS, "Places", "km²")


@pytest.mark.parametrize(
    ("cell", "number_format", "value", "unit"),
    [(8.848, None, 8.848, ""), (0.07, "0%", 7, "%"), (7, '0"%"', 7, ""), (timedelta(hours=26), None, 93600, "s")],
)
def test_a_cell_counts_as_it_is_shown(cell, number_format, value, unit):
    deck = read_deck(saved([(name, cell) for name, _ in CARDS], number_format))
    assert (deck.cards[0].value, deck.unit) == (value, unit)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(CARDS)[:2000], "can't be read as a workbook"),
        (zipped("content.xml", "<a/>"), "can't be read as a workbook"),
        (zipped("xl/sharedStrings.xml", " " * 5_000_000), "too large"),
        (saved([]), "empty"),
        (saved([("Place", "Area"), ("Atlantis", "=1/0"), *CARDS]), 'Row 2: the figure for "Atlantis" is missing'),
    ],
    ids=range(5),
)
def test_a_bad_workbook_is_refused_with_its_cause(data, message):
    with pytest.raises(BadDeck, match=message):
        read_deck(data)
