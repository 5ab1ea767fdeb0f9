"""The scoreboard's own files."""

from __future__ import annotations

import gzip
from pathlib import Path

import fontpkg
from flask import Blueprint, Response, redirect, request, send_from_directory
from werkzeug.wrappers import Response as AnyResponse

from companion.web.access.visitors import for_guests, set_cookie, visitor

routes = Blueprint("page", __name__)

STATIC = Path(__file__).parent.parent / "static"
# These are gzipped. They are named here because Windows's registry may call a script plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".webmanifest": "application/manifest+json",
}


@routes.get("/")
@for_guests
def scoreboard() -> AnyResponse:
    code = visitor().code
    if code is None or "code" not in request.args:
        return _file(STATIC, "index.html")
    # Takes the code out of the address bar, where the whole table could read it.
    response = redirect("/", 303)
    set_cookie(response, "code", code)
    return response


@routes.get("/static/<path:path>")
@for_guests
def static(path: str) -> Response:
    return _file(STATIC, path)


@routes.get("/fonts/josefin-sans.ttf")
@for_guests
def font() -> Response:
    path = fontpkg.path("Josefin Sans")
    return _file(path.parent, path.name)


def _file(folder: Path, path: str) -> Response:
    mimetype = TYPES.get(Path(path).suffix)
    response = send_from_directory(folder, path, mimetype=mimetype)
    response.vary.add("Accept-Encoding")
    if mimetype and response.status_code == 200 and request.accept_encodings.quality("gzip"):
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=5))
        response.content_encoding = "gzip"
    return response
