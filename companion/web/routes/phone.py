"""What a phone that is the camera sends."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from flask import Blueprint, request
from pydantic import Field
from typing_extensions import TypedDict

from companion.engine import IllegalAction, Malformed
from companion.engine.messages import MessageJson
from companion.ports import PHONE, Point, Preview
from companion.web.access.visitors import for_camera
from companion.web.bodies import Body, body_limit, posted_as
from companion.web.routes.camera import DEMO_CAMERA
from companion.web.services import services

routes = Blueprint("phone", __name__, url_prefix="/api/camera")

LARGEST_FRAME = 512 * 1024
PHONE_NAME = r"^[A-Za-z0-9-]{1,64}$"


class PhoneNotice(Body):
    phone: Annotated[str, Field(pattern=PHONE_NAME)]
    do: Literal["start", "pause", "stop"]


class Takeover(Body):
    allow: bool


class FrameAnswer(TypedDict):
    waiting: bool
    listen: bool
    card: str | None
    outline: tuple[Point, ...]
    advice: list[MessageJson]


@routes.post("/phone")
@for_camera
def notice() -> dict[str, object]:
    told = posted_as(PhoneNotice)
    if services().demo:
        raise IllegalAction(DEMO_CAMERA)
    if told.do == "start":
        services().phone_camera.start(told.phone)
    else:
        services().phone_camera.leave(told.phone, for_good=told.do == "stop")
    return {}


@routes.post("/frame")
@for_camera
@body_limit(LARGEST_FRAME)
def frame() -> FrameAnswer:
    phone, taken = request.args.get("phone", ""), request.args.get("at", "")
    if not (re.fullmatch(PHONE_NAME, phone) and re.fullmatch(r"[0-9]{1,15}", taken)):
        raise Malformed("frame_unnamed", "A frame needs ?phone=NAME&at=MILLISECONDS.")
    is_camera = services().phone_camera.take(phone, request.get_data(), int(taken))
    seen = (is_camera and services().phone_camera.preview()) or Preview(b"")
    advice = [each.to_json() for each in seen.advice]
    listen = is_camera and services().microphone.source == PHONE
    return {"waiting": not is_camera, "listen": listen, "card": seen.card, "outline": seen.outline, "advice": advice}


@routes.post("/takeover")
def takeover() -> dict[str, object]:
    services().phone_camera.answer(allow=posted_as(Takeover).allow)
    return {}
