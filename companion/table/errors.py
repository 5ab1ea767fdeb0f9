"""What the table refuses, beyond what the rules do. Each message is a sentence for a person."""

from __future__ import annotations

from companion.engine import IllegalAction
from companion.engine.errors import Problem
from companion.engine.messages import Labelled, MessageJson


class MisfitJson(Labelled):
    step: int
    why: str
    why_message: MessageJson
    held: bool


class Misfit(IllegalAction):
    """A correction that later actions no longer fit, and that nobody has confirmed."""

    def __init__(self, misfits: list[MisfitJson]) -> None:
        super().__init__(
            "misfit",
            "After that correction, {first} no longer fits. Confirm it to go on.",
            first=misfits[0]["label"],
        )
        self.misfits = misfits


class Forbidden(Problem):
    """A guest's action that isn't their seat's to make."""


class NotFound(Problem):
    """No such game or picture."""


class StorageError(Problem):
    """The data folder can't be read or written. Nothing was changed."""


class FolderInUse(StorageError):
    """Another table has the data folder."""
