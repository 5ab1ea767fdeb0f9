"""Reads the cells of an Excel workbook as the text that its CSV would hold."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any
from zipfile import ZipFile

from companion.decks.deck import BadDeck
from companion.engine.deck import MIN_CARDS

LARGEST_UNPACKED = 4 * 1024 * 1024
LAST_ROW = 2000


def cells_of_workbook(data: bytes, columns: int) -> list[list[str]]:
    """Of the sheet that was open when it was saved, or else the first that is long enough for a deck."""
    import openpyxl  # slow to load on a Pi

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > LARGEST_UNPACKED:
            raise BadDeck("deck_workbook_too_large", "The workbook is too large. Copy the deck into one of its own.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it passes over
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            for sheet in sheets:
                rows = _texts(sheet.iter_rows(max_row=LAST_ROW, max_col=columns))
                if sum(map(any, rows)) >= MIN_CARDS:
                    return rows
            return _texts(sheets[0].iter_rows(max_row=LAST_ROW, max_col=columns))
    except BadDeck:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise BadDeck(
            "deck_not_a_workbook", 'The file can\'t be read as a workbook. Save it as .xlsx or as "CSV UTF-8".'
        ) from error


def _texts(rows: Iterable[Sequence[Any]]) -> list[list[str]]:
    rows = list(rows)
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell.value is not None), default=0)
    return [[_text(cell.value, cell.number_format or "") for cell in row[:width]] for row in rows]


def _text(value: object, number_format: str) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    is_share = "%" in re.sub(r'".*?"|\\.', "", number_format)
    digits = f"{value * (100 if is_share else 1):.15g}"
    # A fourth decimal place shows that 1.234 is no thousand.
    return digits + "0" * bool(re.search(r"\.\d{3}$", digits)) + "%" * is_share
