"""Tells the camera and the microphone what they need to know of the game."""

from __future__ import annotations

from companion.ports import Camera, Microphone
from companion.table import Update


class CameraListener:
    def __init__(self, camera: Camera, microphone: Microphone) -> None:
        self._camera, self._microphone = camera, microphone
        self._watching: int | None = None

    def __call__(self, update: Update) -> None:
        state = update.state
        if state["mode"] is not None and not (state["over"] or state["read_only"] or state["game"] == self._watching):
            self._watching, deck = state["game"], state.get("deck")
            self._camera.begin_game([(card["name"], card["value"]) for card in deck["cards"]] if deck else None)
            self._microphone.begin_game()
        for lesson in update.lessons:
            if not lesson.by_tag:
                self._camera.teach(lesson.look, lesson.card)
