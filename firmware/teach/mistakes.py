"""Why a step of a lesson was refused, in the device's language and in terms of what the page shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from boardside.engine.board_file import BadBoard
from boardside.engine.errors import BadInput, Cause
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _, format_message
from boardside.firmware.teach.lesson import NEEDS_CARDS, TROUBLES

MISTAKES = {
    "long-title": N_("The name may have at most {most} characters."),
    "odd-title": N_("The name has a character that cannot be shown. Type it again."),
    "small-picture": N_("The camera's picture is too small. Use a camera with more pixels."),
    "grainy": N_("The picture is too grainy. Try again in more light."),
    "long-cells": N_(
        "The rings do not fit {columns} columns and {rows} rows. Count again, or turn the grid."
    ),
    "mirrored-corners": N_("The grid is back to front. Swap its left rings with its right ones."),
    "crossed-sides": N_("The grid's sides cross or bend inwards. Drag each ring to a corner of its own."),
    "close-dots": N_("Dots {place} and {other} are too close for a piece on each. Move one, or remove it."),
    "needs-cards": NEEDS_CARDS,
    "no-place-left": N_("No place is left to show the piece on."),
    "many-pictures": N_("A lesson holds at most {most} pictures. Show several pieces at once."),
    **{mismatch.name: text for mismatch, text in TROUBLES.items()},
}
"""The wording of mistakes that any game can have, by reason. Each game's `Terms` add its own."""
PLACES = ("place", "other", "found")
MOST_TOLD = 3


@contextmanager
def reword_errors(pack: GamePack, name_place: Callable[[str], str]) -> Iterator[None]:
    """Catch a `BadInput` and raise it again in the page's words.

    `name_place` gives a place's name on the picture.
    """
    try:
        yield
    except BadInput as error:
        texts = [mistake.text for mistake in error.mistakes] if isinstance(error, BadBoard) else error.args
        wording, told = {**MISTAKES, **pack.drafting.terms.mistakes}, dict[str, str]()
        for cause in (text for text in texts if isinstance(text, Cause) and text.reason in wording):
            told.setdefault(
                cause.reason, format_message(_(wording[cause.reason]), **_name_facts(cause, pack, name_place))
            )
        # One with no `Cause` is translated already, or is about an order that the page never sends.
        raise BadInput(" ".join([*told.values()][:MOST_TOLD]) or str(texts[0])) from None


def _name_facts(cause: Cause, pack: GamePack, name_place: Callable[[str], str]) -> dict[str, object]:
    """The facts of a cause, with players and places under the names that the page shows."""
    namers = {"player": pack.words.player, **dict.fromkeys(PLACES, name_place)}
    return {key: namers[key](str(fact)) if key in namers else fact for key, fact in cause.facts.items()}
