"""The lobby, and which phone has which seat."""

from __future__ import annotations

from flask import Blueprint
from typing_extensions import TypedDict

from companion.engine import IllegalAction
from companion.engine.fields import Name
from companion.web.access.codes import Role
from companion.web.access.visitors import for_guests, phone_id, visitor
from companion.web.bodies import Body, posted_as
from companion.web.services import services

routes = Blueprint("seats", __name__, url_prefix="/api")


class SeatWanted(Body):
    seat: str | None


class SeatNamed(Body):
    seat: str


class NameGiven(Body):
    name: Name


class Me(TypedDict):
    role: Role
    seat: str | None
    waiting: str | None
    asked: str | None
    demo: bool


class TakenSeats(TypedDict):
    seats: list[str]


@routes.get("/me")
@for_guests
def me() -> Me:
    phone = phone_id()
    if services().seats.renew(phone):
        services().screens.refresh()
    return _me(phone)


@routes.post("/lobby")
@for_guests
def join() -> Me:
    phone = phone_id()
    services().seats.join(phone, posted_as(NameGiven).name, services().players())
    services().screens.refresh()
    return _me(phone)


@routes.post("/seat")
@for_guests
def ask_for_seat() -> Me:
    seat, phone, seats = posted_as(SeatWanted).seat, phone_id(), services().seats
    if seat is None:
        seats.leave(phone)
    elif seat in services().players():
        seats.ask(phone, seat)
        if visitor().role is Role.HOST and seats.asked_by(phone):
            seats.allow(seat)
    else:
        raise IllegalAction("no_such_seat", "Nobody of that name is playing. Ask the host to add you.")
    services().screens.refresh()
    return _me(phone)


@routes.post("/seat/allow")
def allow_seat() -> TakenSeats:
    services().seats.allow(posted_as(SeatNamed).seat)
    return _seats_changed()


@routes.post("/seat/free")
def free_seat() -> TakenSeats:
    services().seats.free(posted_as(SeatNamed).seat)
    return _seats_changed()


def _me(phone: str) -> Me:
    seats = services().seats
    return {
        "role": visitor().role,
        "seat": services().seat_of(phone),
        "waiting": seats.of(phone, seats.lobby(services().players())),
        "asked": seats.asked_by(phone),
        "demo": services().demo,
    }


def _seats_changed() -> TakenSeats:
    services().screens.refresh()
    return {"seats": services().seats.taken(services().players())}
