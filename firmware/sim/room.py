"""The room of `boardside sim`: a table that the page changes, and the camera that photographs it."""

import math
import random
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.referee.tracking.stacks import flatten
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import current_language
from boardside.firmware.sim.camera import Shot, photograph, shot_for
from boardside.firmware.sim.hand import Stroke, duck_strokes, hand_strokes, paint_strokes
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.sim.rig import table_for
from boardside.firmware.sim.table import PlacedPiece
from boardside.firmware.sim.things import PieceBox
from boardside.hardware.camera import Frame
from boardside.vision.appearance import Box, Point, middle

BUMP_MM, BUMP_DEGREES = 14, 5
"""A bumped board stays this close to where it began, and so in the picture."""


class Room:
    """The simulated table, its pieces and its light, which also serves as the camera.

    The camera's thread calls `capture`. Other threads may change the room, inside `changing`.
    """

    def __init__(self, game: str, packs: Mapping[str, GamePack], seed: int | None = None) -> None:
        self._packs = packs
        self._rng = random.Random(seed)
        self._boxes: dict[str, PieceBox] = {}
        self._lock = threading.Lock()
        self._frame: Frame | None = None
        self._changes = self._photographed = 0
        self._language = current_language()
        self._bump: dict[str, Any] = {}
        self._practice: PracticeBoard | None = None
        self.lamp = 1.0
        self.hand: Point | None = None
        self.toy: Point | None = None
        self._dropped: dict[str, dict[str, list[PlacedPiece]]] = {}
        self.bumps = 0
        self.set_up_steps: list[Position] = []
        """The steps that are left of a set-up."""
        self.is_starting = False
        """The game is to be started as soon as the referee is ready."""
        self.wants_numbers_up: bool | None = None
        """What the house rules last asked for."""
        self.on_change: Callable[[], object] = lambda: None
        self.lay_out(game)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Lock the room for a change. Afterwards `on_change` is called, and the next picture is new."""
        with self._lock:
            yield
            occupied = self.piece_box.position.to_json()
            self._dropped[self.game] = {at: each for at, each in self._spots.items() if at in occupied}
            self._changes += 1
            self.on_change()

    @property
    def boxes(self) -> Mapping[str, PieceBox]:
        """The pieces of every board that has been on the table, by the game's name."""
        return self._boxes

    def lay_out(self, game: str, pack: GamePack | None = None, practice: PracticeBoard | None = None) -> None:
        """Put a game's board on the table. Each board keeps its pieces while another is there.

        With `practice`, the camera sees that in place of the game's printed board.
        """
        if practice or self._practice:  # the spots were on another picture of the board
            self._dropped = {}
        self._practice = practice
        if game not in self._boxes:
            self._boxes[game] = PieceBox(pack or self._packs[game], self._rng)
        self.game, self.piece_box = game, self._boxes[game]
        self._bump, self.toy, self.set_up_steps, self.is_starting = {}, None, [], False
        self.wants_numbers_up = None

    @property
    def _spots(self) -> dict[str, list[PlacedPiece]]:
        """Where the pieces lie, on the places on which somebody has dropped one."""
        return self._dropped.setdefault(self.game, {})

    @property
    def _places_on_page(self) -> Mapping[str, Box]:
        return self._practice.on_page if self._practice else self.piece_box.pack.kit.places

    def _lying_on(self, place: str) -> list[PlacedPiece]:
        here = Position.of(item for item in self.piece_box.position if item[0] == place)
        return table_for(self.piece_box.pack).with_places(self._places_on_page).arrange(here, self._spots)

    def drop(
        self, piece: str, source: str | None, target: str | None, grabbed: Point, points: Sequence[Point]
    ) -> None:
        """Move the pieces that are nearest to `grabbed`, each to its point."""
        spots = {place: self._lying_on(place) for place in (source, target) if place}
        self.piece_box.move(piece, source, target, len(points))
        if source:
            own = [item for item in spots[source] if item.piece == piece]
            for item in sorted(own, key=lambda item: math.dist((item.x, item.y), grabbed))[: len(points)]:
                spots[source].remove(item)
        if target:
            spots[target] = [PlacedPiece(piece, *point) for point in points] + spots[target]
        self._spots.update({at: each for at, each in spots.items() if at == target or at in self._spots})

    def set_toy(self, is_present: bool) -> None:
        """Put the toy on an empty place that is no pile, or take it away."""
        pack, occupied = self.piece_box.pack, self.piece_box.position.to_json()
        free = [
            box
            for at, box in self._places_on_page.items()
            if at not in occupied and at not in pack.rules.piles
        ]
        self.toy = middle(self._rng.choice(free)) if is_present and free else None

    def move_toy(self, point: Point) -> None:
        """Put the toy down there. Off the board, it is gone."""
        is_on_board = all(
            0 <= at <= length for at, length in zip(point, self.piece_box.pack.kit.size_mm, strict=True)
        )
        self.toy = point if is_on_board else None

    def _obstacles(self) -> list[Stroke]:
        """The strokes of the toy and the hand, if they are over the board."""
        toys = [self.toy] if self.toy else []
        if self._practice:
            toys = self._practice.map_points(toys)
        return [
            *(limb for toy in toys for limb in duck_strokes(toy)),
            *(hand_strokes(self.hand) if self.hand else ()),
        ]

    def _base_shot(self) -> Shot:
        """The shot for the board on the table, before the lamp and any bump are applied."""
        if self._practice:
            return self._practice.shot
        shot = shot_for(self.piece_box.pack.kit.size_mm)
        return replace(shot, height_mm=1.02 * shot.height_mm)

    def bump(self) -> None:
        """Shift and turn the board a little, to each side in turn."""
        side, uniform = (-1) ** self.bumps, self._rng.uniform
        shift = side * uniform(0.5, 1) * BUMP_MM, uniform(-1, 1) * BUMP_MM
        turn = self._base_shot().turn - 3 + side * uniform(0.4, 1) * BUMP_DEGREES
        self._bump, self.bumps = {"shift_mm": shift, "turn": turn}, self.bumps + 1

    def set_hand(self, is_present: bool) -> None:
        """Hold a hand over the board, or take it away."""
        width, height = self.piece_box.pack.kit.size_mm
        self.hand = (width * self._rng.uniform(0.4, 0.6), height * 0.45) if is_present else None

    def describe(self) -> dict[str, object]:
        """All that a person at the table can see."""
        with self._lock:
            return self._describe_locked()

    def _describe_locked(self) -> dict[str, object]:
        return {
            "game": self.game,
            "pieces": self.piece_box.pack.rules.dressed(self.piece_box.position).to_json(),
            "spare": self.piece_box.spare,
            "taken": self.piece_box.taken,
            "lamp": self.lamp,
            "bumps": self.bumps,
            "hand": hand_strokes(self.hand) if self.hand else [],
            "toy": duck_strokes(self.toy) if self.toy else [],
            "toyAt": self.toy,
            "spots": {
                at: [(item.piece, item.x, item.y) for item in self._lying_on(at)] for at in self._spots
            },
        }

    def capture(self) -> Frame:
        """Photograph the table. The last picture is reused until the room changes."""
        with self._lock:
            if self._language != current_language():  # the board is another edition
                self._language, self._frame = current_language(), None
            if self._frame is not None and self._photographed == self._changes:
                return self._frame
            self._frame, self._photographed = None, self._changes
            pack, spots, obstacles = self.piece_box.pack, dict(self._spots), self._obstacles()
            shot = replace(self._base_shot(), exposure=Shot().exposure * self.lamp**2, **self._bump)
            position = pack.rules.dressed(self.piece_box.position)
            practice = self._practice
        table = practice.table if practice else table_for(pack)
        if practice:
            spots = practice.map_pieces(spots)
            position = flatten(position, look_alikes(pack.rules))  # a lesson has no kings
        board = table.draw(table.arrange(position, spots))
        self._frame = photograph(paint_strokes(board, obstacles), shot, self._photographed)
        return self._frame

    def rest(self, resting: bool) -> None:
        """Do nothing. A real camera saves power here, but this one already idles until the room changes."""

    def close(self) -> None:
        self._frame = None
