"""What the routes work with."""

from __future__ import annotations

from flask import current_app

from companion.health import HealthMonitor
from companion.ports import Camera, Hardware, Microphone
from companion.table import Table
from companion.web.access.addresses import Addresses
from companion.web.access.codes import Codes, Guesses
from companion.web.access.televisions import Televisions
from companion.web.access.visitors import Authenticator
from companion.web.camera_choice import CameraChoice
from companion.web.deck_check import DeckCheck
from companion.web.deck_library import DeckLibrary
from companion.web.phone_camera import PhoneCamera
from companion.web.screens import Screens, player_names
from companion.web.seats import Seats
from companion.web.server.streams import Streams


class Services:
    def __init__(
        self,
        table: Table,
        codes: Codes,
        camera: Camera,
        microphone: Microphone,
        hardware: Hardware | None,
        health: HealthMonitor,
        addresses: Addresses,
        *,
        demo: bool = False,
    ) -> None:
        self.table = table
        self.codes = codes
        self.camera = camera
        self.microphone = microphone
        self.hardware = hardware
        self.health = health
        self.addresses = addresses
        self.demo = demo
        self.authenticator = Authenticator(codes, addresses, Guesses())
        self.camera_choice = CameraChoice(table.store)
        self.phone_camera = PhoneCamera(camera, self.camera_choice, lambda: self.screens.refresh())
        self.deck_check = DeckCheck(camera)
        self.seats = Seats(table.store)
        self.televisions = Televisions()
        self.decks = DeckLibrary(table.store)
        self.streams = Streams()
        self.screens: Screens = Screens(
            table, health, self.seats, camera, microphone, self.phone_camera, self.streams, demo=demo
        )

    def players(self) -> list[str]:
        return player_names(self.table.state())

    def seat_of(self, phone: str | None) -> str | None:
        """A seat from an earlier game counts only while someone of that name is playing."""
        return self.seats.of(phone, self.players())

    def close(self) -> None:
        self.screens.close()


def services() -> Services:
    """Those of the app that is answering."""
    own: Services = current_app.extensions["services"]
    return own
