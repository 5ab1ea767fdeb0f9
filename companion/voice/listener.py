"""The table's running microphone: keeps it open on its own thread, and reports each call."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator

import numpy as np

from companion.engine.messages import Message
from companion.ports import OFF, PHONE, TABLET, Health, Hearing, Word
from companion.voice import microphones
from companion.voice.microphones import Arriving, MicrophoneError
from companion.voice.spectrum import Sound
from companion.voice.spotter import Spotter
from companion.worker import logging_faults

REOPEN_AFTER_SECONDS = 1.0
SHOWN_SECONDS = 2.0
QUIETEST_DECIBELS = -60
NOT_LISTENING = Message("microphone_off", "Listening is switched off.")
LISTENING = Message("microphone_on", "Listening for calls.")


class TableMicrophone:
    def __init__(self, source: str, on_call: Callable[[Word], None]) -> None:
        self.source, self._on_call = source, on_call
        self._posted = Arriving()
        self._health = Health("microphone", True, NOT_LISTENING if source == OFF else LISTENING)
        self._level, self._call = 0.0, ""
        self._heard_at = self._deaf_until = -math.inf
        self._game_begun = self._closed = False
        self._reopen = threading.Event()
        self._thread = threading.Thread(target=self._run, name="microphone", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed = True
        self._reopen.set()
        self._thread.join(REOPEN_AFTER_SECONDS)

    def health(self) -> Health:
        return self._health

    def hearing(self) -> Hearing:
        return Hearing(self._level, self._call if time.monotonic() - self._heard_at < SHOWN_SECONDS else None)

    def connected(self) -> list[str]:
        return microphones.connected()

    def choose(self, source: str) -> None:
        self.source = source
        self._health = Health("microphone", True, NOT_LISTENING if source == OFF else LISTENING)
        self._reopen.set()
        self._posted.put(np.zeros(0, np.float32), 16_000)  # ends a wait for a browser's sound

    def take_sound(self, samples: bytes, rate: int) -> None:
        self._posted.put(np.frombuffer(samples, "<i2").astype(np.float32) / 2**15, rate)

    def ignore(self, seconds: float) -> None:
        self._deaf_until = max(self._deaf_until, time.monotonic() + seconds)

    def begin_game(self) -> None:
        self._game_begun = True
        if microphones.is_file(self.source):
            self._reopen.set()

    def _run(self) -> None:
        while True:
            self._reopen.clear()
            if self._closed:
                return
            source, self._level = self.source, 0
            live = source != OFF and not microphones.is_file(source)
            with logging_faults("The microphone"):
                try:
                    if live or (source != OFF and self._game_begun):
                        self._listen(self._open(source))
                except MicrophoneError as error:
                    if not self._reopen.is_set():
                        self._health = Health("microphone", False, error.message)
            self._reopen.wait((0 if _is_posted(source) else REOPEN_AFTER_SECONDS) if live else None)

    def _open(self, source: str) -> Iterator[Sound]:
        return self._posted.pieces() if _is_posted(source) else microphones.open_microphone(source, paced=True)

    def _listen(self, pieces: Iterator[Sound]) -> None:
        spotter = Spotter()
        for sound in pieces:
            if self._reopen.is_set():
                return
            if len(sound):
                self._health = Health("microphone", True, LISTENING)
                decibels = 10 * math.log10(float(np.mean(sound**2)) + 1e-12)
                self._level = max(1 - decibels / QUIETEST_DECIBELS, 0.85 * self._level)
            for spotted in spotter.hear(sound):
                if time.monotonic() >= self._deaf_until:
                    self._call, self._heard_at = spotted.call, time.monotonic()
                    self._on_call(spotted.call)


def _is_posted(source: str) -> bool:
    return source == PHONE or source.startswith(TABLET)
