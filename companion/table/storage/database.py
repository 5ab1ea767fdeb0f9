"""The SQLite file: one owner, synced commits, and failures as sentences."""

from __future__ import annotations

import itertools
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.engine import Refusal
from companion.ports import Health
from companion.table.errors import FolderInUse, StorageError
from companion.table.storage.schema import MIGRATIONS

FILE = "table.sqlite3"
LOCK = "table.lock"


class Damaged(StorageError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The stored games are damaged ({cause}). Restart the table to set them aside and play on.")


class Database:
    def __init__(self, folder: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self._path = folder.absolute() / FILE
        self._migrations = migrations
        self._writing, self._reading = threading.Lock(), threading.Lock()
        self._connections = ExitStack()
        self._trouble: str | None = None
        self._set_aside: Path | None = None
        self._lock = _claim(folder)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                self._open()
            except Damaged:
                self.start_afresh()
            on_failure.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when this ends, or none of it is."""
        with self._writing:
            try:
                with self._in_use(), self._writer:
                    self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
            except StorageError as error:
                self._trouble = str(error)
                raise
            self._trouble = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view on a connection of its own, so that a long read delays no verdict."""
        with self._reading, self._in_use(), self._reader:
            self._reader.execute("BEGIN")
            yield self._reader

    @contextmanager
    def glancing(self) -> Iterator[sqlite3.Connection]:
        """For a look-up on the way to a verdict, which must not queue behind a long read."""
        with self._writing, self._in_use():
            yield self._writer

    def health(self) -> Health:
        if self._trouble:
            return Health("storage", False, self._trouble)
        if self._set_aside:
            moved = f"The stored games were damaged, and were moved to {self._set_aside.name} in the data folder."
            return Health("storage", False, f"{moved} New games are being saved.")
        return Health("storage", True, "Every action is saved.")

    def probe(self) -> None:
        """After a failed write, finds out whether the disk is back."""
        if self._trouble:
            with suppress(StorageError), self.transaction() as sql:
                sql.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def start_afresh(self) -> None:
        """Moves a damaged file, with its write-ahead log, to a folder of its own."""
        self._connections.close()
        folders = (self._path.with_name(f"damaged-{number}") for number in itertools.count(1))
        self._set_aside = next(folder for folder in folders if not folder.exists())
        try:
            self._set_aside.mkdir()
            # The file itself goes last: a power cut must never leave its log beside a new one.
            for file in sorted(self._path.parent.glob(f"{FILE}*"), reverse=True):
                file.rename(self._set_aside / file.name)
        except OSError as error:
            raise StorageError(f"The stored games are damaged, and can't be set aside: {error}.") from error
        self._open()

    def close(self) -> None:
        with self._writing, self._reading:
            self._connections.close()
            self._lock.release()

    def _in_use(self) -> AbstractContextManager[None]:
        if not self._lock.is_locked:
            raise StorageError("The table has stopped, so nothing can be saved or read.")
        return _explained()

    def _open(self) -> None:
        with _explained():
            self._inspect()
            self._writer = self._connect()
            version = self._writer.execute("PRAGMA user_version").fetchone()[0]
            if version > len(self._migrations):
                raise StorageError(
                    f"{self._path} was written by a newer release (format {version}; this one reads up to "
                    f"{len(self._migrations)}). Upgrade, or choose another data folder. It has not been changed."
                )
            # macOS needs fullfsync for a sync to reach the disk.
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                self._writer.execute(f"PRAGMA {pragma}")
            for number, script in enumerate(self._migrations[version:], version + 1):
                self._writer.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
            self._reader = self._connect()

    def _inspect(self) -> None:
        # Read-only, because closing any other connection writes its log into the damaged file.
        # A file that is missing, or was cut off while being made, can't be opened so: the writer sees to those.
        uri = f"{self._path.as_uri()}?mode=ro"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(uri, uri=True)) as sql:
            verdict = sql.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise Damaged(verdict)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return self._connections.enter_context(closing(connection))


@contextmanager
def decoding() -> Iterator[None]:
    """For turning stored text back into values. Keep all else out of it: a fault here sets the file aside."""
    try:
        yield
    except Refusal:
        raise
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise Damaged("some text can't be read") from error


def _claim(folder: Path) -> FileLock:
    lock = FileLock(folder / LOCK, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise FolderInUse(f"Another table is already using {folder}. Stop it, or choose another folder.") from None
    except OSError as error:
        raise StorageError(f"The data folder {folder} can't be written to: {error.strerror}.") from error
    return lock


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # a fault of ours, which waiting for the disk would never mend
    except sqlite3.DatabaseError as error:
        # Text that isn't UTF-8 is reported with no code. The low byte of a code is its kind.
        kind = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(error) from error
        if kind == sqlite3.SQLITE_FULL:
            raise StorageError("The disk is full, so nothing can be saved. Free some space, and try again.") from error
        raise StorageError(f"Nothing can be saved: the disk may be full, read-only or failing ({error}).") from error
