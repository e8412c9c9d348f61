"""The one error that bad input raises, and how its cause is quoted."""

QUOTE_CHARACTERS = 40


class BadInput(ValueError):
    """Input that is malformed or impossible. The message is one line that names the cause."""


def quoted(value: object) -> str:
    """A user's value, escaped and cut short so that it fits in a one-line message."""
    text = repr(value)
    return text if len(text) <= QUOTE_CHARACTERS else text[:QUOTE_CHARACTERS] + "..."
