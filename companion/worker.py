"""This module starts threads for work that no input should have to wait for, and keeps them from stalling."""

from __future__ import annotations

import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def logging_faults(what: object, *expected: type[Exception]) -> Iterator[None]:
    """Logs any error but the `expected` ones, since a broken listener or part must not stop the game."""
    try:
        yield
    except expected:
        raise
    except Exception:
        logger.exception("%s failed, and the game goes on without it", what)


def start_thread(name: str, run: Callable[[], object]) -> threading.Thread:
    """Starts a thread that never keeps the program from ending. Every thread is started here."""
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


def shorten_pauses() -> None:
    """Exempts all that has been loaded from garbage collection. Call it once a program has started.

    A collection stops every thread, and going through the modules takes a Pi long enough to miss a card.
    """
    gc.freeze()


class Worker:
    """Runs a job on its own thread, `delay` seconds after being woken, and `every` so many seconds if given."""

    def __init__(self, name: str, job: Callable[[], None], *, every: float | None = None, delay: float = 0) -> None:
        self._name, self._job, self._every, self._delay = name, job, every, delay
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._thread = start_thread(name, self._run)

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self._woken.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._woken.wait(self._every)
            if not self._stopped.wait(self._delay):
                self._woken.clear()
                with logging_faults(self._name):
                    self._job()
