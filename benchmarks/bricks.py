"""Teach a Souvenirs set of bricks from the photobooth's pictures, and referee a whole game on it.

Usage: python -m benchmarks.bricks FOLDER [--seed N] [--samples N]

It needs the `booth` extra. The plate is black and studded, the tokens are 16 mm green tiles, and the
travellers are solid figures. It has no marker cards. The game is played in another room than the
lesson's, by lucky players.
"""

import argparse
import json
import sys
from pathlib import Path

from benchmarks.booth_game import BoothPlayers, referee_game
from benchmarks.photobooth.bricks import Bricks
from benchmarks.photobooth.shoot import conditions_in
from benchmarks.photobooth.table import Kit
from benchmarks.studio import LESSON_SEED, Studio
from boardside.engine.games.souvenirs.pieces import BACK, FACES_UP, FIGURES, TRAVELLERS
from boardside.engine.verdicts import Unfinished
from boardside.firmware import teach
from boardside.firmware.games import game_named
from boardside.firmware.kit.pen import Pen
from boardside.vision.appearance import middle

PACK = game_named("souvenirs")
SIZE_MM, PLATE, PITCH_MM, TILE_MM = (356, 268), (50, 22, 256, 224), 40, 16
PLACES = {
    dot: (58 + PITCH_MM * x, 38 + PITCH_MM * y, PITCH_MM, PITCH_MM) for dot, ((x, y),) in PACK.cells.items()
}
GREEN, BLACK, GREY = "#1f9a48", "#16181c", "#9aa0a8"
OUTFITS = (
    ("#1b3f9a", "#d02020", "#4a2810"),
    ("#606468", "#f0f0f0", "#181818"),
    ("#202020", "#f08010", "#d8d8d8"),
    ("#f0f0f0", "#2878d8", "#c01818"),
)
"""Each figure's legs, shirt and hair."""
PLASTIC = {"roughness": 0.3, "curl_mm": 0, "width": 1280, "height": 720, "exposure": [0.12, 0.22]}
"""The booth's usual exposure is for white paper. A camera makes a black plate no more than middle grey."""


def write_kit(folder: Path) -> None:
    pen, pieces = Pen((SIZE_MM[0], SIZE_MM[1] + 30), "Bricks"), dict[str, object]()
    with pen.page():
        pen.box((0, 0, *SIZE_MM), "#b89868")
        pen.box(PLATE, BLACK)
        for x, y in map(middle, PLACES.values()):  # a grey brick joins each two dots
            if x + PITCH_MM < PLATE[0] + PLATE[2] - 20:
                pen.box((x + 12, y - 4, 16, 8), GREY)
            if y + PITCH_MM < PLATE[1] + PLATE[3] - 20:
                pen.box((x - 4, y + 12, 8, 16), GREY)
        for number, token in enumerate((BACK, *FACES_UP)):
            left, top = 10 + 24 * number, SIZE_MM[1] + 6
            pen.box((left - 2, top - 2, TILE_MM + 4, TILE_MM + 4), GREEN)
            if number:
                pen.text(left + TILE_MM / 2, top + 12.5, str(number), 13, "#ffffff", 0.5)
            pieces[token] = {
                "page": 1,
                "box": (left, top, TILE_MM, TILE_MM),
                "shape": "tile",
                "colour": GREEN,
            }
    pieces |= {name: {"page": 1, "figure": outfit} for name, outfit in zip(FIGURES, OUTFITS, strict=True)}
    sheets = [{"page": 1, "crop": (0, 0, *SIZE_MM), "at": (0, 0)}]
    layout = {"game": "souvenirs", "sheets": sheets, "places": PLACES, "pieces": pieces, "studs": PLATE}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kit.pdf").write_bytes(pen.finish())
    (folder / "layout.json").write_text(json.dumps(layout), encoding="utf-8")


class LuckyPlayers(BoothPlayers):
    """They mostly turn up their own number."""

    def _finish_move(self, unfinished: Unfinished) -> str:
        history = self._rig.loop.state.history
        assert history is not None
        own = FACES_UP[TRAVELLERS.index(history.match.turn or "")]
        self._unseen.sort(key=lambda face: face == own and self._rng.random() < 0.75)
        return super()._finish_move(unfinished)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    arguments = parser.parse_args()
    write_kit(arguments.folder / "kit")
    kit, conditions = Kit(arguments.folder / "kit"), conditions_in()
    plastic = PLASTIC | {"samples": arguments.samples}
    studio = Studio(kit, arguments.folder / "lesson", conditions["daylight"] | plastic, LESSON_SEED, Bricks)
    dots = dict(zip(PLACES, studio.rough(list(map(middle, PLACES.values()))), strict=True))
    board = studio.taught(teach.with_dots(teach.begin(studio.picture({})), dots, PACK.cells), PACK)
    evening = Studio(
        kit, arguments.folder / "game", conditions["warm-lamp"] | plastic, arguments.seed, Bricks
    )
    return int(not referee_game(board, PACK.rules.full_set_up, evening, LuckyPlayers))


if __name__ == "__main__":
    sys.exit(main())
