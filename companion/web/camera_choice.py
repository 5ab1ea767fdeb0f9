"""The camera, its area and the phone that were chosen, kept over restarts."""

from __future__ import annotations

from collections.abc import Sequence

from companion.ports import Camera, Point
from companion.table import Store

SOURCE = "camera/source"
AREA = "camera/area"
PHONE = "camera/phone"


class CameraChoice:
    def __init__(self, store: Store) -> None:
        self._store = store

    def source(self) -> str | None:
        source: str | None = self._store.get(SOURCE)
        return source

    def area(self, source: str) -> tuple[Point, ...]:
        """An area marked in one camera's picture means nothing in another's."""
        marked = self._store.get(AREA)
        return tuple((x, y) for x, y in marked["corners"]) if marked and marked["source"] == source else ()

    def phone(self) -> str | None:
        phone: str | None = self._store.get(PHONE)
        return phone

    def use(self, camera: Camera, source: str) -> None:
        self._store.put(SOURCE, source)
        camera.choose(source)
        camera.mark_area(self.area(source))

    def keep_phone(self, phone: str | None) -> None:
        self._store.put(PHONE, phone)

    def keep_area(self, source: str, corners: Sequence[Point]) -> None:
        self._store.put(AREA, {"source": source, "corners": corners})
