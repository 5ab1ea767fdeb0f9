"""Codes, and the links that carry them."""

from __future__ import annotations

import io
from dataclasses import replace

import segno
from flask import Blueprint, Response, jsonify, request
from typing_extensions import TypedDict

from companion.web.access.addresses import ip_of, link, name_in, reachable_at
from companion.web.access.codes import Role
from companion.web.access.visitors import for_guests, keep_signed_in, visitor
from companion.web.bodies import Body, posted_as
from companion.web.site import site

routes = Blueprint("access", __name__, url_prefix="/api")


class CodeShown(Body):
    code: str


class CodeReset(Body):
    role: Role


class AccessLink(TypedDict):
    code: str
    link: str


@routes.post("/television")
def pair_television() -> dict[str, object]:
    site().televisions.confirm(posted_as(CodeShown).code)
    return {}


@routes.get("/invitation.svg")
@for_guests
def invitation() -> Response:
    return qr_code(Role.GUEST)


@routes.get("/access")
def links() -> dict[str, AccessLink]:
    codes = {role: site().codes.of(role) for role in Role}
    address, port = _address(), site().addresses.port
    return {role: {"code": code, "link": link(address, port, role, code)} for role, code in codes.items()}


@routes.get("/access/<any(host, guest, camera):role>.svg")
def qr_code(role: str) -> Response:
    svg = io.BytesIO()
    segno.make(links()[role]["link"], micro=False).save(svg, kind="svg", light="white", omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")


@routes.post("/access/reset")
def reset_code() -> Response:
    site().reset_code(posted_as(CodeReset).role)
    response = jsonify(links())
    keep_signed_in(response, replace(visitor(), code=site().codes.host))
    return response


def _address() -> str:
    """Where the tablet has reached us, the phones beside it will too."""
    asked = ip_of(name_in(request.headers["Host"]))
    return (
        reachable_at(site().addresses.bound)
        if asked is None or asked.is_loopback or asked.is_unspecified
        else str(asked)
    )
