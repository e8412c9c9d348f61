"""The referee at Vacation Souvenirs, with readings as a perfect camera would give them."""

from boardside.engine.position import Position
from boardside.firmware.games import game_named
from tests.support.referee import Table

SOUVENIRS = game_named("souvenirs").rules
DOTS = sorted(SOUVENIRS.board.token_dots)
FACE_UP = {dot: index % 4 + 1 for index, dot in enumerate(DOTS)}


def board(text="", face_up=False):
    """`canoe c4, 3 d4, bare e4`: a traveller, a token turned up, a dot without its token."""
    tokens = {dot: f"token:{FACE_UP[dot] if face_up else 'back'}" for dot in DOTS}
    travellers = []
    for what, dot in (item.split() for item in text.split(",") if item.strip()):
        if what == "bare":
            del tokens[dot]
        elif what.isdigit() or what == "back":
            tokens[dot] = f"token:{what}"
        else:
            travellers.append((dot, f"traveller:{what}"))
    return Position.of([*tokens.items(), *travellers])


def as_seen(position):
    """A traveller hides the token that it stands on."""
    covered = {dot for dot, piece in position if piece.startswith("traveller")}
    return Position.of(item for item in position if item[0] not in covered or item[1].startswith("traveller"))


class SouvenirsTable(Table):
    game = SOUVENIRS
    face_up = False

    def show(self, position, wait=0.0):
        return super().show(
            as_seen(board(position, self.face_up) if isinstance(position, str) else position), wait
        )


START = "canoe c4, museum f8"


def set_up(start=START, options=(), face_up=False):
    table = SouvenirsTable(options=options)
    table.face_up = face_up
    return table.show("").show(start)


def rolled(*dice, start=START, options=(), face_up=False):
    """Canoe, on c4 with number 1, has rolled."""
    return set_up(start, options, face_up).rig(dice=dice).press().press()
