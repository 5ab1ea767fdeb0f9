"""What the table tells the camera and the tag reader. Neither is called under the table's lock."""

from __future__ import annotations

from collections.abc import Iterable

from companion.ports import Camera, Learner
from companion.table.feeds import guarded
from companion.table.live import Live, Playing
from companion.table.sitting import Lesson
from companion.table.storage.sightings import Sightings


class Attachments:
    def __init__(self, sightings: Sightings) -> None:
        self._sightings = sightings
        self._watching: int | None = None
        self.camera: Camera | None = None
        self.tags: Learner | None = None

    def follow(self, live: Live) -> None:
        """Starts the camera on a game that it isn't watching yet."""
        if self.camera and isinstance(live, Playing) and not live.sitting.game.over and live.number != self._watching:
            self._watching = live.number
            with guarded(self.camera):
                self.camera.begin_game(live.sitting.game.setup.deck)

    def teach(self, lessons: Iterable[Lesson]) -> None:
        for lesson in lessons:
            with guarded("Teaching a card"):
                for by_tag, look in self._sightings.looks(lesson.card_id):
                    if learner := self.tags if by_tag else self.camera:
                        learner.teach(look, lesson.card)
