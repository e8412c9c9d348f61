"""The one error that bad input raises, and how its cause is given."""

from collections.abc import Mapping

QUOTE_CHARACTERS = 40


class BadInput(ValueError):
    """A file, name or value from outside will not do. The message is one line, which names the cause.

    Example:
        try:
            game_named("chess")
        except BadInput as error:
            print(error)  # no such game: 'chess'; choose from migration, souvenirs
    """


class Cause(str):
    """A message that keeps its reason and its facts, so that it can be told in other words too.

    Of the facts, `place`, `other` and `found` are places, and `player` is a player.
    """

    reason: str
    facts: Mapping[str, object]

    @classmethod
    def of(cls, reason: str, text: str, /, **facts: object) -> "Cause":
        """A message with this text. `reason` is the key under which other wordings are looked up."""
        cause = cls(text)
        cause.reason, cause.facts = reason, facts
        return cause


def short_repr(value: object) -> str:
    """A user's value, escaped and cut short so that it fits in a one-line message."""
    text = repr(value)
    return text if len(text) <= QUOTE_CHARACTERS else text[:QUOTE_CHARACTERS] + "..."
