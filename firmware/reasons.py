"""Why a picture was declined, and what would help: as a sentence, and in a few words for the OLED."""

from engine.reading import Hint, Reading, Status
from firmware.games import all_games

ADVICE = {
    Hint.NO_MARKERS: (
        "board",
        "Put the board under the camera",
        "no Boardside board is in view, or it is too far away",
    ),
    Hint.OTHER_KIT: (
        "board",
        "I don't know this board",
        "the markers are not those of a board that this release knows",
    ),
    Hint.DARK: ("lamp", "Too dark. Switch on a light", "too dark: switch on a light"),
    Hint.GLARE: ("lamp", "Glare! Move the lamp", "glare hides the board: move the lamp, or turn the board"),
    Hint.BLURRED: ("camera", "Blurry. Focus the camera", "out of focus: focus the camera, or wipe its lens"),
    Hint.FAR: ("camera", "Too far. Lower the camera", "the board is too far away: bring the camera nearer"),
    Hint.CUT_OFF: (
        "camera",
        "I can't see {side}. Move the board",
        "{side} is cut off, at the board's {subject}: move the board, or raise the camera",
    ),
    Hint.SHEET_MISSING: ("board", "Sheet {subject} is missing", "sheet {subject} is missing, or covered"),
    Hint.SHEET_ORDER: (
        "board",
        "Sheets in the wrong order. See page 1",
        "the sheets are in the wrong order, or one is turned: lay them as on page 1",
    ),
    Hint.MIRRORED: (
        "camera",
        "The picture is mirrored. Flip it back",
        "the picture is mirrored: turn off the camera's mirror setting",
    ),
    Hint.GREY: (
        "camera",
        "All grey. I need colours",
        "the picture is grey: the camera and the print must both be in colour",
    ),
    Hint.COLOURS: (
        "camera",
        "Odd colours. Check camera and ink",
        "the colours are not the kit's: red and blue may be swapped, or an ink is empty",
    ),
    Hint.COVERED: (
        "hand",
        "Done? Then hands away",
        "a hand or something large is covering the board{near}",
    ),
    Hint.STRANGER: (
        "question",
        "What is on {place}? Take it off",
        "something that is no piece, or a piece that is partly hidden, lies on the board{near}",
    ),
    Hint.ASTRIDE: (
        "question",
        "Centre {piece} on {between}",
        "a piece is astride a line: centre {piece} on {between}",
    ),
    Hint.OVERLAP: ("question", "Spread out the pieces on {place}", "pieces overlap{near}: spread them out"),
    Hint.HEAP: (
        "question",
        "Spread them out",
        "pieces are heaped{near}: spread them out to have them counted",
    ),
}
"""For each hint: an icon, the OLED's words and the sentence."""


def advice(reading: Reading) -> tuple[str, str, str]:
    if reading.status is Status.MOVING or reading.hint is None:
        return ADVICE[Hint.COVERED][0], ADVICE[Hint.COVERED][1], "something is moving over the board"
    values = {
        "subject": reading.subject,
        "near": "",
        "place": "the board",
        "side": "",
        "piece": "",
        "between": "",
    }
    if reading.game is not None and reading.game in all_games():
        words = all_games()[reading.game].words
        if reading.places:
            values |= {"near": f" at {reading.places[0]}", "place": words.place(reading.places[0])}
        if reading.hint is Hint.CUT_OFF:
            values["side"] = words.side(reading.subject)
        if reading.hint is Hint.ASTRIDE:
            between = " or ".join(dict.fromkeys(map(words.place, reading.between)))
            values |= {"piece": words.piece(reading.subject), "between": between}
    picture, short, sentence = ADVICE[reading.hint]
    return picture, short.format(**values), sentence.format(**values)
