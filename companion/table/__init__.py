"""The live game: inputs in order, early cards, questions, the journal and the history."""

from companion.table.commands import Button
from companion.table.errors import FolderInUse, Forbidden, Misfit, NotFound, StorageError
from companion.table.feeds import Feed, Update
from companion.table.storage.history import History
from companion.table.storage.store import Store
from companion.table.table import Table

__all__ = [
    "Button",
    "Feed",
    "FolderInUse",
    "Forbidden",
    "History",
    "Misfit",
    "NotFound",
    "StorageError",
    "Store",
    "Table",
    "Update",
]
