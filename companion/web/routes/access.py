"""Seats, codes, and the links that carry them."""

from __future__ import annotations

import io
from dataclasses import replace

import segno
from flask import Blueprint, Response, jsonify, request
from typing_extensions import TypedDict

from companion.engine import IllegalAction
from companion.web.access.addresses import ip_of, link, name_in, reachable_at
from companion.web.access.codes import Role
from companion.web.access.visitors import Visitor, for_guests, keep_signed_in, phone_id, visitor
from companion.web.bodies import Body, posted_as
from companion.web.services import services

routes = Blueprint("access", __name__, url_prefix="/api")


class SeatWanted(Body):
    seat: str | None


class SeatFreed(Body):
    seat: str


class CodeReset(Body):
    role: Role


class Me(TypedDict):
    role: Role
    seat: str | None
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


@routes.post("/seat")
@for_guests
def take_seat() -> Me:
    seat = posted_as(SeatWanted).seat
    if seat is not None and seat not in services().players():
        raise IllegalAction("no_such_seat", "Nobody of that name is playing. Ask the host to add you.")
    phone = phone_id()
    services().seats.move(phone, seat)
    services().screens.refresh()
    return _me(phone)


@routes.post("/seat/free")
def free_seat() -> TakenSeats:
    services().seats.free(posted_as(SeatFreed).seat)
    services().screens.refresh()
    return {"seats": [seat for seat in services().players() if seat in services().seats.taken()]}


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


def _me(phone: str | None) -> Me:
    return {"role": visitor().role, "seat": services().seat_of(phone), "demo": services().demo}


def _address() -> str:
    """Where the tablet has reached us, the phones beside it will too."""
    asked = ip_of(name_in(request.headers["Host"]))
    return (
        reachable_at(services().addresses.bound)
        if asked is None or asked.is_loopback or asked.is_unspecified
        else str(asked)
    )
