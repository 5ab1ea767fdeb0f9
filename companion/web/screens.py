"""The table's state as each kind of screen gets it."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import cast

from typing_extensions import TypedDict

from companion.health import HealthMonitor
from companion.ports import OFF, Camera, HealthJson, Microphone
from companion.table import State, StorageError, Table, TableState, Update
from companion.table.updates.state import NoGameState
from companion.web.access.codes import Role
from companion.web.phone_camera import PhoneCamera
from companion.web.seats import Seats
from companion.web.server.streams import Streams

GUIDE_DONE = "guide/done"


class _ServerFields(TypedDict):
    demo: bool
    code_resets: int
    seats: list[str]
    lobby: list[str]
    seat_requests: list[str]
    recording: bool
    listening: bool
    microphone: str | None
    health: list[HealthJson]
    phone_waiting: bool
    guide_done: bool


class GameScreen(TableState, _ServerFields):
    pass


class NoGameScreen(NoGameState, _ServerFields):
    pass


ScreenState = GameScreen | NoGameScreen


def player_names(state: State) -> list[str]:
    return [] if state["mode"] is None else [player["name"] for player in state["players"]]


class Screens:
    def __init__(
        self,
        table: Table,
        health: HealthMonitor,
        seats: Seats,
        camera: Camera,
        microphone: Microphone,
        phone: PhoneCamera,
        streams: Streams,
        *,
        demo: bool,
    ) -> None:
        self._store = table.store
        self._health = health
        self._seats = seats
        self._camera, self._microphone, self._phone = camera, microphone, phone
        self._streams = streams
        self._demo = demo
        self._code_resets = 0
        self._lock = threading.Lock()
        self._state = table.state()
        self.refresh()
        self._feed = table.listen(self._follow)
        health.listen(lambda _: self.refresh())

    def view(self, state: State, role: Role) -> ScreenState:
        players = player_names(state)
        added: _ServerFields = {
            "demo": self._demo,
            "code_resets": self._code_resets,
            "seats": self._seats.taken(players),
            "lobby": self._seats.lobby(players),
            "seat_requests": self._seats.requests(players),
            "recording": self._camera.recording,
            "listening": self._microphone.source != OFF,
            "microphone": self._microphone.source if role is Role.HOST else None,
            # A part's message may hold a path on this machine, or the address of the camera's stream.
            "health": [part.to_json() for part in self._health.now()] if role is Role.HOST else [],
            "phone_waiting": role is Role.HOST and self._phone.waiting,
            "guide_done": self._store.get(GUIDE_DONE, False),
        }
        return cast(ScreenState, {**state, **added})

    def refresh(self) -> None:
        """Streams a change that the table doesn't know of."""
        with self._lock:
            self._streams.publish({role: self.view(self._state, role) for role in (Role.HOST, Role.GUEST)})

    def note_code_reset(self) -> None:
        """Tells the screens that a QR code on them may be out of date."""
        self._code_resets += 1
        self.refresh()

    def close(self) -> None:
        self._feed.close()

    def _follow(self, update: Update) -> None:
        self._state = update.state
        self.refresh()
        with suppress(StorageError):  # it is tried again at the next update
            self._seats.note_players(player_names(update.state))
