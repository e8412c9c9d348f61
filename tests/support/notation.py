"""Positions as the rules write them: `RRR c4, Y d5, blue c4, shark d7>`."""

from boardside.engine.games.migration.board_reader import built_in_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.pieces import TEAMS
from boardside.engine.position import Position

BOARD = built_in_board()
GAME = Migration(BOARD)
BY_LETTER = {team[0].upper(): team for team in TEAMS}


def position(text="", teams="RY", size=5):
    """Penguins that are not listed are in their colony, and the shark is on h7 unless shown."""
    placed, shark = [], "h7"
    for item in filter(None, map(str.strip, text.split(","))):
        who, place = item.split()
        if who == "shark":
            shark = place.rstrip("<>")
        elif who in ("blue", "orange"):
            placed.append((place, f"ship:{who}"))
        else:
            for letter in who:
                team = BY_LETTER[letter]
                placed.append(
                    (f"{place}:{team}" if place in ("colony", "cabana") else place, f"penguin:{team}")
                )
    for letter, team in BY_LETTER.items():
        out = sum(piece == f"penguin:{team}" for _, piece in placed)
        if out or letter in teams:
            placed += [(f"colony:{team}", f"penguin:{team}")] * (size - out)
    return Position.of([*placed, (shark, "shark")])


def heading(text):
    return "east" if ">" in text else "west"
