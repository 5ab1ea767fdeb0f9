import random

import pytest

from companion.decks import LARGEST_FILE, BadDeck, read_deck
from tests.decks.fuzz import check, damaged
from tests.decks.sheets import CARDS, column, table


def grouped(thousands, decimal):
    return lambda value: f"{value:,}".translate({ord(","): thousands, ord("."): decimal})


def read(text, file_name=""):
    return read_deck(text.encode(), file_name)


def values(text):
    return [card.value for card in read(text).cards]


AS_PEOPLE_SAVE_IT = {
    "clean": table(),
    "semicolons": table(separator=";"),
    "tabs": table(separator="\t"),
    "excel": "\ufeff" + table().replace("\n", "\r\n"),
    "old mac": table().replace("\n", "\r"),
    "sep line": "sep=;\n" + table(separator=";"),
    "no headings": table(headings=None),
    "foreign headings": table(separator=";", headings=("Land", "Fläche in km²")),
    "a year as heading": table(headings=("Country", "2020")),
    "a year in a heading": table(headings=("Town", "2020 census")),
    "no heading over the names": table(headings=("", "Area")),
    "title": "Places\n" + table(),
    "padded title": "Places,\n,\n" + table(),
    "padded title right above": "Places,\n" + table(),
    "title and no headings": "Places\n" + table(headings=None),
    "title with a comma": "Some places, by area\n" + table(),
    "title with a year": "Some places, 2024\n" + table(),
    "title with a comma over semicolons": "Places, Lands, Seas\n" + table(separator=";"),
    "export details": "Exported,Monday\nRows,11\n\n" + table(headings=("Name", "Area")),
    "two rows of headings": "Details,Values\n" + table(headings=("Country", "Area")),
    "empty rows": "\n\n" + table().replace("\n", "\n\n , \n"),
    "total and source": table() + "Total,1707329.69\n\nSource: an atlas\n",
    "headings repeated": table().replace("Malta", "Place,Area\nMalta"),
    "figures first": table(arrange=reversed),
    "empty columns": table(arrange=lambda row: ("", *row, "")),
    "remarks": table(arrange=lambda row: ("Earth", *row, "checked")),
    "ranks": "".join(f"{rank or 'Rank'},{line}\n" for rank, line in enumerate(table().splitlines())),
    "spaces": table(separator=";").replace(";", " ; "),
    "mac accents": table().replace("ú", "u\u0301"),
    "thousands commas": table(grouped(",", ".")),
    "thousands commas without quotes": table(grouped("_", ".")).replace("_", ","),
    "thousands points": table(grouped(".", ","), ";"),
    "thousands points between commas": table(grouped(".", ",")),
    "thousands spaces": table(grouped("\u202f", ","), ";"),
    "swiss apostrophes": table(grouped("’", "."), "\t"),
    "lakhs": table(grouped(",", ".")).replace("1,285,216", "12,85,216"),
    "decimal commas": table(grouped("", ","), ";"),
    "decimal commas and no headings": table(grouped("", ","), ";", headings=None),
    "typographic minus": table().replace("-", "−"),
    "brackets for minus": table(lambda value: f"({-value})" if value < 0 else str(value)),
    "exponents": table("{:.9E}".format),
    "currency": table("${:,.2f}".format),
    "units": table("{} km²".format),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_gives_the_clean_deck(form):
    assert list(read(AS_PEOPLE_SAVE_IT[form]).cards) == CARDS


@pytest.mark.parametrize(
    ("text", "title", "unit"),
    [
        ("Some places\n" + table(headings=("Place", "Area (km²)")), "Some places", "km²"),
        (table(headings=("Place", "Height [m]")), "Height", "m"),
        (table(headings=("Place", "People (2020)")), "People (2020)", ""),
        (table("€{}".format, headings=("name", "value")), "my places", "€"),
        (table("{} km²".format, headings=None), "my places", "km²"),
    ],
)
def test_title_and_unit_come_from_the_file_or_else_its_name(text, title, unit):
    deck = read(text, "C:\\Decks\\my places.csv")
    assert (deck.title, deck.unit) == (title, unit)


def test_the_notes_own_up_to_every_row_passed_over():
    assert read(table(arrange=reversed) + "9,Total\n").notes == (
        "Names are from column B and figures from column A, starting at row 2.",
        'Row 1 ("Area, Place") is taken as the headings.',
        'Row 13 ("9, Total") is not a card.',
    )


@pytest.mark.parametrize(
    ("figures", "first"),
    [
        (("1,234", "5,5"), 1.234),
        (("1,234", "0,125"), 1.234),
        (("1,234", "5.5"), 1234),
        (("1,234", "1,000,000"), 1234),
        (("1.234", "1.000.000"), 1234),
        (("1.234", "1234.567"), 1.234),
    ],
)
def test_another_figure_settles_what_a_separator_means(figures, first):
    assert values(column(*figures))[0] == first


def test_between_commas_a_point_is_decimal():
    assert values(column("1.234", separator=","))[0] == 1.234


def test_a_deck_of_years_needs_no_headings_and_prints_no_commas():
    deck = read("".join(f"Event {year},{year}\n" for year in range(1969, 1980)))
    assert deck.figures()[0] == "1969"
    assert len(deck.cards) == 11


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("name", ["{}", "{0} Angry {1}s"])
def test_names_may_look_like_figures(name, separator):
    names = [name.format(300 + number, letter) for number, letter in enumerate("abcdefghij")]
    text = f"Film{separator}Minutes\n" + "".join(f"{each}{separator}95\n" for each in names)
    assert list(read(text).cards) == [(each, 95) for each in names]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (column("1,234"), 'Row 2: "1,234" is ambiguous: it could be 1234 or 1.234'),
        (column("7", '"1,234"', separator=","), 'Row 3: "1,234" is ambiguous'),
        (column("1.234"), 'Row 2: "1.234" is ambiguous'),
        (column("8.850", "953", separator=","), 'Row 2: "8.850" is ambiguous'),
        (column("1,5", "2.5"), 'Row 3: "2.5" needs a decimal point, but "1,5" in row 2'),
        (column(""), 'Row 2: the figure for "Place 0" is missing'),
        (column("5", ""), 'Row 3: the figure for "Place 1" is missing'),
        (column("5", rest=[*range(10), ""]), "Row 13: the figure .* is missing"),
        (column("lots"), 'Row 2: the figure for "Place 0" is "lots", which is not a number'),
        (column("n/a", "n/a"), 'Row 2: .* "n/a", which is not a number'),
        (column("5", "NaN"), "Row 3: .* not a number"),
        (column("5", "1,2,3"), "Row 3: .* not a number"),
        (column("5", "2024-01-31"), "Row 3: .* not a number"),
        (column("5", "--5"), "Row 3: .* not a number"),
        (column("5", "1e99"), "Row 3: .* too large"),
        (column("5", "2 million"), 'Row 3 has "2 million" but row 2 has "5"'),
        ("Atlantis,\n" + table(headings=None), 'Row 1: the figure for "Atlantis" is missing'),
        (table().replace("Perú,1285216", "Mexico City,"), 'Row 2: the figure for "Mexico City" is missing'),
        (table().replace("Perú,1285216", "Film,"), 'Row 2: the figure for "Film" is missing'),
        (table().replace("Côte d'Ivoire,322463.5", "Film,long"), "Row 3: .* not a number"),
        ("Atlantis,?\n" + table(headings=None), "Row 1: .* not a number"),
        (table().replace("Perú", ""), "Row 2: the name is missing"),
        (table().replace("Perú", "\u061c \u200d"), "Row 2: the name is missing"),
        (table().replace("Malta", "monaco"), 'Row 7: "monaco" is in row 5 too'),
        (table().replace("Malta", "M" * 81), "Row 7: .* more than 80 characters"),
        (table().replace('"', ""), 'Row 9: the figure for "Korea" is "South,99720"'),
        (table(headings=("Place", "2020")), "Row 1 .* could be a card or the column headings"),
        (table(arrange=lambda row: (*row, row[1])), "columns B and C both hold figures"),
        (table(arrange=lambda row: row[:1]), "No row has both a name and a figure"),
        (column(rest=range(9)), "at least 10 cards, and the file has 9"),
        (column(rest=range(501)), "501 cards, and a deck has at most 500"),
        (column(rest=range(9000)), "at most 500 cards"),
        ("a,1" + ",x" * 30, "Row 1 has more than 26 columns"),
        ('"' + "x" * 200_000, "Row 1 can't be read as CSV"),
        ("x" * (LARGEST_FILE + 1), "at most 256 KiB"),
        (" \n\n", "empty"),
        ("\0\n" * 100_000, "empty"),
    ],
    ids=lambda each: ascii(each[-30:]),
)
def test_a_doubtful_file_is_refused_with_its_row_and_cause(text, message):
    with pytest.raises(BadDeck, match=message):
        read(text)


@pytest.mark.parametrize("size", [10, 500])
def test_the_smallest_and_largest_decks_are_read(size):
    assert values(column(rest=range(size))) == list(range(size))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_told_how_to_save(encoding):
    with pytest.raises(BadDeck, match=r"not UTF-8 .*CSV UTF-8"):
        read_deck(table().encode(encoding, "replace"))


def test_a_damaged_file_is_refused_or_gives_a_deck_that_can_be_played():
    rng = random.Random(7)
    assert {check(damaged(rng)) for _ in range(500)} == {"read", "refused"}


@pytest.mark.parametrize("heading", ["Area (\u200d)", "\u200d (km²)", "\u200d" * 70 + "Area"])
def test_an_invisible_title_or_unit_still_makes_a_deck_that_can_be_played(heading):
    assert check(table(str, ",", ("Name", heading)).encode()) == "read"
