"""Splits a saved spreadsheet into rows, and finds its column of names and its column of figures."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from companion.decks.deck import BadDeck
from companion.decks.figures import figure_in
from companion.engine.deck import MAX_CARDS

LARGEST_FILE = 256 * 1024
MOST_COLUMNS = 26
MOST_OTHER_ROWS = 30  # titles, headings and notes
SAMPLED_ROWS = 60
LONGEST_CELL = 400  # far past any name or figure, and composing a longer run of accents is slow
SEPARATORS = ("\t", ";", ",")  # rarest inside a cell first, which settles a tie

_SAVE_AS = 'Save it from your spreadsheet as "CSV UTF-8".'
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m"  # a terminal's colours
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff]"
)


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet numbers it."""
    cells: tuple[str, ...]
    """Without the empty ones at its end."""
    padded: bool
    """It had such empty cells."""

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Those that aren't empty."""
    separator: str
    names: int
    figures: int


def letter(column: int) -> str:
    return chr(ord("A") + column)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def tidied(cell: str) -> str:
    """On one line, with single spaces, composed accents and nothing that can't be seen."""
    visible = " ".join(_INVISIBLE.sub("", cell).split())[:LONGEST_CELL]
    blank = all(unicodedata.category(character) in ("Cf", "Zs") for character in visible)
    return "" if blank else unicodedata.normalize("NFC", visible).strip()


def open_sheet(data: bytes) -> Sheet:
    if len(data) > LARGEST_FILE:
        raise BadDeck(f"The file is too large: a deck's file has at most {LARGEST_FILE // 1024} KiB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadDeck(f"The file is not UTF-8 text (line {line}). {_SAVE_AS}") from error
    visible = _INVISIBLE.sub("", text)
    split = {separator: _rows(visible, separator) for separator in SEPARATORS}
    separator = max(SEPARATORS, key=lambda each: _fit(split[each], each))
    rows = split[separator]
    if not rows:
        raise BadDeck("The file is empty.")
    if len(rows) > MAX_CARDS + MOST_OTHER_ROWS:
        raise BadDeck(f"The file has too many rows: a deck has at most {MAX_CARDS} cards.")
    for row in rows:
        if len(row.cells) > MOST_COLUMNS:
            raise BadDeck(f"Row {row.number} has more than {MOST_COLUMNS} columns. Keep the names and the figures.")
    rows = [row for row in rows if row.cells]
    return Sheet(rows, separator, *_columns(rows, separator))


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = (_row(number, cells) for number, cells in enumerate(reader, 1) if "".join(cells).strip())
    try:
        return list(islice(rows, MAX_CARDS + MOST_OTHER_ROWS + 1))
    except csv.Error as error:
        raise BadDeck(f"Row {reader.line_num} can't be read as CSV ({error}). {_SAVE_AS}") from error


def _row(number: int, raw: list[str]) -> Row:
    cells = [tidied(cell) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, tuple(cells), padded=len(cells) < len(raw))


def _fit(rows: list[Row], separator: str) -> float:
    """Counts the rows that this separator splits into cells of which one is a figure."""
    split = [row for row in rows[:SAMPLED_ROWS] if len(row.filled) > 1]
    with_figures = sum(any(map(figure_in, row.cells[:MOST_COLUMNS])) for row in split)
    # "Peru;12,5" splits at the comma too, even where the semicolon's rows have faults to report.
    return (len(split) + with_figures) / (2.5 if separator == "," else 1)


def _columns(rows: list[Row], separator: str) -> tuple[int, int]:
    table = [row for row in rows if len(row.filled) > 1 and any(map(figure_in, row.cells))]
    if not table:
        raise BadDeck("No row has both a name and a figure. A deck needs a column of each.")
    if _has_two_headings_over_figures(rows, table, separator):
        return 0, 1
    columns = {index: [row[index] for row in table] for index in range(max(len(row.cells) for row in table))}
    numeric = [index for index, cells in columns.items() if _holds_figures(cells)]
    worded = [index for index, cells in columns.items() if index not in numeric and _most(list(map(bool, cells)))]
    if not numeric or not worded:
        raise BadDeck(f"The file has no column of {'names' if numeric else 'figures'}. A deck needs one.")
    figures = [index for index in numeric if not _counts_rows(columns[index])] or numeric[-1:]
    if len(figures) > 1:
        first, second = figures[:2]
        raise BadDeck(
            f"Row {table[-1].number}: columns {letter(first)} and {letter(second)} both hold figures. "
            "Keep the one to play with, or put quotes around figures that have commas in them."
        )
    return next((index for index in worded if _tells_rows_apart(columns[index])), worded[0]), figures[0]


def _has_two_headings_over_figures(rows: list[Row], table: list[Row], separator: str) -> bool:
    """That settles rows such as `Peru,1,285,216`, and names that are numbers themselves."""
    above = [row for row in rows if row.number < table[0].number]
    two_headings = bool(above) and len(above[-1].filled) == len(above[-1].cells) == 2 and not above[-1].padded
    return two_headings and _most([bool(figure_in(separator.join(row.cells[1:]))) for row in table])


def _most(votes: list[bool]) -> bool:
    return sum(votes) * 2 > len(votes)


def _holds_figures(cells: list[str]) -> bool:
    """Names such as "12 Angry Men" look like figures too, but each with a unit of its own."""
    figures = [figure_in(cell) for cell in cells]
    units = [figure.unit for figure in figures if figure]
    return _most(list(map(bool, figures))) and (len(units) < 3 or not _tells_rows_apart(units))


def _counts_rows(cells: list[str]) -> bool:
    """A column of ranks or row numbers: 1, 2, 3 and so on."""
    starts = Counter(int(cell) - place for place, cell in enumerate(cells) if re.fullmatch("[0-9]{1,3}", cell))
    return any(starts[start] >= 0.8 * len(cells) for start in (-1, 0, 1))


def _tells_rows_apart(cells: list[str]) -> bool:
    return len(set(cells)) >= 0.9 * len(cells)
