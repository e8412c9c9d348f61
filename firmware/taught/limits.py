"""How large a taught board may be. A lesson keeps within what its file may hold."""

from boardside.engine.errors import BadInput, quoted

LARGEST_FILE_BYTES = 4_000_000
LARGEST_PHOTO_BYTES, LARGEST_PIECE_PHOTO_BYTES = 450_000, 16_000
LARGEST_PORTRAIT_BYTES, LONGEST_PORTRAIT_PX = 150_000, 800
LARGEST_BOARD_MM = 1000
SMALLEST_PLACE_MM = 16
MOST_PLACES, MOST_PIECES = 400, 24
MOST_EXAMPLES, MOST_PICTURES = 16, 40
"""For each kind of piece, and in one lesson."""
DIAMETERS_MM, TALLEST_MM = (10.0, 60.0), 50.0
LONGEST_NAME = 40


def checked_name(name: object, of: str) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadInput(f"a {of}'s name has 1 to {LONGEST_NAME} printable characters, unlike {quoted(name)}")
    return name
