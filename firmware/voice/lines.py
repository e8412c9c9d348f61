"""What can be said: a line in several wordings, and the utterance that one choice of wordings makes."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Utterance:
    """Finished sentences for the speaker. They replace whatever is being said; with none, it falls silent."""

    lines: tuple[str, ...] = ()
    sound: str | None = None
    """One of `firmware.voice.sounds.SOUNDS`, played before the words."""


@dataclass(frozen=True)
class Line:
    """Something to say, in several wordings, with the values for their placeholders."""

    wordings: tuple[str, ...]
    """Translated, with their placeholders still to be filled. The narrator picks one."""
    numbers: tuple[int, ...]
    names: Mapping[str, object]


def line(*wordings: str, numbers: tuple[int, ...] = (), **names: object) -> Line:
    """Make a `Line`. `numbers` fill `{0}` and `{1}`, and `names` fill the named placeholders."""
    return Line(wordings, numbers, names)


def verbatim(text: str) -> Line:
    """A line that is said exactly as given, such as one from the screen."""
    return line("{text}", text=text)


@dataclass(frozen=True)
class Announcement:
    """The lines and the sound for one piece of news, before any wording is picked."""

    lines: tuple[Line, ...]
    sound: str | None = None


def announcement(*lines: Line | None, sound: str | None = None) -> Announcement:
    """Make an `Announcement`, leaving out any line that is `None`."""
    return Announcement(tuple(filter(None, lines)), sound)
