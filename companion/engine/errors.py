"""The ways in which the rules say no."""

from __future__ import annotations

from companion.engine.messages import Message


class Problem(Exception):
    """An error that a person is told of. It takes a `Message`, or the arguments of one."""

    def __init__(self, code: str | Message, template: str = "", /, **params: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, template, **params)
        super().__init__(self.message)


class Refusal(Problem, ValueError):
    """Something was refused, and nothing changed."""


class Malformed(Refusal):
    """A set-up or an action that can't be understood."""


class IllegalAction(Refusal):
    """A well-formed action that the rules don't allow now."""


class BadLine(Refusal):
    """A refused line of a game file, counted from 1."""

    def __init__(self, reason: Message, line: int) -> None:
        super().__init__(reason)
        self.line = line
