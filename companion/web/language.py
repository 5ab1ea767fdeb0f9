"""Which language a request is answered in."""

from __future__ import annotations

from flask import request

from companion.languages import NAMES, Language, language


def asked_language() -> Language:
    """The one in the address, or chosen on this screen, or else the browser's."""
    browsers = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    wanted = (request.args.get("language"), request.cookies.get("language"), *browsers)
    return language(next((code for code in wanted if code in NAMES), "en"))
