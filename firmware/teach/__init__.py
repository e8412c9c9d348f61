"""Teaching the reader a board that a family already owns. Whatever is refused raises `BadInput`.

The names here make a lesson, and know no game. `for_game` says which pieces a game needs, `steps` leads the
page through a lesson, and `grid` is `teach_grid`. What a lesson leaves is in `firmware.taught`.

Pictures are BGR arrays. A `Lesson` is frozen: each step returns the next one, or raises `BadInput` with one
line for the person who is teaching, and the old lesson stays good.

    lesson = begin(empty_picture)                # .card_set is None, unless marker cards are in view
    lesson = with_grid(lesson, corners, cells)   # or with_dots(lesson, {"a1": (x, y), ...})
    lesson.outlines                              # each place's corners in pixels, to be checked by eye
    lesson = learn_position(lesson, {"a1": ["white"], "b2": ["black"]}, picture)   # as often as needed
    place = best_place(lesson, avoid=())         # after a refusal, avoid that place and ask again
    lesson = learn(lesson, "shark", place, picture, carrier=False, stand=False)    # one piece, alone
    look_alikes(lesson)                          # .pairs, .vanishing and .misread; false if all is well
    lesson = forget(lesson, "shark")
    taught = finish(lesson)

`corners` are the grid's top left, top right, bottom right and bottom left as its map has them, in the pixels
of the empty picture. `cells` gives each place's (column, line) pairs, with line 0 at the top.

    Taught.from_bytes(taught.to_bytes())         # at most LARGEST_FILE_BYTES
    taught.reader(name, piles)
    taught.card_set, taught.size_mm, taught.places, taught.picture(px_per_mm)
    for piece in taught.pieces:
        piece.name, piece.diameter_mm, piece.height_mm, piece.colour, piece.picture(px_per_mm)

A board is found by its own art. One that cannot be is refused, and needs cards: `cards_pdf(3, "a4")` gives
one of the `SETS`. Each such board needs a set of its own.
"""

from boardside.firmware.taught.board import Taught
from boardside.firmware.taught.cards import SETS, cards_pdf
from boardside.firmware.taught.limits import LARGEST_FILE_BYTES
from boardside.firmware.taught.pieces import Piece
from boardside.firmware.teach.best_places import best_place, best_places, measure_lightness
from boardside.firmware.teach.lesson import (
    Lesson,
    LookAlikes,
    begin,
    finish,
    forget,
    learn,
    learn_position,
    look_alikes,
    with_dots,
    with_grid,
)

__all__ = [
    "LARGEST_FILE_BYTES",
    "SETS",
    "Lesson",
    "LookAlikes",
    "Piece",
    "Taught",
    "begin",
    "best_place",
    "best_places",
    "cards_pdf",
    "finish",
    "forget",
    "learn",
    "learn_position",
    "look_alikes",
    "measure_lightness",
    "with_dots",
    "with_grid",
]
