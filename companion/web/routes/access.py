"""Seats, codes, and the links that carry them."""

from __future__ import annotations

import io
from dataclasses import replace

import segno
from flask import Blueprint, Response, jsonify, request
from typing_extensions import TypedDict

from companion.engine import IllegalAction
from companion.engine.fields import Name
from companion.web.access.addresses import ip_of, link, name_in, reachable_at
from companion.web.access.codes import Role
from companion.web.access.visitors import Visitor, for_guests, keep_signed_in, phone_id, visitor
from companion.web.bodies import Body, posted_as
from companion.web.services import services

routes = Blueprint("access", __name__, url_prefix="/api")


class SeatWanted(Body):
    seat: str | None


class SeatNamed(Body):
    seat: str


class NameGiven(Body):
    name: Name


class CodeShown(Body):
    code: str


class CodeReset(Body):
    role: Role


class Me(TypedDict):
    role: Role
    seat: str | None
    waiting: str | None
    asked: str | None
    demo: bool


class TakenSeats(TypedDict):
    seats: list[str]


class AccessLink(TypedDict):
    code: str
    link: str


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


@routes.post("/television")
def pair_television() -> dict[str, object]:
    services().televisions.confirm(posted_as(CodeShown).code)
    return {}


@routes.get("/invitation.svg")
@for_guests
def invitation() -> Response:
    return qr_code(Role.GUEST)


@routes.get("/access")
def links() -> dict[str, AccessLink]:
    codes = {role: services().codes.of(role) for role in Role}
    address, port = _address(), services().addresses.port
    return {role: {"code": code, "link": link(address, port, role, code)} for role, code in codes.items()}


@routes.get("/access/<any(host, guest, camera):role>.svg")
def qr_code(role: str) -> Response:
    svg = io.BytesIO()
    segno.make(links()[role]["link"], micro=False).save(svg, kind="svg", light="white", omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")


@routes.post("/access/reset")
def reset_code() -> Response:
    role = posted_as(CodeReset).role
    if role is Role.GUEST:
        services().seats.free_all()
    services().codes.reset(role)
    if role is Role.CAMERA:
        services().phone_camera.release()

    def shut_out(other: Visitor) -> bool:
        return other.role is role and other.code is not None

    services().streams.end(shut_out)
    services().screens.note_code_reset()
    response = jsonify(links())
    keep_signed_in(response, replace(visitor(), code=services().codes.host))
    return response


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


def _address() -> str:
    """Where the tablet has reached us, the phones beside it will too."""
    asked = ip_of(name_in(request.headers["Host"]))
    return (
        reachable_at(services().addresses.bound)
        if asked is None or asked.is_loopback or asked.is_unspecified
        else str(asked)
    )
