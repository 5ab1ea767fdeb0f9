"""What should be lying on the table, and whether a sighting is of that."""

from __future__ import annotations

from companion.table.desk import Held
from companion.table.echoes import spare_copies
from companion.table.sitting import Sitting

SURELY_OLD = 0.9
"""The share of a doubtful reading that must fall on cards with no copy left."""


def top(sitting: Sitting) -> Held | None:
    """The newest card that is held, or else counted."""
    if sitting.desk.held:
        return sitting.desk.held[-1]
    flips = (step for step in sitting.timeline.backwards() if step.card)
    return next((Held(step.move.id, step.card, step.move.by) for step in flips), None)


def is_top(sitting: Sitting, seen: Held) -> bool:
    """Whether this is the top card by its placement or its name."""
    card = top(sitting)
    if card is None:
        return False
    trace = sitting.desk.trace(card.id)
    return seen.id in (card.id, trace and trace.presumed) or (seen.card is not None and seen.card == card.card)


def passes_for_top(sitting: Sitting, seen: Held) -> bool:
    """The same, giving a doubtful card the benefit of the doubt."""
    card = top(sitting)
    if card is None or is_top(sitting, seen):
        return card is not None
    if card.card is None:
        return seen.card is None or seen.card in card.likeliest[:3]
    return seen.best_guess == card.card


def is_in_play(sitting: Sitting, seen: Held) -> bool:
    """Whether it looks like the card showing or one that is held, which in a row are all in view at once."""
    names = {sitting.game.showing, *(held.card for held in sitting.desk.held)}
    return seen.best_guess is not None and seen.best_guess in names


def is_surely_old(sitting: Sitting, seen: Held) -> bool:
    """Whether the deck has no such card to deal. An empty deck says nothing: people reshuffle without telling."""
    chances = {seen.card: 1.0} if seen.card else seen.likelihoods
    old = sum(chance for card, chance in chances.items() if spare_copies(sitting, card) <= 0)
    return sitting.game.cards_left > 0 and old > SURELY_OLD * sum(chances.values())
