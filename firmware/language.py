"""The one catalogue of words for the screen, the voice and the page, and the language now in use."""

from __future__ import annotations

import gettext
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
SOURCE_LANGUAGE = "en"
LOCALE = Path(__file__).parent / "locale"

_current = SOURCE_LANGUAGE


def set_language(code: str) -> None:
    """Switch the whole process. Raises ValueError for a code that is not in LANGUAGES."""
    global _current
    if code not in LANGUAGES:
        raise ValueError(f"no language {code!r}: choose from {', '.join(LANGUAGES)}")
    _current = code


def current_language() -> str:
    return _current


def _(message: str) -> str:
    # gettext keeps the catalogue's header under the empty message.
    return _catalogue(_current).gettext(message) if message else ""


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be passed to `_` when it is shown."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_current).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(_current).pgettext(context, message)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    try:
        with (LOCALE / f"{code}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except FileNotFoundError:
        return gettext.NullTranslations()
