"""Which guest's phone plays which seat."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TypedDict

from companion.engine import IllegalAction
from companion.table import Store
from companion.web.access.codes import digest

KEY = "seats"
# How long a seat waits for a phone that has gone. Outlasts an evening, but lets next week's Ana sit down by herself.
CLAIM_SECONDS = 12 * 3600


class _Claim(TypedDict):
    phone: str
    since: float


class Seats:
    """A seat belongs to the first phone that picks it, by the player's name, so it carries over to a rematch.

    Claims age by the monotonic `clock`, since a Pi's date jumps when it finds a network. `now` only bridges a restart.
    """

    def __init__(
        self, store: Store, clock: Callable[[], float] = time.monotonic, now: Callable[[], float] = time.time
    ) -> None:
        self._store = store
        self._clock, self._now = clock, now
        self._lock = threading.Lock()
        self._claims = _shifted(store.get(KEY, {}), clock() - now())

    def taken(self) -> list[str]:
        return [seat for seat, claim in self._claims.items() if self._clock() - claim["since"] < CLAIM_SECONDS]

    def of(self, phone: str | None) -> str | None:
        """An old claim stays good until another phone takes the seat."""
        holder = digest(phone or "").hex()
        return next((seat for seat, claim in self._claims.items() if claim["phone"] == holder), None)

    def renew(self, phone: str) -> bool:
        """Notes that the phone is still here, and says whether it has a seat."""
        with self._lock:
            if seat := self.of(phone):
                self._claims[seat]["since"] = self._clock()
        return seat is not None

    def move(self, phone: str, seat: str | None) -> None:
        """Gives up the phone's seat for this one, or for none."""
        holder = digest(phone).hex()
        with self._lock:
            if seat in self.taken() and seat != self.of(phone):
                raise IllegalAction(
                    "seat_taken", "Another phone plays for {player}. The host can free that seat.", player=seat
                )
            claims = {name: claim for name, claim in self._claims.items() if claim["phone"] != holder}
            if seat is not None:
                claims[seat] = _Claim(phone=holder, since=self._clock())
            self._keep(claims)

    def free(self, seat: str) -> None:
        with self._lock:
            self._keep({name: claim for name, claim in self._claims.items() if name != seat})

    def free_all(self) -> None:
        with self._lock:
            self._keep({})

    def _keep(self, claims: dict[str, _Claim]) -> None:
        self._store.put(KEY, _shifted(claims, self._now() - self._clock()))
        self._claims = claims


def _shifted(claims: dict[str, _Claim], seconds: float) -> dict[str, _Claim]:
    return {seat: _Claim(phone=claim["phone"], since=claim["since"] + seconds) for seat, claim in claims.items()}
