"""The host's and the guests' codes, and the limit on guessing them."""

from __future__ import annotations

import hashlib
import hmac
import logging
import os
import secrets
import threading
import time
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

log = logging.getLogger(__name__)

# Nothing that is misread when typed from a printed card: no i, l, o, 0 or 1.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 24  # 118 bits
WRONG_CODES = 10
WRONG_CODES_SECONDS = 60
ADDRESSES_REMEMBERED = 1000


class Role(StrEnum):
    HOST = "host"
    GUEST = "guest"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def digest(code: str) -> bytes:
    """Equal for every way of typing a code, and of one length, so that comparing gives nothing away."""
    return hashlib.sha256("".join(filter(str.isalnum, code.lower())).encode()).digest()


class _Pair(BaseModel, frozen=True):
    host: str = Field(pattern=f"^[{ALPHABET}]{{{CODE_LENGTH}}}$")
    guest: str = Field(pattern=f"^[{ALPHABET}]{{{CODE_LENGTH}}}$")


class Codes:
    """Made at the first start, and valid until they are reset.

    They have a file of their own, so that the installer can print the host's link while the table runs.
    """

    def __init__(self, data: Path) -> None:
        self._path = data / "codes.json"
        self._lock = threading.Lock()
        self._pair = self._loaded() or self._saved(_Pair(host=new_code(), guest=new_code()))

    @property
    def host(self) -> str:
        return self._pair.host

    @property
    def guest(self) -> str:
        return self._pair.guest

    def of(self, role: Role) -> str:
        return self.host if role is Role.HOST else self.guest

    def role_of(self, code: str) -> Role | None:
        shown, pair = digest(code), self._pair
        is_host, is_guest = (hmac.compare_digest(shown, digest(real)) for real in (pair.host, pair.guest))
        return Role.HOST if is_host else Role.GUEST if is_guest else None

    def reset(self, role: Role) -> None:
        with self._lock:
            self._pair = self._saved(self._pair.model_copy(update={role.value: new_code()}))

    def _loaded(self) -> _Pair | None:
        try:
            return _Pair.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            log.warning("%s was damaged, so there are new codes, and the old links no longer work.", self._path)
            return None

    def _saved(self, pair: _Pair) -> _Pair:
        """Only its owner may read the file, and a power cut leaves the old one or the new."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_suffix(".new")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(pair.model_dump_json().encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
        return pair


class Guesses:
    """Counts each address's different wrong codes, so a phone that repeats an old one doesn't lock itself out."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong: dict[str, dict[bytes, float]] = {}

    def too_many(self, address: str) -> bool:
        with self._lock:
            return len(self._recent(address)) >= WRONG_CODES

    def note_wrong(self, address: str, code: str) -> None:
        with self._lock:
            self._wrong[address] = {digest(code): self._clock()} | self._recent(address)
            if len(self._wrong) > ADDRESSES_REMEMBERED:
                del self._wrong[next(iter(self._wrong))]

    def _recent(self, address: str) -> dict[bytes, float]:
        since = self._clock() - WRONG_CODES_SECONDS
        return {code: when for code, when in self._wrong.get(address, {}).items() if when > since}
