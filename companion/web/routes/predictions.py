"""These routes let a guest predict the next card."""

from __future__ import annotations

from flask import Blueprint

from companion.engine import IllegalAction
from companion.predictions.predictions import OwnPrediction
from companion.table import Forbidden
from companion.web.access.visitors import for_guests, read_cookie, visitor
from companion.web.bodies import Body, posted_as
from companion.web.screens import ScreenState
from companion.web.services import services

routes = Blueprint("predictions", __name__, url_prefix="/api")


class Prediction(Body):
    call: str
    on: str | None = None


@routes.post("/predict")
@for_guests
def predict() -> ScreenState:
    wish, phone = posted_as(Prediction), read_cookie("phone") or ""
    person, state = services().people.tonight.person_of(phone), services().table.state()
    if person is None:
        raise Forbidden("join_to_predict", "Join with your name before you predict.")
    if state["mode"] is not None and state["turn"] and state["turn"] == services().seat_of(phone):
        raise IllegalAction("up_cannot_predict", "It is your turn, so make your call instead.")
    services().predictions.predict(person.id, wish.call, wish.on)
    return services().screens.view(services().table.latest(), visitor().role)


@routes.get("/predict")
@for_guests
def own() -> OwnPrediction:
    person = services().people.tonight.person_of(read_cookie("phone") or "")
    return services().predictions.of(person.id if person else "")
