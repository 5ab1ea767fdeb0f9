"""The table's state as each kind of screen gets it."""

from __future__ import annotations

import threading
from typing import Any

from companion.table import Table, Update
from companion.web.access.codes import Role
from companion.web.seats import Seats
from companion.web.server.streams import Streams


class Screens:
    def __init__(self, table: Table, seats: Seats, streams: Streams, *, demo: bool) -> None:
        self._seats = seats
        self._streams = streams
        self._demo = demo
        self._lock = threading.Lock()
        self._state = table.state()
        self.refresh()
        self._feed = table.listen(self._follow)

    def view(self, state: dict[str, Any], role: Role) -> dict[str, Any]:
        taken = self._seats.taken()
        seats = [player["name"] for player in state.get("players", ()) if player["name"] in taken]
        # A part's message may hold a path on this machine, or the address of the camera's stream.
        health = state["health"] if role is Role.HOST else []
        return {**state, "demo": self._demo, "seats": seats, "health": health}

    def refresh(self) -> None:
        """Streams a change that the table doesn't know of."""
        with self._lock:
            self._streams.publish({role: self.view(self._state, role) for role in Role})

    def close(self) -> None:
        self._feed.close()
        self._streams.end()

    def _follow(self, update: Update) -> None:
        self._state = update.state
        self.refresh()
