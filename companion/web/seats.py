"""Which guest's phone plays which seat."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TypedDict

from werkzeug.exceptions import Conflict

from companion.table import Store
from companion.web.access.codes import digest

KEY = "seats"
# Outlasts an evening, but lets next week's Ana sit down without the host's help.
CLAIM_SECONDS = 12 * 3600


class _Claim(TypedDict):
    phone: str
    since: float


class Seats:
    """A seat belongs to the first phone that picks it, by the player's name, so it carries over to a rematch."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._store = store
        self._clock = clock
        self._lock = threading.Lock()
        self._claims: dict[str, _Claim] = store.get(KEY, {})

    def taken(self) -> list[str]:
        return list(self._current())

    def of(self, phone: str | None) -> str | None:
        if not phone:
            return None
        holder = digest(phone).hex()
        return next((seat for seat, claim in self._current().items() if claim["phone"] == holder), None)

    def move(self, phone: str, seat: str | None) -> None:
        """Gives up the phone's seat for this one, or for none."""
        holder = digest(phone).hex()
        with self._lock:
            claims = {name: claim for name, claim in self._current().items() if claim["phone"] != holder}
            if seat in claims:
                raise Conflict(f"Another phone plays for {seat}. The host can free that seat.")
            if seat is not None:
                claims[seat] = _Claim(phone=holder, since=self._clock())
            self._keep(claims)

    def free(self, seat: str) -> None:
        with self._lock:
            self._keep({name: claim for name, claim in self._current().items() if name != seat})

    def free_all(self) -> None:
        with self._lock:
            self._keep({})

    def _current(self) -> dict[str, _Claim]:
        now = self._clock()
        return {seat: claim for seat, claim in self._claims.items() if now - claim["since"] < CLAIM_SECONDS}

    def _keep(self, claims: dict[str, _Claim]) -> None:
        self._store.put(KEY, claims)
        self._claims = claims
