"""Pieces of the sentences that players read."""

from __future__ import annotations

from collections.abc import Iterable


def listing(items: Iterable[str], joiner: str = "or") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
