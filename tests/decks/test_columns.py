import pytest

from companion.decks import BadDeck, Choices, read_deck

NAMES = ["Jaws", "Alien", "Apollo 13", "Heat", "Up", "Rocky", "300", "Fargo", "Tron", "Brazil", "Dune", "Babe"]
FIGURES = [470, 106, 355, 187, 735, 225, 456, 60, 50, 9, 402, 254]
CARDS = list(zip(NAMES, FIGURES, strict=True))
ROWS = range(1, len(NAMES) + 1)
YEARS = [1975 + row * 7 % 40 for row in ROWS]


def read(columns, **choices):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return read_deck("\n".join(";".join(map(str, row)) for row in rows).encode(), choices=Choices(**choices))


def each(template):
    return [template.format(row) for row in ROWS]


BESIDE = {
    "ranks with points": ("Place", each("{}.")),
    "ranks with hashes": ("Place", each("#{}")),
    "ordinals": ("Place", ["1st", "2nd", "3rd", *each("{}th")[3:]]),
    "ranks with ties": ("Place", [1, "=2", "=2", 4, 5, 5, *ROWS[6:]]),
    "a countdown": ("Place", ROWS[::-1]),
    "ranks out of order": ("Rank", [row * 5 % 13 for row in ROWS]),
    "identifiers": ("ID", each("10{}7")),
    "years": ("Year", YEARS),
    "dates": ("Seen", each("2024-03-{:02}")),
    "dates with points": ("Seen", each("{:02}.03.2024")),
    "dates in words": ("Seen", each("March {}, 2024")),
    "timestamps": ("Timestamp", each("12/03/2024 20:{:02}:05")),
    "addresses": ("Sent by", [f"{letter}@example.org" for letter in "abcdefghijkl"]),
    "codes": ("Code", [letter * 3 for letter in "ABCDEFGHIJKL"]),
}


@pytest.mark.parametrize("kind", BESIDE)
def test_a_column_that_only_labels_the_rows_is_neither_names_nor_figures(kind):
    heading, cells = BESIDE[kind]
    assert list(read({heading: cells, "Film": NAMES, "Gross": FIGURES}).cards) == CARDS
    assert list(read({"Film": NAMES, "Gross": FIGURES, heading: cells}).cards) == CARDS


@pytest.mark.parametrize("beside", [{"Rank": ROWS}, {"Year": YEARS}, {"Rank": ROWS, "Year": YEARS}], ids=str)
@pytest.mark.parametrize("cell", ["{0}0-{0}5", "about {} reels"])
def test_figures_that_cannot_be_read_are_named_and_not_replaced(beside, cell):
    with pytest.raises(BadDeck, match=r"can't be read as figures: it holds \"(120-125|about 12 reels)"):
        read({"Film": NAMES, **beside, "Length": each(cell)})


def test_nor_does_a_rank_stand_in_for_words_or_for_gaps():
    with pytest.raises(BadDeck, match=r"could be in column A .* or C"):
        read({"Rank": ROWS, "Film": NAMES, "Length": ["long"] * 12})
    with pytest.raises(BadDeck, match='"Heat" is missing'):
        read({"Rank": ROWS, "Film": NAMES, "Gross": FIGURES[:3] + [""] * 9})


def test_years_or_ranks_are_played_with_when_there_is_nothing_else():
    assert read({"Rank": ROWS, "Film": NAMES, "Year": YEARS}).cards[0] == ("Jaws", YEARS[0])
    assert read({"Rank": ROWS, "Film": NAMES}).cards[1] == ("Alien", 2)


def test_the_notes_name_years_that_were_not_used():
    assert 'B ("Year")' in str(read({"Film": NAMES, "Year": YEARS, "Gross": FIGURES}).notes[-1])


@pytest.mark.parametrize("choice", ["D", "d", " gross "])
def test_the_host_chooses_by_letter_or_heading(choice):
    columns = {"Director": each("Director {}"), "Film": NAMES, "Cost": FIGURES[::-1], "Gross": FIGURES}
    assert list(read(columns, names="Film", figures=choice).cards) == CARDS


@pytest.mark.parametrize(
    ("choices", "message"),
    [({"figures": "Z"}, 'no column "Z". Choose A'), ({"names": "A", "figures": "A"}, "different")],
)
def test_a_choice_that_cannot_be_is_refused(choices, message):
    with pytest.raises(BadDeck, match=message):
        read({"Film": NAMES, "Gross": FIGURES}, **choices)
