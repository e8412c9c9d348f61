"""Letting a phone in: a short code that the OLED shows, traded once for a lasting secret."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from boardside.firmware.storage.json_file import read_kept, write_kept

FORMAT = 1
FILE = "phones.json"
DIGITS = 6
CODE_LIVES_S = 120.0
GUESSES = 5
"""Wrong guesses at one code, from anybody, after which it is withdrawn."""
GUESS_EVERY_S = 1.0
MOST_PHONES = 32


class Refused(Enum):
    TOO_SOON = auto()
    NO_CODE = auto()
    WRONG = auto()


@dataclass
class _Offer:
    code: str
    until: float
    guesses: int = GUESSES


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Pairing:
    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._path, self._clock, self._saving = folder / FILE, clock, threading.Lock()
        kept = read_kept(self._path, FORMAT).get("phones")
        self._phones = [item for item in kept if isinstance(item, str)] if isinstance(kept, list) else []
        self._offer: _Offer | None = None
        self._guessed_at = float("-inf")

    @property
    def phones(self) -> int:
        return len(self._phones)

    @property
    def code(self) -> str | None:
        offer = self._offer
        return offer.code if offer and offer.guesses and self._clock() < offer.until else None

    def offer(self) -> None:
        self._offer = _Offer(f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", self._clock() + CODE_LIVES_S)

    def withdraw(self) -> None:
        self._offer = None

    def guess(self, typed: str) -> str | Refused:
        """The phone's secret, if it has typed the code. Spaces and dashes do not count."""
        offer, code, now = self._offer, self.code, self._clock()
        if offer is None or code is None:
            return Refused.NO_CODE
        if now - self._guessed_at < GUESS_EVERY_S:
            return Refused.TOO_SOON
        self._guessed_at = now
        if not secrets.compare_digest(_digest("".join(typed.replace("-", "").split())), _digest(code)):
            offer.guesses -= 1
            return Refused.WRONG
        self.withdraw()
        secret = secrets.token_urlsafe(32)
        self._phones = [*self._phones, _digest(secret)][-MOST_PHONES:]
        return secret

    def knows(self, secret: str) -> bool:
        return _digest(secret) in self._phones

    def forget_all(self) -> None:
        self._phones = []

    def save(self) -> bool:
        """May wait for the disk. Only digests are stored."""
        with self._saving:
            return write_kept(self._path, FORMAT, {"phones": self._phones})
