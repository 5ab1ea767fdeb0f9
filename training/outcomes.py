"""How the trials and the benchmarks judge one reading."""

from __future__ import annotations


def outcome(truth: str | None, named: str | None) -> str:
    return "asked" if named is None else "right" if named == truth else "wrong"
