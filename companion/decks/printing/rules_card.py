"""The one-page rules card: the games at their usual settings."""

from __future__ import annotations

from companion.decks.printing.lettering import REGULAR, wrapped
from companion.decks.printing.ornaments import chevrons, divider, inlay, lozenge, rays
from companion.decks.printing.pen import DARK_GOLD, GOLD, GREEN, Pen
from companion.engine.cards import CODES, RANKS, SUITS

WIDTH, HEIGHT = 186.0, 254.0
MIDDLE = WIDTH / 2
MARGIN, COLUMN, LABEL = 11.0, 77.0, 20.0
SIZE, LINE = 3.2, 4.4

Section = tuple[str, dict[str, str]]

PARTY: Section = (
    "THE PARTY GAME",
    {
        "Set-up": "One deck, Ace low, 2 to 12 players.",
        "Right": "The pile grows, and you call again.",
        "Wrong": "Take a sip for each card in the pile before the one that beat you. That card starts a new pile "
        "for the next player. The same rank is a miss.",
        "Pass": "After three right calls, you may leave the whole pile to the next player.",
        "Winner": "Whoever has had the fewest.",
    },
)
CASINO: Section = (
    "THE CASINO HAND",
    {
        "Set-up": "Ace high. You each hold two insurance tokens and one swap.",
        "Wager": "Any multiple of 10 that you have.",
        "Right": "Each right call in a row adds a step: 1, 2, 4, 8, 16, then 32 times the wager.",
        "Equal": "Call the same rank. If right, it also pays 10 times the wager, to keep.",
        "Wrong": "The wager and its points are lost.",
        "Bank": "After a right call, take the wager and its points, and end the hand.",
        "Insure": "Spend a token before the flip, and a miss costs nothing.",
        "Swap": "Spend the token, and the next card replaces the one showing.",
    },
)
CASINO_GAMES: Section = (
    "CASINO GAMES",
    {
        "Tournament": "2 to 6 players with 100 points each. Two decks, five rounds, a hand each.",
        "Gauntlet": "Alone, from 100 points. Reach the deck's last card with a score of 2,500.",
        "Duel": "Two players with 500 each. Two decks; the turn changes after every call.",
        "Score": "Your chips, 50 for each unused token, and 200 for the longest streak (but not in the gauntlet).",
    },
)
OTHER_GAMES: Section = (
    "OTHER WAYS TO PLAY",
    {
        "Metrics": "With a printed deck, each card's figure takes the place of its rank.",
        "Numbers": "No cards. Guess a secret number from 1 to 100, at a sip for each miss. Whoever hits it "
        "finishes their drink and sets the next.",
    },
)
AT_THE_TABLE: Section = (
    "AT THE TABLE",
    {
        "Flipping": "Lay the card flat on the pile, and take your hand away.",
        "Mistakes": "Undo takes back anything.",
        "Chips": "Bronze is 10, silver 50, gold 100 and platinum 500.",
        "Sips": "Water counts, and so do points.",
    },
)


def draw_rules(pen: Pen) -> None:
    with pen.page(WIDTH, HEIGHT):
        inlay(pen, (0, 0, WIDTH, HEIGHT), 2.4, weight=0.8)
        _heading(pen)
        columns = {MARGIN: [PARTY, OTHER_GAMES, AT_THE_TABLE], WIDTH - MARGIN - COLUMN: [CASINO, CASINO_GAMES]}
        for left, sections in columns.items():
            level = 63.0
            for section in sections:
                level = _section(pen, section, left, level) + 8.5
        pen.line([(MIDDLE, 60), (MIDDLE, 208)], GOLD, 0.25)
        _odds(pen, 217)


def _heading(pen: Pen) -> None:
    rays(pen, (MIDDLE, 23), 3, 16, 20, arc=160)
    lozenge(pen, (MIDDLE, 23), 1.4, GREEN)
    pen.text("HIGHER OR LOWER", (MIDDLE, 33), 9.2, spacing=0.22)
    chevrons(pen, (MARGIN + 7, 28.5), 5.5)
    chevrons(pen, (WIDTH - MARGIN - 7, 37.5), 5.5, turn=180)
    lead = "Flip a card to start the pile. Call the next one higher or lower, then flip it. A call is final."
    pen.text(lead, (MIDDLE, 45), 3.7, DARK_GOLD, weight=REGULAR)
    divider(pen, (MIDDLE, 53), WIDTH - 2 * MARGIN)


def _section(pen: Pen, section: Section, left: float, level: float) -> float:
    """Draws it, and says how far down it reached."""
    title, entries = section
    pen.text(title, (left, level), 4.2, spacing=0.18, align=0)
    level += 7.5
    for label, words in entries.items():
        pen.text(label, (left, level), SIZE, DARK_GOLD, align=0)
        for line in wrapped(words, SIZE, COLUMN - LABEL, REGULAR):
            pen.text(line, (left + LABEL, level), SIZE, weight=REGULAR, align=0)
            level += LINE
        level += 1.3
    return level - LINE


def _odds(pen: Pen, level: float) -> None:
    pen.text("THE CHANCES ON A FRESH DECK, ACE LOW (%)", (MIDDLE, level), 3.4, spacing=0.18)
    pitch = (WIDTH - 2 * MARGIN - LABEL) / len(RANKS)
    pen.line([(MARGIN, level + 12.5), (WIDTH - MARGIN, level + 12.5)], GOLD, 0.25)
    for label, drop in (("Showing", 9), ("Higher", 17), ("Lower", 23)):
        pen.text(label, (MARGIN, level + drop), SIZE, DARK_GOLD, align=0)
    for below, rank in enumerate(RANKS):
        x = MARGIN + LABEL + (below + 0.5) * pitch
        pen.text(rank, (x, level + 9), 4.2)
        for ranks, drop in ((len(RANKS) - 1 - below, 17), (below, 23)):
            pen.text(f"{100 * ranks * len(SUITS) / (len(CODES) - 1):.0f}", (x, level + drop), 3.5, weight=REGULAR)
