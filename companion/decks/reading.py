"""Makes a deck of a CSV file, or says which row stands in the way."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from companion.decks.deck import LONGEST_TITLE, LONGEST_UNIT, BadDeck, Deck
from companion.decks.figures import Figure, figure_in, unit_of, values_of
from companion.decks.sheet import Row, Sheet, letter, open_sheet, tidied
from companion.engine.deck import MAX_CARD_NAME, MAX_CARDS, MIN_CARDS, Metric

UNTITLED = "My deck"

_NOT_A_HEADING = re.compile(r"[-–—?.]*|n/?a|nan|null|none|unknown|tb[acd]|-?inf(inity)?|#[\w/]+[!?]?", re.IGNORECASE)
_NAME_HEADING = re.compile(r"(\w+ )?(name|title|country|city|item|card|film|movie|player|team)s?", re.IGNORECASE)
_FIGURE_HEADING = re.compile(r"value|figure|number|amount", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_REMARK = re.compile(r"(sources?|notes?):|[#*]+ |```", re.IGNORECASE)
_BRACKETED = re.compile(r"(?P<measure>.*?) ?[(\[](?P<unit>[^()\[\]]+)[)\]]")
_RECENT_YEAR = re.compile(r"(19|20)[0-9][0-9]")


def read_deck(data: bytes, file_name: str = "") -> Deck:
    """The deck in a CSV file. `file_name` gives its title where the file holds none."""
    sheet = open_sheet(data)
    start = _first_card(sheet)
    above, body = sheet.rows[:start], sheet.rows[start:]
    headings = _headings(sheet, above)
    rows = [_rejoined(sheet, row, headings) for row in body if not _is_aside(sheet, row, body, headings)]
    if len(rows) > MAX_CARDS:
        raise BadDeck(f"The file has {len(rows)} cards, and a deck has at most {MAX_CARDS}.")
    figures = {row.number: _figure(sheet, row) for row in rows}
    names = _names(sheet, rows)
    values = values_of(figures, comma_separated=sheet.separator == ",")
    if len(rows) < MIN_CARDS:
        raise BadDeck(f"A deck needs at least {MIN_CARDS} cards, and the file has {len(rows)}.")
    measure, unit = _measure_and_unit(headings[sheet.figures] if headings else "")
    titles = [row.text for row in above if row is not headings and not _is_markup(row)]
    title = next(filter(None, [*titles, measure, tidied(PureWindowsPath(file_name).stem)]), UNTITLED)
    skipped = [row for row in body if row.number not in figures]
    return Deck(
        title=title[:LONGEST_TITLE].strip(),
        unit=(unit_of(figures) or unit)[:LONGEST_UNIT].strip(),
        cards=tuple(map(Metric, names, values)),
        notes=(
            f"Names are from column {letter(sheet.names)} and figures from column {letter(sheet.figures)}, "
            f"starting at row {rows[0].number}.",
            *(f"Row {row.number} ({_quoted(row.text)}) is taken as the headings." for row in [headings] if row),
            *(f"Row {row.number} ({_quoted(row.text)}) is not a card." for row in skipped),
        ),
    )


def _first_card(sheet: Sheet) -> int:
    """Where the cards begin, below any title and headings."""
    rows = sheet.rows
    carded = [index for index, row in enumerate(rows) if row[sheet.names] and figure_in(row[sheet.figures])]
    if not carded:
        raise BadDeck("No row has both a name and a figure. A deck needs a column of each.")
    start = carded[0]
    if len(carded) > 1 and _is_title_with_figure(sheet, rows[:start], *rows[start : start + 2]):
        start = carded[1]
    if not any(_could_be_headings(sheet, row) for row in rows[:start][-1:]) and _is_headed_by_year(sheet, start):
        return start + 1
    while start and _is_faulty_card(sheet, rows[:start], rows[start]):
        start -= 1
    return start


def _is_title_with_figure(sheet: Sheet, above: list[Row], row: Row, below: Row) -> bool:
    """A line such as `Tall peaks, 2024` or `Rows,100`, with the headings still to come."""
    if not _could_be_headings(sheet, below) or figure_in(below[sheet.figures]):
        return False
    set_apart = below.number > row.number + 1 or _RECENT_YEAR.fullmatch(row[sheet.figures]) is not None
    return bool(_NAME_HEADING.fullmatch(below[sheet.names])) or (set_apart and _headings(sheet, above) is None)


def _is_headed_by_year(sheet: Sheet, start: int) -> bool:
    """Tells the headings `Country,2020` or `Town,2020 census` from the first card of a file with no headings."""
    row, *below = sheet.rows[start:]
    year, _, words = row[sheet.figures].partition(" ")
    if not _RECENT_YEAR.fullmatch(year):
        return False
    if words:
        return not any(each[sheet.figures].endswith(words) for each in below)
    if _NAME_HEADING.fullmatch(row[sheet.names]):
        return True
    if sum(bool(re.fullmatch("[12][0-9]{3}", each[sheet.figures])) for each in below) * 4 >= len(below):
        return False
    raise BadDeck(
        f"Row {row.number} ({_quoted(row.text)}) could be a card or the column headings. "
        'Start the table with headings in words, such as "Name" and "Value".'
    )


def _could_be_headings(sheet: Sheet, row: Row) -> bool:
    heading = row[sheet.figures]
    return not _NOT_A_HEADING.fullmatch(heading) and any(map(str.isalpha, heading))


def _is_faulty_card(sheet: Sheet, above: list[Row], below: Row) -> bool:
    """Whether the last row above the good cards is a bad one, which must not be dropped as a heading or title."""
    *higher, row = above
    if _is_markup(row) or _NAME_HEADING.fullmatch(row[sheet.names]) or _FIGURE_HEADING.fullmatch(row[sheet.figures]):
        return False
    if not row[sheet.names]:
        return figure_in(row[sheet.figures]) is not None
    if any(_NAME_HEADING.fullmatch(each[sheet.names]) and each[sheet.figures] for each in higher):
        return True
    over = higher[-1] if higher and higher[-1].number == row.number - 1 else None
    if over is not None and over[sheet.names] and over[sheet.figures] and not _reads_as_prose(over):
        return True
    is_title = len(row.filled) == 1 and (not row.padded or below.number > row.number + 1)
    return not (is_title or _could_be_headings(sheet, row))


def _reads_as_prose(row: Row) -> bool:
    """A title typed with a comma in it: `Tall peaks, by height`."""
    return " " in row[0] and row[0][0].isupper() and (row[1][:1].islower() or bool(_RECENT_YEAR.fullmatch(row[1])))


def _headings(sheet: Sheet, above: list[Row]) -> Row | None:
    return next((row for row in reversed(above) if row[sheet.figures] and len(row.filled) > 1), None)


def _is_markup(row: Row) -> bool:
    return row[0].lower().startswith(("sep=", "```"))


def _is_aside(sheet: Sheet, row: Row, body: list[Row], headings: Row | None) -> bool:
    """A remark, a closing total, or the headings again."""
    if not row[sheet.figures] or figure_in(row[sheet.figures]) is None:
        return bool(_REMARK.match(row.filled[0])) or (headings is not None and row.cells == headings.cells)
    return bool(_TOTAL.fullmatch(row[sheet.names])) and all(
        _REMARK.match(later.filled[0]) for later in body if later.number > row.number
    )


def _rejoined(sheet: Sheet, row: Row, headings: Row | None) -> Row:
    """Mends `Peru,1,285,216`, where a figure's own commas have split it."""
    after = row.cells[sheet.figures :]
    headed = headings is not None and len(headings.cells) > sheet.figures + 1
    spills = len(after) > 1 and after[1][:1].isdigit()
    if sheet.separator != "," or not spills:
        return row
    if headings is not None and headed:
        if len(row.cells) <= len(headings.cells):
            return row
        raise BadDeck(f"Row {row.number} has more cells than there are headings. Put quotes around any with commas.")
    return row if sheet.names > sheet.figures else replace(row, cells=(*row.cells[: sheet.figures], ",".join(after)))


def _figure(sheet: Sheet, row: Row) -> Figure:
    cell, name = row[sheet.figures], _quoted(row[sheet.names] or row.filled[0])
    if not cell:
        raise BadDeck(f"Row {row.number}: the figure for {name} is missing. Fill it in, or delete the row.")
    figure = figure_in(cell)
    if figure is None:
        raise BadDeck(f"Row {row.number}: the figure for {name} is {_quoted(cell)}, which is not a number.")
    return figure


def _names(sheet: Sheet, rows: list[Row]) -> list[str]:
    seen: dict[str, int] = {}
    for row in rows:
        name = row[sheet.names]
        if not name:
            raise BadDeck(f"Row {row.number}: the name is missing.")
        if len(name) > MAX_CARD_NAME:
            raise BadDeck(f"Row {row.number}: the name {_quoted(name)} has more than {MAX_CARD_NAME} characters.")
        if (first := seen.setdefault(name.casefold(), row.number)) != row.number:
            raise BadDeck(f"Row {row.number}: {_quoted(name)} is in row {first} too. Give each card its own name.")
    return [row[sheet.names] for row in rows]


def _measure_and_unit(heading: str) -> tuple[str, str]:
    """Splits `Area (km²)`."""
    parts = _BRACKETED.fullmatch(heading[: LONGEST_TITLE + LONGEST_UNIT])
    measure, unit = (parts["measure"], parts["unit"]) if parts else (heading, "")
    if _RECENT_YEAR.fullmatch(unit):
        measure, unit = heading, ""
    return "" if _FIGURE_HEADING.fullmatch(measure) or _RECENT_YEAR.fullmatch(measure) else measure, unit


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
