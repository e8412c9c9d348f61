"""The one error that bad input raises, and how its cause is quoted."""

QUOTE_CHARACTERS = 40


class BadInput(ValueError):
    """A file, name or value from outside will not do. The message is one line, which names the cause.

    Example:
        try:
            game_named("chess")
        except BadInput as error:
            print(error)  # no such game: 'chess'; choose from migration, souvenirs
    """


def quoted(value: object) -> str:
    """A user's value, escaped and cut short so that it fits in a one-line message."""
    text = repr(value)
    return text if len(text) <= QUOTE_CHARACTERS else text[:QUOTE_CHARACTERS] + "..."
