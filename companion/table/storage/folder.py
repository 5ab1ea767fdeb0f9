"""Opening a data folder, whatever state it was left in."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from companion.table.storage.database import Damaged, Database
from companion.table.storage.journal import Journal
from companion.table.storage.store import Store


def open_folder(folder: Path, now: Callable[[], float]) -> tuple[Database, Journal, Store]:
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(Database(folder)))
        try:
            opened = database, Journal(database, now), Store(database)
        except Damaged:
            # Sound pages can hold unsound text, which SQLite's own check doesn't read.
            database.start_afresh()
            opened = database, Journal(database, now), Store(database)
        on_failure.pop_all()
        return opened
