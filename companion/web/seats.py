"""Which guest's phone plays which seat, and who is waiting for one."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NotRequired, TypedDict

from companion.engine import IllegalAction
from companion.engine.fields import same_name
from companion.table import Store
from companion.web.access.codes import digest

KEY = "seats"
# How long a seat waits for a phone that has gone. Outlasts an evening, but lets next week's Ana sit down.
CLAIM_SECONDS = 12 * 3600
MOST_IN_LOBBY = 24


class _Claim(TypedDict):
    phone: str
    since: float
    in_lobby: NotRequired[bool]


class Seats:
    """A seat goes by the player's name, so it carries over from the lobby to a game, and to a rematch.

    Claims age by the monotonic `clock`, since a Pi's date jumps when it finds a network. `now` only bridges a restart.
    """

    def __init__(
        self, store: Store, clock: Callable[[], float] = time.monotonic, now: Callable[[], float] = time.time
    ) -> None:
        self._store = store
        self._clock, self._now = clock, now
        self._lock = threading.RLock()
        self._claims = _shifted(store.get(KEY, {}), clock() - now())
        self._requests: dict[str, str] = {}
        """The seats that the host has been asked for, and by which phone."""

    def taken(self, players: Sequence[str]) -> list[str]:
        return [name for name in players if _among(name, self._fresh())]

    def lobby(self, players: Sequence[str]) -> list[str]:
        return [name for name, claim in self._fresh().items() if claim.get("in_lobby") and not _among(name, players)]

    def requests(self, players: Sequence[str]) -> list[str]:
        return [name for name in players if name in self._requests]

    def of(self, phone: str | None, names: Sequence[str]) -> str | None:
        """Which of these names is the phone's. An old claim stays good until another phone takes it."""
        own = [name for name, claim in self._claims.items() if claim["phone"] == _holder(phone)]
        return next((name for name in names if _among(name, own)), None)

    def asked_by(self, phone: str) -> str | None:
        return next((seat for seat, holder in self._requests.items() if holder == _holder(phone)), None)

    def renew(self, phone: str) -> bool:
        """Notes that the phone is still here, and says whether it has a seat."""
        with self._lock:
            if seat := self.of(phone, list(self._claims)):
                self._claims[seat]["since"] = self._clock()
        return seat is not None

    def join(self, phone: str, name: str, players: Sequence[str]) -> None:
        """A new name waits in the lobby. A player's name is a request for their seat."""
        with self._lock:
            if seat := _among(name, players):
                return self.ask(phone, seat)
            waiting = [each for each in self.lobby(players) if not self.of(phone, [each])]
            if _among(name, waiting):
                raise IllegalAction(
                    "name_waiting", "{name} has joined already. Add a letter to tell you apart.", name=name
                )
            if len(waiting) >= MOST_IN_LOBBY:
                raise IllegalAction("lobby_full", "The lobby is full.")
            return self._give(_holder(phone), name, in_lobby=True)

    def ask(self, phone: str, seat: str) -> None:
        with self._lock:
            if self.of(phone, [seat]):
                return
            if self.taken([seat]) or self._requests.get(seat, _holder(phone)) != _holder(phone):
                raise IllegalAction(
                    "seat_taken", "Another phone plays for {player}. The host can free that seat.", player=seat
                )
            self.leave(phone)
            self._requests = self._requests | {seat: _holder(phone)}

    def allow(self, seat: str) -> None:
        with self._lock:
            if seat not in self._requests:
                raise IllegalAction("no_request", "Nobody is asking for that seat.")
            self._give(self._requests[seat], seat, in_lobby=False)

    def note_players(self, players: Sequence[str]) -> None:
        """Those who have had a seat don't come back to the lobby when a game leaves them out."""
        with self._lock:
            seated = [name for name, claim in self._claims.items() if claim.get("in_lobby") and _among(name, players)]
            if seated:
                self._keep({name: _seated(each) if name in seated else each for name, each in self._claims.items()})

    def leave(self, phone: str) -> None:
        self._drop(lambda _, holder: holder == _holder(phone))

    def free(self, seat: str) -> None:
        self._drop(lambda name, _: same_name(name, seat))

    def free_all(self) -> None:
        self._drop(lambda *_: True)

    def _fresh(self) -> dict[str, _Claim]:
        return {name: claim for name, claim in self._claims.items() if self._clock() - claim["since"] < CLAIM_SECONDS}

    def _give(self, holder: str, seat: str, *, in_lobby: bool) -> None:
        self._drop(lambda name, other: other == holder or same_name(name, seat))
        self._keep(self._claims | {seat: _Claim(phone=holder, since=self._clock(), in_lobby=in_lobby)})

    def _drop(self, which: Callable[[str, str], bool]) -> None:
        with self._lock:
            self._keep({name: claim for name, claim in self._claims.items() if not which(name, claim["phone"])})
            self._requests = {name: holder for name, holder in self._requests.items() if not which(name, holder)}

    def _keep(self, claims: dict[str, _Claim]) -> None:
        if claims != self._claims:
            self._store.put(KEY, _shifted(claims, self._now() - self._clock()))
        self._claims = claims


def _holder(phone: str | None) -> str:
    return digest(phone or "").hex()


def _among(name: str, names: Iterable[str]) -> str | None:
    return next((each for each in names if same_name(each, name)), None)


def _seated(claim: _Claim) -> _Claim:
    return {**claim, "in_lobby": False}


def _shifted(claims: dict[str, _Claim], seconds: float) -> dict[str, _Claim]:
    return {seat: {**claim, "since": claim["since"] + seconds} for seat, claim in claims.items()}
