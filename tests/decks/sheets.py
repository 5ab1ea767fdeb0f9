"""Spreadsheets for the tests."""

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
