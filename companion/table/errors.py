"""What the table refuses, beyond what the rules do. Each message is a sentence for a person."""

from __future__ import annotations

from typing import Any

from companion.engine import IllegalAction
from companion.engine.errors import Problem


class Misfit(IllegalAction):
    """A correction that later actions no longer fit, and that nobody has confirmed."""

    def __init__(self, misfits: list[dict[str, Any]]) -> None:
        labels = ", ".join(misfit["label"] for misfit in misfits[:3]) + ("…" if len(misfits) > 3 else ".")
        super().__init__(f"After that correction these no longer fit: {labels} Confirm it to go on.")
        self.misfits = misfits


class Forbidden(Problem):
    """A guest's action that isn't their seat's to make."""


class NotFound(Problem):
    """No such game or picture."""


class StorageError(Problem):
    """The data folder can't be read or written. Nothing was changed."""


class FolderInUse(StorageError):
    """Another table has the data folder."""
