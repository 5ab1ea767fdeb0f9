"""Reads the fields of a JSON object, and says what is wrong with one."""

from __future__ import annotations

import re
import reprlib
import unicodedata
from collections.abc import Collection, Mapping

from companion.engine.errors import Malformed
from companion.engine.words import listing

MAX_NAME = 24
MAX_NUMBER = 10**30
"""Past any bankroll that a deck can pay, and still small enough for arithmetic in floats."""
REQUEST_FIELDS = ("id", "seq")
"""Any posted object may carry these, and they mean nothing to the rules."""

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These would turn the rest of a sentence back to front.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode's default-ignorable code points, and the blank braille pattern: none of them shows.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def read_object(value: object, what: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise Malformed(f"{what} must be a JSON object, in curly brackets.")
    return value


def refuse_unknown(given: Mapping[str, object], known: Collection[str], what: str, noun: str = "field") -> None:
    for key in given:
        if key not in known:
            raise Malformed(f"{what} has no {noun} {reprlib.repr(key)}: it takes {listing(known, 'and')}.")


def read_choice(value: object, choices: Collection[str], what: str) -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in choices:
        instead = "" if value is None else f", not {reprlib.repr(value)}"
        raise Malformed(f"{what} must be {listing(choices)}{instead}.")
    return word


def read_switch(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise Malformed(f"{what} must be true or false, without quotes.")
    return value


def read_whole(value: object, what: str) -> int:
    # The value is left out of these sentences, because it may be someone's secret.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise Malformed(f"{what} must be a whole number, without quotes.")
    if abs(value) > MAX_NUMBER:
        raise Malformed(f"{what} is too large.")
    return value


def read_text(value: object, what: str, longest: int) -> str:
    if not isinstance(value, str):
        raise Malformed(f"{what} must be text, in quotes.")
    # Composing a long run of accents is slow, so what can't possibly fit is refused first.
    text = value.strip()
    if len(text) > 4 * longest or len(text := unicodedata.normalize("NFC", text)) > longest:
        raise Malformed(f"{what} can have at most {longest} characters, and {reprlib.repr(text)} has {len(text)}.")
    if any(_is_control(character) for character in text):
        raise Malformed(f"{what} can't hold a line break or other control character, as {reprlib.repr(text)} does.")
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name_key(text)):
        raise Malformed(f"{what} can't be blank.")
    return text


def read_name(value: object, what: str) -> str:
    return read_text(value, what, MAX_NAME)


def name_key(name: str) -> str:
    """The same for names that differ only by letter case, invisible characters, or the kind or number of spaces."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", name).split()).casefold())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
    )
