"""How large a taught board may be. A lesson keeps within what its file may hold."""

from boardside.engine.errors import BadInput, short_repr

LARGEST_FILE_BYTES = 4_000_000
LARGEST_PHOTO_BYTES, LARGEST_PIECE_PHOTO_BYTES = 450_000, 16_000
LARGEST_PORTRAIT_BYTES, LONGEST_PORTRAIT_PX = 150_000, 800
LARGEST_BOARD_MM = 1000
SMALLEST_PLACE_MM = 16
MOST_PLACES, MOST_PIECES = 400, 24
MOST_EXAMPLES = 16
"""Examples of each kind of piece."""
MOST_PICTURES = 40
"""Pictures in one lesson."""
DIAMETERS_MM, TALLEST_MM = (10.0, 60.0), 50.0
LONGEST_NAME = 40


def validate_name(name: object, of: str) -> str:
    """Return the name of a place or a piece, or raise `BadInput` if it is not valid."""
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadInput(
            f"a {of}'s name has 1 to {LONGEST_NAME} printable characters, unlike {short_repr(name)}"
        )
    return name
