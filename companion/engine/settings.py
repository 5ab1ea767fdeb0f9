"""How a setting is declared, checked and explained."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.engine.errors import Malformed
from companion.engine.fields import read_choice, read_switch, read_whole

Value = str | bool | int
Rules = Mapping[str, Value]


class Choice(NamedTuple):
    value: str
    title: str
    help: str


@dataclass(frozen=True)
class Setting:
    """A choice among `choices`, a number within `span`, or else a switch."""

    name: str
    title: str
    help: str
    default: Value = False
    choices: tuple[Choice, ...] = ()
    span: range | None = None
    suggested: tuple[Value, str] | None = None
    """A value to preselect in place of the default, and why."""
    metrics: bool = True
    """Whether it means anything with a metrics deck."""

    def parse(self, value: object) -> Value:
        what = f"The setting {self.name}"
        if self.choices:
            return read_choice(value, [choice.value for choice in self.choices], what)
        if self.span is None:
            return read_switch(value, what)
        number = read_whole(value, what)
        if number not in self.span:
            raise Malformed(f"{what} must be from {self.span[0]} to {self.span[-1]}, not {number}.")
        return number

    def describe(self) -> dict[str, Any]:
        suggested, why = self.suggested or (self.default, None)
        return {
            "name": self.name,
            "title": self.title,
            "help": self.help,
            "default": self.default,
            "suggested": suggested,
            "why": why,
            "metrics": self.metrics,
            **self._describe_values(),
        }

    def _describe_values(self) -> dict[str, Any]:
        if self.choices:
            return {"type": "choice", "choices": [choice._asdict() for choice in self.choices]}
        if self.span is None:
            return {"type": "switch"}
        return {"type": "number", "min": self.span[0], "max": self.span[-1]}
