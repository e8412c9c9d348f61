"""Draughts for tests: a short notation, the referee at a table, and readings as cameras give them."""

import random
from dataclasses import replace
from itertools import pairwise

from boardside.engine.games.draughts.game import USUAL_LAYOUT
from boardside.engine.games.draughts.rules import KING, MAN, SIDE_OF, DraughtsMatch, Layout
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.verdicts import Move
from boardside.firmware.games import game_named
from tests.support import messes
from tests.support.referee import Table

PACK = game_named("draughts")
GAME = PACK.rules
PIECES = {"w": MAN["white"], "W": KING["white"], "b": MAN["black"], "B": KING["black"]}


def board(text):
    """Such as "w c3 e3, B d4". Kings are capitals, and White plays up the board from row 1."""
    groups = (group.split() for group in text.split(",") if group.strip())
    return Position.of((square, PIECES[letter]) for letter, *squares in groups for square in squares)


def match_of(text, turn="white"):
    return DraughtsMatch(USUAL_LAYOUT, board(text), turn)


def after(moves, position=GAME.full_set_up):
    """Pieces pushed by hand, legally or not: "c3-d4 xe5" moves one and takes another off."""
    pieces = dict(position)
    for step in moves.split():
        if step.startswith("x"):
            del pieces[step[1:]]
        else:
            source, target = step.split("-")
            pieces[target] = pieces.pop(source)
    return Position.of(pieces.items())


PUBLISHED_GAME = """
    c7-d8 f2-e1 b6-c7 f6-e7 d8xf6 g5xe7 c7-d8 h6-g5 d8xf6 g7xe5 c1-d2 e5-d6 c5xe7 f8xd6 a5-b6 g5-f6 b6-c7
    f6-e5 c3-d4 e5xc3xa5 c7xe5 f4xd6 a3-b4 e1xc3 b4xd2 a5-b4 b2-c3 g3-f2 a7-b6 b4-a5 b6-c7 d6-c5 c7-d6 c5-b4
    d6-e7 b4-a3 c3-d4 f2-e1 d2-e3 a3-b4 d4-e5 b4-c5 e5-f6 c5-d6 e7-f8 d6-e7 f8-g7 e7xg5 g7-h6 h4-g3 h6xf4
    g3xe5 e3-f4 e5-d4 f4-g5 d4-c3 g5-h4 h2-g3 h4xf2 g1xe3 b8-c7 h8-g7 c7-d6 g7-f6 d6-e5 f6xd4 a1-b2 c3xa1
"""
"""The 68 moves of a real game, from briantwhelan/draughts-game-analysis. White plays from the left."""


def published_boards():
    """The set-up of that game and the board after each move, worked out without the rules."""
    pieces = dict(Layout("left", 0).set_up)
    boards = [Position.of(pieces.items())]
    for move in PUBLISHED_GAME.split():
        route = move.replace("x", "-").split("-")
        piece = pieces.pop(route[0])
        for hop in pairwise(route) if "x" in move else ():
            del pieces["".join(chr((ord(a) + ord(b)) // 2) for a, b in zip(*hop, strict=True))]
        is_crowned = route[-1][0] == {"white": "h", "black": "a"}[SIDE_OF[piece]]
        pieces[route[-1]] = KING[SIDE_OF[piece]] if is_crowned else piece
        boards.append(Position.of(pieces.items()))
    return boards


def random_game(seed, layout=USUAL_LAYOUT):
    """Each moment of one, until it is won or stalls."""
    rng, matches = random.Random(seed), [GAME.start(layout.set_up, frozenset())]
    while not (matches[-1].winner or matches[-1].is_stalled):
        matches.append(matches[-1].played(Move(rng.choice(sorted(matches[-1].boards())))))
    return matches


def messy(position, **mess):
    return messes.messy(position, game=GAME, **mess)


def kings_in(position):
    return [square for square, piece in position if piece in KING.values()]


def as_men(position, high=1):
    """With each king as so many men."""
    return Position.of(
        (square, MAN[SIDE_OF[piece]])
        for square, piece in position
        for _ in range(high if piece in KING.values() else 1)
    )


def overlapping(position, high, evidence):
    """Each king is in doubt as an overlap, on which so many men are made out."""
    kings, pieces = tuple(kings_in(position)), as_men(position, high)
    if not kings:
        return messy(pieces) if evidence else Reading(Status.OK, GAME.name, pieces)
    reading = Reading(Status.UNSURE, GAME.name, pieces, Hint.OVERLAP, kings)
    if not evidence:
        return reading
    doubts = {square: (1.0, ((pieces.at(square), 0.5),)) for square in kings}
    return replace(reading, evidence=messes.with_evidence(messy(pieces), **doubts).evidence)


CAMERAS = {
    "kings": lambda position: Reading(Status.OK, GAME.name, position),
    "one man": lambda position: Reading(Status.OK, GAME.name, as_men(position)),
    "two men": lambda position: Reading(Status.OK, GAME.name, as_men(position, 2)),
    "kings, with evidence": messy,
    "one man, with evidence": lambda position: messy(as_men(position)),
    "two men, with evidence": lambda position: messy(as_men(position, 2)),
    **{
        f"an overlap of {high}{', with evidence' * evidence}": (
            lambda position, high=high, evidence=evidence: overlapping(position, high, evidence)
        )
        for high in (0, 1, 2)
        for evidence in (False, True)
    },
}
"""Each way in which a king may be reported."""


class DraughtsTable(Table):
    game = GAME

    def show(self, position, wait=0.0):
        return super().show(board(position) if isinstance(position, str) else position, wait)

    def push(self, moves, wait=0.0):
        """Move pieces on the board as the camera last gave it."""
        return self.show(after(moves, self.state.view.raw.pieces), wait)

    def restarted(self):
        """After a power cut, with the same board in view and the saved game on offer."""
        table = DraughtsTable(self.replayed())
        table.events = list(self.events)
        return table.read(self.state.view.raw)

    @property
    def position(self):
        return self.state.ruling.position

    @property
    def facts(self):
        return self.state.awaits, self.match.turn, self.state.problem


def begun(set_up=GAME.full_set_up, computers=None):
    return DraughtsTable(computers=computers).show(set_up).press()


def playing(text, turn="white", computers=None):
    """In the middle of a game. Its journal does not lead there."""
    table = begun()
    history = replace(table.state.history, match=match_of(text, turn), computers=computers or {})
    table.state = table.state.with_play(history=history).with_settings(computers=computers or {})
    return table.show(text)
