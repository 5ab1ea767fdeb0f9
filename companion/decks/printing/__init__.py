"""The printed kit, as PDF: a metrics deck, the table mat and the rules card."""

from __future__ import annotations

from companion.decks.deck import Deck
from companion.decks.printing.cards import draw_deck
from companion.decks.printing.mat import draw_mat
from companion.decks.printing.pen import PAPERS, Pen
from companion.decks.printing.rules_card import draw_rules

__all__ = ["PAPERS", "deck_pdf", "mat_pdf", "rules_pdf"]


def deck_pdf(deck: Deck, paper: str = "a4") -> bytes:
    pen = Pen(paper, deck.title)
    draw_deck(pen, deck)
    return pen.finish()


def mat_pdf(paper: str = "a4") -> bytes:
    """The mat's sheets, then the rules card."""
    pen = Pen(paper, "Higher or Lower: table mat")
    draw_mat(pen)
    draw_rules(pen)
    return pen.finish()


def rules_pdf(paper: str = "a4") -> bytes:
    pen = Pen(paper, "Higher or Lower: rules card")
    draw_rules(pen)
    return pen.finish()
