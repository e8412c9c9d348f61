"""The tokens and the travellers, each drawn around the origin.

Printed pieces are read against this drawing. Any change to it needs a new kit version.
"""

from boardside.engine.games.souvenirs.pieces import NUMBERS, TRAVELLERS
from boardside.firmware.games.souvenirs.drawings import EMBLEMS, LINE, draw_thing
from boardside.firmware.kit.pen import WHITE, Pen

DISC_MM = 34
TOKEN_GREEN = "#128a3e"
COLOURS = {"canoe": "#dc2a2e", "museum": "#8436bd", "motocross": "#f7b500", "winter": "#1670dc"}
OWNERS = dict(zip(NUMBERS, TRAVELLERS, strict=True))
"""Whose colour each number has: its traveller's, unless the players swap (S3)."""
FACES = {1: "#ffd9d4", 2: "#fff09a", 3: "#c4e4ff", 4: WHITE}
"""The pale faces of kit version 1's tokens."""
PIP_PITCH_MM = 4.5


def token_back(pen: Pen) -> None:
    """A token's back. It is dark all over, so that no number shows through."""
    pen.dot(0, 0, DISC_MM / 2, TOKEN_GREEN)
    with pen.at(0, 0, 0.74):
        draw_thing(pen, "suitcase", "#0a4a22")


def token_face(pen: Pen, number: int) -> None:
    """A token's number, on its owner's colour. Its rim is green, as the camera knows travellers by theirs."""
    pen.dot(0, 0, DISC_MM / 2, TOKEN_GREEN)
    pen.dot(0, 0, DISC_MM / 2 - 2.6, WHITE)
    pen.dot(0, 0, DISC_MM / 2 - 4.2, COLOURS[OWNERS[number]])
    with pen.at(0, 0, 0.92):
        _number(pen, number, LINE if OWNERS[number] == "motocross" else WHITE)


def pale_token_face(pen: Pen, number: int) -> None:
    """A token's number, as kit version 1 printed it."""
    pen.dot(0, 0, DISC_MM / 2, TOKEN_GREEN)
    pen.dot(0, 0, DISC_MM / 2 - 2.6, FACES[number])
    _number(pen, number, LINE)


def _number(pen: Pen, number: int, colour: str) -> None:
    pen.text(-3.6, 8.2, str(number), 24, colour, 0.5)
    for pip in range(number):
        pen.dot(7.6, (pip - (number - 1) / 2) * PIP_PITCH_MM, 1.85, colour)


def traveller(pen: Pen, name: str) -> None:
    """A traveller's disc. Its rings look alike from every side, so a figure may hide any part of them."""
    pen.dot(0, 0, DISC_MM / 2, COLOURS[name])
    pen.dot(0, 0, 12.4, LINE)
    pen.dot(0, 0, 11, WHITE)
    with pen.at(0, 0, 0.68):
        draw_thing(pen, EMBLEMS[name])
