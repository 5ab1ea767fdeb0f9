"""Turns each kind of refusal into its status and a sentence."""

from __future__ import annotations

import logging
from functools import partial

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, TooManyRequests

from companion.decks import BadDeck
from companion.engine import IllegalAction, Malformed
from companion.table import Forbidden, Misfit, NotFound, StorageError
from companion.web.access.sign_in import sign_in_page
from companion.web.access.visitors import Stranger
from companion.web.bodies import LARGEST_BODY

log = logging.getLogger(__name__)

STATUSES: dict[type[Exception], int] = {
    Malformed: 400,
    BadDeck: 400,
    Forbidden: 403,
    NotFound: 404,
    IllegalAction: 409,
    StorageError: 503,
}
# In place of Werkzeug's own wording, which is meant for a page.
SENTENCES = {
    404: "There is nothing at that address.",
    405: "That address doesn't take this method.",
    413: f"A request may hold {LARGEST_BODY // 1024} KiB at most.",
    500: "The table hit a fault of its own. Its terminal has the details.",
}
NEEDS_A_CODE = (Stranger, TooManyRequests)


def answer_refusals(app: Flask) -> None:
    for kind, status in STATUSES.items():
        app.register_error_handler(kind, partial(_refusal, status))
    app.register_error_handler(HTTPException, _http_refusal)
    app.register_error_handler(OSError, _disk_refusal)


def _refusal(status: int, error: Exception) -> tuple[Response, int]:
    details = {"misfits": error.misfits} if isinstance(error, Misfit) else {}
    return jsonify(error=str(error), **details), status


def _disk_refusal(error: OSError) -> tuple[Response, int]:
    log.warning("%s %s failed: %s", request.method, request.url_rule, error)
    return jsonify(error=f"The disk refused that: {error.strerror}." if error.strerror else str(error)), 503


def _http_refusal(error: HTTPException) -> Response:
    status = error.code or 500
    sentence = str(error.description)
    if error.description == type(error).description:
        sentence = SENTENCES.get(status, sentence)
    wants_page = request.path == "/" and "text/html" in request.headers.get("Accept", "")
    response = sign_in_page(sentence) if wants_page and isinstance(error, NEEDS_A_CODE) else jsonify(error=sentence)
    response.status_code = status
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response
