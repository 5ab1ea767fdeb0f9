"""Small settings that outlive a restart, each in a JSON file of the data folder."""

from __future__ import annotations

import logging
import os
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

log = logging.getLogger(__name__)
Model = TypeVar("Model", bound=BaseModel)


def load(path: Path, model: type[Model]) -> Model | None:
    """None where there is no file, or a damaged one, which is set aside."""
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        aside = path.replace(path.with_suffix(".damaged"))
        log.warning("%s was damaged, so it starts afresh. The old file is %s.", path.name, aside)
        return None


def save(path: Path, value: BaseModel) -> None:
    """A power cut leaves the old file or the new one. Only its owner may read it, since some hold codes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(value.model_dump_json().encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
