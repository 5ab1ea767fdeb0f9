"""The Flask app: every route, behind one check of who is asking."""

from __future__ import annotations

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import RequestHeaderFieldsTooLarge

from companion.web.bodies import check_size
from companion.web.refusals import answer_refusals
from companion.web.routes import access, camera, check, decks, game, hardware, history, microphone, page, phone
from companion.web.services import Services, services

LARGEST_HEADERS = 16 * 1024
POLICY = (
    f"default-src 'none'; script-src 'self' '{page.import_map_hash()}'; style-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def create_app(own: Services) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["services"] = own
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.merge_slashes = False
    app.before_request(_admit)
    app.after_request(_protect)
    answer_refusals(app)
    for module in (page, game, access, history, camera, phone, microphone, check, decks, hardware):
        app.register_blueprint(module.routes)
    return app


def _admit() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    services().authenticator.admit(view)
    if sum(len(name) + len(value) for name, value in request.headers) > LARGEST_HEADERS:
        raise RequestHeaderFieldsTooLarge
    check_size(view)


def _protect(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
