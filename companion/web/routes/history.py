"""Past games."""

from __future__ import annotations

import re

from flask import Blueprint, Response, request

from companion.engine import Malformed
from companion.table.storage.history import Overview, PastGame, Standing
from companion.web.access.visitors import for_guests
from companion.web.downloads import GAME_FILE, csv_download, download
from companion.web.services import services

routes = Blueprint("history", __name__, url_prefix="/api")

# Well inside SQLite's integers.
GAME = "<int(max=999999999999):game>"
GAME_NUMBER = re.compile("[0-9]{1,12}")


@routes.get("/history")
def overview() -> Overview:
    before = request.args.get("before")
    if before is not None and not GAME_NUMBER.fullmatch(before):
        raise Malformed("not_a_game_number", "Enter a game's number for before.")
    return services().table.history.overview(None if before is None else int(before))


@routes.get("/tonight")
@for_guests
def tonight() -> dict[str, list[Standing]]:
    return {"night": services().table.history.tonight()}


@routes.get("/history.csv")
def results() -> Response:
    return csv_download(services().table.history.csv(), "history.csv")


@routes.get(f"/history/{GAME}")
def one_game(game: int) -> PastGame:
    return services().table.history.game(game)


@routes.get(f"/history/{GAME}.jsonl")
def export(game: int) -> Response:
    return download(services().table.history.export(game).encode(), f"game-{game}.jsonl", GAME_FILE)


@routes.delete(f"/history/{GAME}")
def delete(game: int) -> dict[str, None]:
    services().table.delete_game(game)
    return {}
