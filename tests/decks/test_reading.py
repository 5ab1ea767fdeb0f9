from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.decks import LARGEST_FILE, BadDeck, Choices, read_deck
from companion.engine import parse_setup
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
    "a currency's code": table("CHF {:.2f}".format, ";"),
    "crowns": table(lambda value: f"kr {value}".replace(".", ","), ";"),
    "footnotes": table("{:,}[3][a]".format).replace("Malta", "Malta[note 2]"),
    "estimates": table("~{}*".format),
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
    assert tuple(map(str, read(table(arrange=reversed) + "9,Total\n").notes)) == (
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


def test_between_commas_a_quoted_comma_parts_thousands():
    assert values(column('"1,234"', separator=","))[0] == 1234


@pytest.mark.parametrize(("decimal", "first"), [("point", 8.848), ("comma", 8848)])
def test_the_host_can_say_which_decimal_mark_is_meant(decimal, first):
    assert read_deck(column("8.848").encode(), choices=Choices(decimal=decimal)).cards[0].value == first


@pytest.mark.parametrize(
    ("figures", "counted", "unit"),
    [
        (["3:10", "12:05"], [190, 725], ""),
        (["1:02:03", "59:10.5"], [3723, 3550.5], "s"),
        (["1h 10m", "2h", "58m", "1 hr 2 min", "1h2"], [70, 120, 58, 62, 62], "min"),
        (["5'10\"", "6 ft", "5′2″", "5 ft 3"], [70, 72, 62, 63], "in"),
    ],
)
def test_durations_and_heights_are_counted_in_their_smallest_unit(figures, counted, unit):
    deck = read(column(*figures, rest=figures[:1] * 10))
    assert ([card.value for card in deck.cards[: len(counted)]], deck.unit) == (counted, unit)
    assert f"is {counted[0]}." in str(deck.notes[-1])


TOTAL = sum(value for _, value in CARDS)


@pytest.mark.parametrize(
    "text",
    [
        table() + "Total (11 places),5\nAverage,7\nMax,9\n",
        table() + "Gesamtergebnis,\n",
        table() + f"World,{TOTAL}\n",
        table() + f",{TOTAL}\n",
        table().replace("Perú", f"Total,{TOTAL + 1000}\nPerú"),
        table().replace("Perú", f"Average,{TOTAL / 11:.0f}\nPerú"),
        table().replace("Dead", "Large total,1607679.5\nDead"),
    ],
    ids=range(7),
)
def test_totals_and_averages_are_not_cards(text):
    assert list(read(text).cards) == CARDS


@pytest.mark.parametrize("name", ["Total", "Total Recall", "Mean Girls", "Max"])
def test_a_card_may_be_named_like_a_total(name):
    assert read(column().replace("Place 0", name)).cards[0] == (name, 1)
    assert read(table().replace("Malta", name)).cards[5] == (name, 316)


@pytest.mark.parametrize("name", ["Total Recall", "Max"])
def test_so_may_the_last_card(name):
    assert read(table().replace("李雷", name)).cards[-1] == (name, 1234)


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
        (column("1,234"), 'Row 2: "1,234" is ambiguous: it is 1234 with a decimal point, or 1.234 with'),
        (column("8.848", "18.611", "92", separator=","), 'Row 2: "8.848" is ambiguous'),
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
        (column("5", "123²"), "Row 3: .* not a number"),
        (column("5", "3:10"), 'Row 3 has "3:10" but row 2 has "5"'),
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
        (table(arrange=lambda row: (*row, row[1])), "could be in column B .* or C "),
        (table(arrange=lambda row: row[:1]), "No row has both a name and a figure"),
        (column(rest=range(9)), "10 to 500 cards, and the file has 9"),
        (column(rest=range(501)), "10 to 500 cards, and the file has 501"),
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


def play(text):
    deck = read(text)
    assert parse_setup(deck.written_into({"mode": "gauntlet", "players": ["Ana"]})).deck == deck.cards
    assert len(deck.figures()) == len(deck.cards)


PIECES = [
    *',;\t\n\r"-()., 0123456789:e$%#\0\ufeff\u202e\u200d\u0301\u061c٣²',
    "",
    "Total",
    "Name",
    "2020",
    "e99",
    "[1]",
]
DAMAGE = st.tuples(
    st.integers(0, 40) | st.integers(0, 250), st.sampled_from([0, 1, 3, 30, 999]), st.sampled_from(PIECES)
)


@pytest.mark.slow
@given(st.sampled_from(list(AS_PEOPLE_SAVE_IT.values())), st.lists(DAMAGE, min_size=1, max_size=6))
def test_a_damaged_file_is_refused_or_gives_a_deck_that_can_be_played(text, damage):
    for start, length, piece in damage:
        text = text[:start] + piece + text[start + length :]
    with suppress(BadDeck):
        play(text)


@pytest.mark.parametrize("heading", ["Area (\u200d)", "\u200d (km²)", "\u200d" * 70 + "Area"])
def test_an_invisible_title_or_unit_still_makes_a_deck_that_can_be_played(heading):
    play(table(str, ",", ("Name", heading)))
