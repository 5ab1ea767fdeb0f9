"""Reads a column of figures as people type them, letting the whole column settle what a point or comma means."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from companion.decks.deck import LARGEST_FIGURE, LONGEST_UNIT, BadDeck

_CELL = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[A-Z]{0,2}[$€£¥₹₩]|) ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?P<exponent>[eE][-+]?[0-9]{1,2})?(?P<last_sign>-?)"
    r" ?(?P<unit>(?:[^\W\d_]|[%°$€£¥₹₩])[^0-9,;\t]*[23]?)?"
)
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
_LONGEST_CELL = 40 + LONGEST_UNIT


def _notation(decimal_mark: str, other_mark: str) -> re.Pattern[str]:
    in_thousands = rf"[1-9]\d{{0,2}}(?P<gap>[{other_mark}' ])\d{{3}}(?:(?P=gap)\d{{3}})*"
    in_lakhs = rf"[1-9]\d?(?:[{other_mark}]\d\d)+[{other_mark}]\d{{3}}"
    return re.compile(rf"(?P<whole>\d*|{in_thousands}|{in_lakhs})(?:[{decimal_mark}](?P<fraction>\d+))?")


_NOTATIONS = {"point": _notation(".", ","), "comma": _notation(",", ".")}


@dataclass(frozen=True)
class Figure:
    text: str
    unit: str
    readings: Mapping[str, Decimal]
    """Its value with a decimal `point`, with a decimal `comma`, or both where both make sense."""

    @property
    def doubtful(self) -> bool:
        return len(set(self.readings.values())) > 1


def figure_in(cell: str) -> Figure | None:
    if len(cell) > _LONGEST_CELL:
        return None
    text = unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    parts = _CELL.fullmatch(text)
    if parts is None:
        return None
    sign = parts["sign"] + parts["inner_sign"] + parts["last_sign"]
    readings = {
        mark: Decimal(
            f"{sign}0{re.sub('[^0-9]', '', found['whole'])}.{found['fraction'] or 0}{parts['exponent'] or ''}"
        )
        for mark, notation in _NOTATIONS.items()
        if len(sign) <= 1 and (found := notation.fullmatch(parts["digits"]))
    }
    suffix = (parts["unit"] or "").replace("m2", "m²").replace("m3", "m³")
    return Figure(cell, f"{suffix} {parts['currency']}".strip(), readings) if readings else None


def values_of(figures: Mapping[int, Figure], comma_separated: bool) -> list[float]:
    """The value of each row's figure."""
    mark = _decimal_mark(figures, comma_separated)
    values: list[float] = []
    for row, figure in figures.items():
        value = figure.readings[mark]
        if abs(value) >= LARGEST_FIGURE:
            raise BadDeck(f'Row {row}: "{figure.text}" is too large. Figures have at most 15 digits before the point.')
        values.append(int(value) if value == int(value) else float(value))
    return values


def unit_of(figures: Mapping[int, Figure]) -> str:
    """The unit written in the cells. They must agree, or "2 million" would rank below "300"."""
    (first_row, first), *others = figures.items()
    for row, figure in others:
        if figure.unit != first.unit:
            raise BadDeck(
                f'Row {row} has "{figure.text}" but row {first_row} has "{first.text}". '
                "Write every figure as a plain number, or all with the same unit."
            )
    return first.unit


def _decimal_mark(figures: Mapping[int, Figure], comma_separated: bool) -> str:
    witnesses: dict[str, int] = {}
    for row, figure in figures.items():
        if len(figure.readings) == 1:
            witnesses.setdefault(next(iter(figure.readings)), row)
    if len(witnesses) > 1:
        (mark, row), (other_mark, other_row) = witnesses.items()
        raise BadDeck(
            f'Row {other_row}: "{figures[other_row].text}" needs a decimal {other_mark}, '
            f'but "{figures[row].text}" in row {row} needs a decimal {mark}. Write them all one way.'
        )
    if witnesses:
        return next(iter(witnesses))
    for row, figure in figures.items():
        if figure.doubtful and not (comma_separated and _points_are_decimal(figures)):
            small, large = sorted((value.normalize() for value in figure.readings.values()), key=abs)
            raise BadDeck(
                f'Row {row}: "{figure.text}" is ambiguous: it could be {large:f} or {small:f}. '
                "Save the figures without thousands separators or, if these are decimals, with four decimal places."
            )
    return "point"


def _points_are_decimal(figures: Mapping[int, Figure]) -> bool:
    """Where commas part the cells a point is decimal, unless the column looks like 8.850 beside 953."""
    if any("," in figure.text for figure in figures.values()):
        return False
    largest_plain = max((abs(each.readings["point"]) for each in figures.values() if not each.doubtful), default=0)
    return not 100 <= largest_plain < 1000
