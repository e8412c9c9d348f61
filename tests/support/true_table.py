"""A table as it truly is, and the reading that a camera would give of it."""

from collections import defaultdict

from boardside.engine.position import Position
from boardside.engine.reading import SURE, Hint, Reading, Status
from boardside.vision.checks.evidence import evidence_of
from boardside.vision.checks.places import UNCOUNTED
from boardside.vision.declined import status_for

IN_SIGHT = {"toy": 0.6, "hand": 0.1}


class TrueTable:
    def __init__(self, pack):
        self.game, self.cover, self.secrets = pack.rules, pack.tabletop.cover, pack.secrets
        self.pieces = Position()
        """With those that are `lifted`, where they were."""
        self.lifted = Position()
        self.messes = {}
        """By place: a "toy" or a "hand" hides it, a "heap" hides one piece, and a "stack" all but one."""
        self.has_camera = True

    @property
    def covered(self):
        return {place for place, mess in self.messes.items() if mess in IN_SIGHT}

    def make(self, board):
        """Hands that move a piece leave the others there side by side, and put a lifted one down."""
        changed = {place for place, _ in (board - self.pieces) + (self.pieces - board)}
        self.messes = {at: mess for at, mess in self.messes.items() if mess in IN_SIGHT or at not in changed}
        self.lifted = Position.of(item for item in self.lifted if item[0] not in changed)
        self.pieces = board

    def show_all(self, *kinds):
        """Put down and spread out these kinds of piece, or all."""
        places = {place for place, piece in self.pieces if piece in kinds or not kinds}
        self.lifted = Position.of(item for item in self.lifted if item[0] not in places)
        self.messes = {place: mess for place, mess in self.messes.items() if place not in places}

    def _showing(self, place, pieces):
        mess = self.messes.get(place)
        if mess in IN_SIGHT:
            return []
        if len(set(pieces)) == 1:
            return pieces[:1] if mess == "stack" else pieces[1:] if mess == "heap" and pieces[1:] else pieces
        return [piece for piece in pieces if piece in self.game.portable] or pieces

    def read(self):
        if not self.has_camera:
            return Reading(Status.CAMERA)
        lying, things = (self.pieces - self.lifted).to_json(), defaultdict(list)
        shown = Position.of((at, piece) for at, there in lying.items() for piece in self._showing(at, there))
        heaps = [
            at
            for at, mess in self.messes.items()
            if mess == "heap" and len(lying.get(at, ())) > 1 and len(set(lying[at])) == 1
        ]
        for place in (*self.covered, *heaps):
            things[place].append(UNCOUNTED)
        for place, piece in shown:
            things[place].append({piece: 1.0})
        evidence = {
            at: evidence_of(things[at], IN_SIGHT.get(self.messes.get(at), 1)) for at in self.game.places
        }
        piles = tuple(sorted(place for place in heaps if place in self.game.piles))
        causes = {
            Hint.COVERED: "hand" in self.messes.values(),
            Hint.STRANGER: self.covered,
            Hint.OVERLAP: len(heaps) > len(piles),
            Hint.HEAP: piles,
        }
        hint = next((hint for hint, holds in causes.items() if holds), None)
        unsure = tuple(at for at, said in evidence.items() if said.sureness < SURE)
        status = status_for(hint) if hint else Status.OK
        return Reading(status, self.game.name, shown, hint, unsure, heaps=piles, evidence=evidence)
