"""One room, camera and print in the photobooth, for a lesson or a game. Its pictures are kept in a folder."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.photobooth.camera import pixels_of
from benchmarks.photobooth.messes import Tidy
from benchmarks.photobooth.shoot import draw_settings, save
from benchmarks.photobooth.table import Kit, Position, Settings
from boardside.firmware import teach
from boardside.firmware.games.pack import GamePack
from boardside.firmware.image_files import load_picture
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.teach import for_game
from boardside.vision.appearance import Picture, Point

LESSON_SEED = 5


@dataclass(frozen=True)
class Studio:
    kit: Kit
    folder: Path
    condition: Settings
    seed: int
    table: type[Tidy] = Tidy

    def _set(self, position: Position) -> Tidy:
        settings = draw_settings(self.condition, np.random.default_rng(self.seed))
        return self.table(self.kit, position, settings, self.seed, set(self.kit.layout["places"]), set())

    def picture(self, position: Position) -> Picture:
        key = json.dumps([position, self.condition, self.seed], sort_keys=True)
        if not (path := self.folder / f"{zlib.crc32(key.encode()):08x}.jpg").exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            save(path, self._set(position), np.random.default_rng([self.seed, 2]))
            path.with_suffix(".json").write_text(json.dumps(position), encoding="utf-8")
        return load_picture(path)

    def rough(self, points: Sequence[Point]) -> list[Point]:
        """Points of the board, as someone would tap them in the pictures: a few pixels off."""
        table = self._set({})
        pixels = pixels_of(np.array(points), table, table.settings, np.random.default_rng([self.seed, 2]))
        return [(x, y) for x, y in pixels + np.random.default_rng(0).uniform(-3, 3, pixels.shape)]

    def taught(self, lesson: teach.Lesson, pack: GamePack) -> OwnBoard:
        """The lesson is shown each position that it asks for, and the board is opened from its file."""
        while position := for_game.position_to_show(lesson, pack):
            lesson = for_game.learn_pieces(lesson, pack, position, self.picture(position))
        data = teach.finish(lesson).to_bytes()
        print(f"{1 + len(lesson.shown)} pictures, {len(data)} bytes")
        for warning in for_game.check_lesson(lesson, pack):
            print(warning)
        return OwnBoard(
            for_game.finish_board(lesson, pack).pack, teach.Taught.from_bytes(data), pack.board_text
        )
