"""Makes a deck of a CSV file, or says which row stands in the way."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from companion.decks.deck import LONGEST_TITLE, LONGEST_UNIT, BadDeck, Deck
from companion.decks.figures import Figure, figure_in, unit_of, values_of
from companion.decks.headings import first_card, headings_among, is_markup, measure_and_unit
from companion.decks.sheet import Row, Sheet, letter, open_sheet, quoted, tidied
from companion.engine.deck import MAX_CARD_NAME, MAX_CARDS, MIN_CARDS, Metric

UNTITLED = "My deck"

_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_REMARK = re.compile(r"(sources?|notes?):|[#*]+ |```", re.IGNORECASE)


def read_deck(data: bytes, file_name: str = "") -> Deck:
    """The deck in a CSV file. `file_name` gives its title where the file holds none."""
    sheet = open_sheet(data)
    start = first_card(sheet)
    above, body = sheet.rows[:start], sheet.rows[start:]
    headings = headings_among(sheet, above)
    rows = [_rejoined(sheet, row, headings) for row in body if not _is_aside(sheet, row, body, headings)]
    if len(rows) > MAX_CARDS:
        raise BadDeck(f"The file has {len(rows)} cards, and a deck has at most {MAX_CARDS}.")
    figures = {row.number: _figure(sheet, row) for row in rows}
    names = _names(sheet, rows)
    values = values_of(figures, comma_separated=sheet.separator == ",")
    if len(rows) < MIN_CARDS:
        raise BadDeck(f"A deck needs at least {MIN_CARDS} cards, and the file has {len(rows)}.")
    measure, unit = measure_and_unit(headings[sheet.figures] if headings else "")
    titles = [row.text for row in above if row is not headings and not is_markup(row)]
    title = next(filter(None, [*titles, measure, tidied(PureWindowsPath(file_name).stem)]), UNTITLED)
    skipped = [row for row in body if row.number not in figures]
    return Deck(
        title=tidied(title[:LONGEST_TITLE]) or UNTITLED,
        unit=tidied((unit_of(figures) or unit)[:LONGEST_UNIT]),
        cards=tuple(map(Metric, names, values)),
        notes=(
            f"Names are from column {letter(sheet.names)} and figures from column {letter(sheet.figures)}, "
            f"starting at row {rows[0].number}.",
            *(f"Row {row.number} ({quoted(row.text)}) is taken as the headings." for row in [headings] if row),
            *(f"Row {row.number} ({quoted(row.text)}) is not a card." for row in skipped),
        ),
    )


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
    cell, name = row[sheet.figures], quoted(row[sheet.names] or row.filled[0])
    if not cell:
        raise BadDeck(f"Row {row.number}: the figure for {name} is missing. Fill it in, or delete the row.")
    figure = figure_in(cell)
    if figure is None:
        raise BadDeck(f"Row {row.number}: the figure for {name} is {quoted(cell)}, which is not a number.")
    return figure


def _names(sheet: Sheet, rows: list[Row]) -> list[str]:
    seen: dict[str, int] = {}
    for row in rows:
        name = row[sheet.names]
        if not name:
            raise BadDeck(f"Row {row.number}: the name is missing.")
        if len(name) > MAX_CARD_NAME:
            raise BadDeck(f"Row {row.number}: the name {quoted(name)} has more than {MAX_CARD_NAME} characters.")
        if (first := seen.setdefault(name.casefold(), row.number)) != row.number:
            raise BadDeck(f"Row {row.number}: {quoted(name)} is in row {first} too. Give each card its own name.")
    return [row[sheet.names] for row in rows]
