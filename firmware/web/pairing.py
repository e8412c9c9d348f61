"""Pairing a phone: a short code that the OLED shows is exchanged once for a lasting secret."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from boardside.firmware.storage.json_file import read_json_file, write_json_file

FORMAT = 1
FILE = "phones.json"
DIGITS = 6
CODE_LIVES_S = 120.0
GUESSES = 5
"""Wrong guesses at one code, from anybody, after which it is withdrawn."""
GUESS_EVERY_S = 1.0
MOST_PHONES = 32


class Refused(Enum):
    """Why a guess at the code was refused."""

    TOO_SOON = auto()
    NO_CODE = auto()
    WRONG = auto()


@dataclass
class _Offer:
    """A pairing code, when it expires, and how many guesses are left."""

    code: str
    until: float
    guesses: int = GUESSES


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Pairing:
    """The paired phones, and the code that is on offer."""

    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._path, self._clock, self._save_lock = folder / FILE, clock, threading.Lock()
        stored = read_json_file(self._path, FORMAT).get("phones")
        self._digests = [item for item in stored if isinstance(item, str)] if isinstance(stored, list) else []
        self._offer: _Offer | None = None
        self._guessed_at = float("-inf")

    @property
    def phone_count(self) -> int:
        return len(self._digests)

    @property
    def code(self) -> str | None:
        """The code on offer, unless it has expired or run out of guesses."""
        offer = self._offer
        return offer.code if offer and offer.guesses and self._clock() < offer.until else None

    def offer(self) -> None:
        """Make a new code, in place of any other."""
        self._offer = _Offer(f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", self._clock() + CODE_LIVES_S)

    def withdraw(self) -> None:
        self._offer = None

    def guess(self, typed: str) -> str | Refused:
        """Check a typed code, ignoring spaces and dashes.

        If it is right, return a new secret for the phone.
        """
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
        self._digests = [*self._digests, _digest(secret)][-MOST_PHONES:]
        return secret

    def knows(self, secret: str) -> bool:
        """Whether this is the secret of a paired phone."""
        return _digest(secret) in self._digests

    def forget_all(self) -> None:
        self._digests = []

    def save(self) -> bool:
        """Write the secrets' digests to the disk, and say whether that worked. It may block."""
        with self._save_lock:
            return write_json_file(self._path, FORMAT, {"phones": self._digests})
