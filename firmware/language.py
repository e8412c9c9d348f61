"""Translation: one catalogue for the screen, the voice and the page, and the language now in use."""

import gettext
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from boardside.engine.errors import BadInput

LANGUAGES = {"en": "English", "es": "Español"}
SOURCE_LANGUAGE = "en"
LOCALE = Path(__file__).parent / "locale"
CONTRACTIONS = {"es": {"a el": "al", "de el": "del"}}
"""Words that merge when a name is put into a sentence."""

_current = SOURCE_LANGUAGE


class UserError(BadInput):
    """An error that the family may be shown.

    `user_message` is in the device's language. `cause` is in English, for programmers.
    """

    def __init__(self, user_message: str | None, cause: str = "") -> None:
        super().__init__(cause or user_message)
        self.user_message = user_message


def set_language(code: str) -> None:
    """Switch the whole process. Raises ValueError for a code that is not in LANGUAGES."""
    global _current
    if code not in LANGUAGES:
        raise ValueError(f"no language {code!r}: choose from {', '.join(LANGUAGES)}")
    _current = code


def current_language() -> str:
    return _current


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Switch the language for the duration. Every thread sees it, so this is not for the running device."""
    before = _current
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def _(message: str) -> str:
    """Translate a message into the current language."""
    # gettext keeps the catalogue's header under the empty message.
    return catalogue_of(_current).gettext(message) if message else ""


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be passed to `_` when it is shown."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue_of(_current).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return catalogue_of(_current).pgettext(context, message)


def format_message(message: str, /, *numbers: int, **names: object) -> str:
    """Format a translated message, and merge a preposition with a name's article where the language does."""
    text = message.format(*numbers, **names)
    for apart, merged in CONTRACTIONS.get(_current, {}).items():
        text = re.sub(rf"\b{apart}\b", merged, text)
    return text


def capitalise(text: str) -> str:
    """Make the first letter or digit a capital, and leave the rest as it is."""
    return re.sub(r"\w", lambda first: first[0].upper(), text, count=1)


def join_with_and(names: Sequence[str]) -> str:
    """Join names as "A, B and C", in the current language."""
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    """The translations for a language, whether or not it is in use."""
    if code == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    try:
        with (LOCALE / f"{code}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except FileNotFoundError:
        return gettext.NullTranslations()
