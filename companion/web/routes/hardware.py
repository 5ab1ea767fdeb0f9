"""The health of the parts, and the hardware's settings."""

from __future__ import annotations

from typing import Any

from flask import Blueprint

from companion.engine import IllegalAction
from companion.ports import Hardware
from companion.web.bodies import posted
from companion.web.services import services

routes = Blueprint("hardware", __name__, url_prefix="/api")


@routes.get("/health")
def health() -> dict[str, Any]:
    return {"parts": [part.to_json() for part in services().health.now()], "screens": len(services().streams)}


@routes.get("/hardware")
def status() -> dict[str, object]:
    return _hardware().status()


@routes.post("/hardware")
def command() -> dict[str, object]:
    return _hardware().command(posted())


def _hardware() -> Hardware:
    hardware = services().hardware
    if hardware is None:
        raise IllegalAction("demo_has_no_hardware", "The demo uses no lights, buttons or card reader.")
    return hardware
