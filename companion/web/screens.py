"""This module gives the table's state as each kind of screen gets it."""

from __future__ import annotations

import threading
from typing import cast

from companion.equipment.phone_camera import PhoneCamera
from companion.health import HealthMonitor
from companion.people import People
from companion.people.shown import PeopleFields, people_fields
from companion.ports import OFF, Camera, Health, HealthJson, Microphone
from companion.predictions.predictions import Predictions, PredictionsJson
from companion.table import Table, TableState, Update
from companion.table.updates.state import NoGameState
from companion.web.access.codes import Role
from companion.web.server.streams import Streams

GUIDE_DONE = "guide/done"


class _ServerFields(PeopleFields):
    demo: bool
    code_resets: int
    recording: bool
    listening: bool
    microphone: str | None
    health: list[HealthJson]
    camera_gone: bool
    phone_waiting: bool
    guide_done: bool
    predictions: PredictionsJson


class GameScreen(TableState, _ServerFields):
    pass


class NoGameScreen(NoGameState, _ServerFields):
    pass


ScreenState = GameScreen | NoGameScreen


class Screens:
    def __init__(
        self,
        table: Table,
        health: HealthMonitor,
        people: People,
        predictions: Predictions,
        camera: Camera,
        microphone: Microphone,
        phone: PhoneCamera,
        streams: Streams,
        *,
        demo: bool,
    ) -> None:
        self._store = table.store
        self._health = health
        self._people, self._predictions = people, predictions
        self._people_shown = -1
        self._camera, self._microphone, self._phone = camera, microphone, phone
        self._streams = streams
        self._demo = demo
        self._code_resets = 0
        self._had_camera = False
        self._lock = threading.Lock()
        self._update = table.latest()
        self.refresh()
        self._feed = table.listen(self._follow)
        health.listen(lambda _: self.refresh())

    def view(self, update: Update, role: Role) -> ScreenState:
        state, health = update.state, self._health.now()
        added: _ServerFields = {
            "demo": self._demo,
            "code_resets": self._code_resets,
            **people_fields(self._people, state, host=role is Role.HOST),
            "recording": self._camera.recording,
            "listening": self._microphone.source != OFF and self._microphone.health().working,
            "microphone": self._microphone.source if role is Role.HOST else None,
            # A part's message may hold a path on this machine, or the address of the camera's stream.
            "health": [part.to_json() for part in health] if role is Role.HOST else [],
            "camera_gone": self._camera_gone(health),
            "phone_waiting": role is Role.HOST and self._phone.waiting,
            "guide_done": self._store.get(GUIDE_DONE, False),
            "predictions": self._predictions.to_json(update),
        }
        return cast(ScreenState, {**state, **added})

    def refresh(self) -> None:
        """Streams a change that the table doesn't know of."""
        with self._lock:
            views = {role: self.view(self._update, role) for role in (Role.HOST, Role.GUEST)}
            self._people_shown = views[Role.HOST]["people_version"]
            self._streams.publish(views)

    def show_people(self) -> None:
        """Streams any change among the people that the screens have not had yet."""
        if self._people.tonight.latest.version != self._people_shown:
            self.refresh()

    def note_code_reset(self) -> None:
        """Tells the screens that a QR code on them may be out of date."""
        self._code_resets += 1
        self.refresh()

    def close(self) -> None:
        self._feed.close()

    def _camera_gone(self, health: list[Health]) -> bool:
        """Says whether a camera that has worked no longer does. One that was switched off is not missed."""
        camera = next((part for part in health if part.part == "camera"), None)
        if camera and camera.working:
            self._had_camera = camera.message.code != "no_camera"
        return self._had_camera and bool(camera and not camera.working)

    def _follow(self, update: Update) -> None:
        self._update = update
        self.refresh()
