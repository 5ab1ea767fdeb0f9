"""Hypothesis strategies that damage good input a little, so that it gets past the first checks."""

from hypothesis import strategies as st

ODD_VALUES = [
    *(None, True, False, 0, 1, 2, -1, 10, 2.0, 0.5, -0.0, 1e308, 2**63, 10**400, float("nan"), float("inf")),
    *("", " ", "\x00", "\n", "\x1b[2J", "\ud800", "İ", "٣", "é" * 3000, "{up}", "%s", "../.."),
    *("Ana", "ben", "4H", "th", "M1", "M999", "red", "equal", "undo", "finish", "countries"),
    *([], {}, [[]], [None], ["Ana", "Ben"], {"do": "undo"}, {"name": "x", "value": 1}),
]
KEYS = ["do", "card", "call", "colour", "insure", "full", "to", "drinks", "shots", "player", "after", "deck", "unit"]
ODD_BYTES = [b"", b"\x00", b"\xff", b"e9", b"\r\n", b"\xef\xbb\xbf", *(bytes([each]) for each in b'"\\,;:[]{}- ')]


def sometimes(usual, *others):
    """Each of the others comes up about one time in eight."""
    return st.sampled_from([usual] * (8 - len(others)) + list(others)).flatmap(lambda chosen: chosen)


@st.composite
def with_odd_value(draw, value):
    """JSON with one value replaced, added or taken out, at any depth."""
    if not (value and isinstance(value, dict | list)):
        return draw(st.sampled_from(ODD_VALUES))
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    change = draw(st.sampled_from(["deeper"] * 4 + ["replace", "drop", "add"]))
    if change == "drop":
        del copy[key]
    elif change == "add" and isinstance(value, dict):
        copy[draw(st.sampled_from(KEYS))] = draw(with_odd_value(None))
    else:
        copy[key] = draw(with_odd_value(value[key] if change == "deeper" else None))
    return copy


@st.composite
def spliced(draw, data, pieces=st.sampled_from(ODD_BYTES)):  # noqa: B008
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(pieces) + data[at + draw(st.integers(0, 2)) :]
