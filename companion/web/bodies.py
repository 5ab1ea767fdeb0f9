"""Reads a request's body, or refuses it in a sentence."""

from __future__ import annotations

import codecs
import math
from typing import Any, TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from werkzeug.exceptions import BadRequest

LARGEST_BODY = 64 * 1024
DEEPEST_NESTING = 8


class Body(BaseModel, extra="forbid", strict=True):
    """The shape of a body that the server reads itself, where the table doesn't."""


Shape = TypeVar("Shape", bound=Body)


def posted() -> dict[str, Any]:
    """The body as a JSON object, whatever its Content-Type: other sites are kept out by their Origin."""
    try:
        value = from_json(_bytes(), allow_inf_nan=False)
    except ValueError as error:
        raise BadRequest(f"The body isn't JSON: {error}.") from error
    if not isinstance(value, dict):
        raise BadRequest("The body must be a JSON object, in { and }.")
    _check(value, DEEPEST_NESTING)
    return value


def posted_as(shape: type[Shape]) -> Shape:
    posted()
    try:
        return shape.model_validate_json(_bytes())
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0])[:40]
        raise BadRequest(f"{field}: {fault['msg'].removeprefix('Value error, ')}.") from error


def _bytes() -> bytes:
    return request.get_data().removeprefix(codecs.BOM_UTF8)


def _check(value: object, depth_left: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise BadRequest("A number in the body is too large.")
    if isinstance(value, dict | list):
        if depth_left == 0:
            raise BadRequest(f"The body may be nested {DEEPEST_NESTING} deep at most.")
        for inner in value.values() if isinstance(value, dict) else value:
            _check(inner, depth_left - 1)
