"""What the family sets on the page. It lies beside the games: the service cannot write the settings file.

Each value is stored with the file's value that it replaced, and lapses when the file is changed: the later
edit counts, wherever it was made.
"""

import threading
import unicodedata
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardside.engine.errors import BadInput, quoted
from boardside.firmware.config.settings import CHECKS, Settings
from boardside.firmware.games import checked_seats
from boardside.firmware.language import N_, Complaint, _
from boardside.firmware.storage.json_file import read_kept, read_or_set_aside, write_kept
from boardside.hardware.display import DRIVERS

FORMAT = 2
FILE, LAST_GOOD = "preferences.json", "preferences.good.json"
RESTORED, LOST = (
    N_("Settings damaged. Using the last good ones"),
    N_("Settings damaged. Check the names and rules"),
)
CHANGEABLE = ("language", "oled_driver", "oled_rotation", "mains_hz")
BY_BUTTON = ("page",)
"""Kept in the same way, but never set from the page."""
CHOICES = ("house_rules", "computers")
"""The same, for what is chosen in the menu or on the page before a game."""
LONGEST_NAME = 20
JOINERS = "\u200c\u200d"
"""Invisible, but some scripts and emoji need them."""
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
"""Unicode counts these as letters and symbols, but they are blank."""


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise BadInput(f"a name is text, not {quoted(name)}")
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        told = _("A name has at most {count} characters.").format(count=LONGEST_NAME)
        raise Complaint(told, f"a name has at most {LONGEST_NAME} characters")
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in JOINERS for c in name):
        raise Complaint(_("A name cannot hold control characters."), "a name cannot hold control characters")
    if name and not any(unicodedata.category(c)[0] in "LNPS" and c not in FILLERS for c in name):
        raise Complaint(
            _("A name needs a letter, or something else that shows."), "a name cannot be invisible"
        )
    return name


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _stored(value: object) -> object:
    """House rules and the computer's seats are lists of text, as their flags have them."""
    if isinstance(value, frozenset | tuple):
        return sorted(each if isinstance(each, str) else ":".join(each) for each in value)
    return value


_CHECKS: dict[str, Callable[[object], object]] = CHECKS | {
    "house_rules": lambda value: frozenset(each for each in _listed(value) if isinstance(each, str)),
    "computers": lambda value: tuple(checked_seats(_listed(value)).items()),
}


class Preferences:
    def __init__(self, folder: Path, settings: Settings, flagged: Collection[str] = ()) -> None:
        """`flagged` are the settings that a flag has given, which outranks all."""
        self._path, self._base, self.settings = folder / FILE, settings, settings
        self.may_open = settings.page == "local" and "page" not in flagged
        """Whether the button may open the page to the home network."""
        self._lock = threading.Lock()
        self.on_change: list[Callable[[str], None]] = []
        self.complaint = ""
        """For the screen, if the file was damaged."""
        kept = self._read()
        self.sound = kept.get("sound") is not False
        self.names: dict[str, str] = {}
        for player, name in _table(kept.get("names")).items():
            with suppress(BadInput):
                self.names[player] = checked_name(name)
        self._changed = _table(kept.get("settings"))
        for key in {*CHANGEABLE, *BY_BUTTON, *CHOICES} - set(flagged):
            entry = _table(self._changed.get(key))
            if entry.get("over") == _stored(getattr(settings, key)):
                with suppress(BadInput):
                    self._apply(key, entry.get("value"))
            else:
                self._changed.pop(key, None)

    def _read(self) -> dict[str, Any]:
        """A second copy is kept, which takes the place of a file that is damaged."""
        copy = self._path.with_name(LAST_GOOD)
        kept = read_or_set_aside(self._path, FORMAT)
        if kept is None:
            kept = read_kept(copy, FORMAT)
            self.complaint = RESTORED if kept else LOST
            if kept:
                write_kept(self._path, FORMAT, kept)
        elif kept and kept != read_kept(copy, FORMAT):
            write_kept(copy, FORMAT, kept)
        return kept

    def _apply(self, key: str, value: object) -> None:
        change: dict[str, Any] = {key: _CHECKS[key](value)}
        self.settings = replace(self.settings, **change)

    def set(self, key: object, value: object) -> None:
        if not isinstance(key, str) or key not in CHANGEABLE:
            raise BadInput(f"the page cannot set {quoted(key)}; choose from {', '.join(CHANGEABLE)}")
        if key == "oled_driver" and self._base.oled_driver not in DRIVERS:
            raise BadInput("there is no OLED to set")
        try:
            self._apply(key, value)
        except BadInput as error:
            raise BadInput(f"{key} cannot be {quoted(value)}: {error}") from None
        self._note(key)
        for listener in self.on_change:
            listener(key)

    def open_page(self, opening: bool) -> None:
        self._apply("page", "home" if opening else "local")
        self._note("page")
        self.save()

    def _note(self, key: str) -> None:
        entry = {"value": _stored(getattr(self.settings, key)), "over": _stored(getattr(self._base, key))}
        self._changed = self._changed | {key: entry}

    def rename(self, player: str, name: object) -> None:
        self.names = self.names | {player: checked_name(name)}

    def keep_sound(self, sound: bool) -> None:
        if sound != self.sound:
            self.sound = sound
            self.save()

    def keep_choices(self, house_rules: frozenset[str], computers: Mapping[str, str]) -> None:
        chosen: dict[str, Any] = {"house_rules": house_rules, "computers": tuple(computers.items())}
        changed = [key for key in CHOICES if set(chosen[key]) != set(getattr(self.settings, key))]
        for key in changed:
            self.settings = replace(self.settings, **{key: chosen[key]})
            self._note(key)
        if changed:
            self.save()

    def save(self) -> bool:
        """May wait for the disk, and may be called on any thread."""
        with self._lock:
            data = {"settings": self._changed, "names": self.names, "sound": self.sound}
            return write_kept(self._path, FORMAT, data) and write_kept(
                self._path.with_name(LAST_GOOD), FORMAT, data
            )


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
