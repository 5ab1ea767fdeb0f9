"""These routes serve the game that is being played."""

from __future__ import annotations

from dataclasses import replace

from flask import Blueprint, Response, request

from companion.engine import describe_modes
from companion.engine.setup import ModeJson, RulesText
from companion.table import Forbidden, State
from companion.table.game import quiz
from companion.table.game.log import LogLine
from companion.table.inputs.questions import Question, gap_questions
from companion.table.updates.line_choices import CorrectableLine, correctable_line
from companion.web.access.codes import Role
from companion.web.access.visitors import for_guests, read_cookie, visitor
from companion.web.bodies import posted
from companion.web.downloads import GAME_FILE, download
from companion.web.screens import ScreenState
from companion.web.server.gateway import streamed
from companion.web.server.streams import COMMENT_PING, NAMED_PING
from companion.web.services import services
from companion.web.site import site

routes = Blueprint("game", __name__, url_prefix="/api")


@routes.post("/game")
def start() -> ScreenState:
    return _shown(services().table.start(services().decks.resolve(posted())))


@routes.post("/actions")
@for_guests
def act() -> ScreenState:
    seat = None
    if visitor().role is Role.GUEST:
        seat = services().seat_of(read_cookie("phone"))
        if seat is None:
            raise Forbidden("no_seat", "Pick a seat before you play.")
    return _shown(services().people.act(posted(), seat))


@routes.get("/state")
@for_guests
def state() -> ScreenState:
    return services().screens.view(services().table.latest(), visitor().role)


@routes.get("/events")
@for_guests
def events() -> Response:
    return open_stream(services().table.state()["seq"])


def open_stream(seq: int) -> Response:
    return streamed(site().streams.open(visitor(), seq, NAMED_PING if "ping" in request.args else COMMENT_PING))


@routes.get("/modes")
@for_guests
def modes() -> dict[str, list[ModeJson]]:
    return {"modes": describe_modes()}


@routes.get("/rules")
@for_guests
def rules() -> RulesText:
    return services().table.history.rules()


@routes.get("/log")
@for_guests
def log() -> dict[str, list[LogLine]]:
    return {"log": services().table.history.log()}


@routes.get("/log/<int:step>")
def line(step: int) -> CorrectableLine:
    return correctable_line(services().table.current.playable(), step)


@routes.get("/gaps")
@for_guests
def gaps() -> dict[str, list[Question]]:
    live = services().table.current.live
    return {"gaps": gap_questions(live) if live else []}


@routes.get("/game.jsonl")
@for_guests
def export() -> Response:
    quiz.refuse_while_hidden(services().table.current.live)
    return download(services().table.history.export().encode(), "game.jsonl", GAME_FILE)


@routes.get("/pictures/<picture>.jpg")
@for_guests
def card_picture(picture: str) -> Response:
    return Response(services().table.history.picture(picture), mimetype="image/jpeg")


def _shown(table_state: State) -> ScreenState:
    """Shows the state that a request led to, even if another input has come since."""
    return services().screens.view(replace(services().table.latest(), state=table_state), visitor().role)
