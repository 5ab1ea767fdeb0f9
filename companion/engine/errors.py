"""The ways in which the rules say no. Each carries a sentence for a person."""

from __future__ import annotations


class Refusal(ValueError):
    """Something was refused, and nothing changed."""


class Malformed(Refusal):
    """A set-up or an action that can't be understood."""


class IllegalAction(Refusal):
    """A well-formed action that the rules don't allow now."""


class BadLine(Refusal):
    """A refused line of a game file, counted from 1."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.line = line
