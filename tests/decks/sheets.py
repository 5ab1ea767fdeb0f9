"""Spreadsheets for the tests: clean ones, and damaged ones."""

CARDS = [
    ("Perú", 1285216),
    ("Côte d'Ivoire", 322463.5),
    ("Dead Sea", -408),
    ("Monaco", 2),
    ("Vatican", 0.44),
    ("Malta", 316),
    ("Luxembourg", 2586),
    ("Korea, South", 99720),
    ("Caspian Sea", -2800.25),
    ("Zero", 0),
    ("李雷", 1234),
]


def table(write=str, separator=",", headings=("Place", "Area"), arrange=lambda row: row):
    """CARDS as CSV text, with each figure as `write` puts it."""
    rows = [*([headings] if headings else []), *((name, write(value)) for name, value in CARDS)]
    return "".join(
        separator.join(f'"{cell}"' if separator in cell else cell for cell in arrange(row)) + "\n" for row in rows
    )


def column(*figures, separator=";", rest=range(1, 11)):
    """These figures from row 2 on, then some plain ones."""
    rows = [f"Place {number}{separator}{figure}" for number, figure in enumerate([*figures, *rest])]
    return "\n".join([f"Place{separator}Area", *rows])


_PIECES = [*',;\t\n\r"-()., 0123456789e$%#\0\ufeff\u202e\u200d\u0301\u061c٣²', "\n\n", "Total", "Name", "2020", "e99"]


def damaged(rng):
    text = table(rng.choice([str, "{:,}".format]), rng.choice(",;\t"), rng.choice([None, ("Name", "Area (km²)")]))
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 6)):
        index = rng.choice([0, 1, rng.randrange(len(lines)), -1])
        line = lines[index]
        start = rng.randint(0, len(line))
        end = start + rng.choice([0, 0, 1, 3, 30])
        lines[index] = line[:start] + rng.choice([*_PIECES, "", rng.choice(lines)]) * rng.choice([1, 1, 2]) + line[end:]
    return "".join(lines[: rng.choice([1, 2, 3, *[None] * 12])]).encode()
