"""Shorthand for setting a table up."""


def party(table, *cards):
    table.start({"mode": "party", "players": ["Ana", "Ben"]})
    for card in cards:
        flip(table, card)


def flip(table, card):
    table.act({"do": "flip", "card": card})


def story(table):
    """The game so far, as in "5H higher 9S"."""
    actions = (line["action"] for line in table.history.log())
    return " ".join(
        str(action.get("card") or action.get("call") or action.get("points") or action["do"]) for action in actions
    )


def tag_of(card):
    return f"04{card.rjust(3).encode().hex()}5a6b80"


def enrol(hardware, *cards, deck=1):
    for card in cards:
        hardware.command({"do": "enrol", "deck": deck, "card": card})
        hardware.touched(tag_of(card))
