"""Draws the README's animation, a turn played through the real loop: python -m tests.support.animation"""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from boardside import game_named
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store
from tests.support.paths import ROOT

SIZE, BOARD_SIZE, OLED_SIZE = (820, 530), (360, 480), (384, 192)
LEFT, RIGHT, TOP = 16, 408, 34
PAPER, INK, GREY, LIT = "#f6f4ee", "#1d2430", "#5d6675", "#cfeaff"
FONT = ROOT / "firmware" / "fonts" / "fredoka-regular.ttf"


def play_turn(rig: Rig) -> Iterator[tuple[str, int]]:
    """Stops at each moment to be shown, with its caption and how many milliseconds it stays."""
    for name, values in {"first": ["red"], "blue": [8], "orange": [2], "dice": [3]}.items():
        rig.chance.give(name, values)
    set_up = game_named("migration").tabletop.set_up(2, frozenset())[0]
    rig.show_board("migration", set_up)
    rig.wait(1)
    rig.press()
    rig.wait(1)
    rig.do_chores()
    rig.wait(1)
    yield "It is Red's turn.", 1800

    rig.press()
    for _ in range(3):
        rig.wait(0.1)
        yield "Red presses the button.", 200
    rig.wait(1)
    yield "Red rolls a 3.", 2000

    rig.move("penguin:red", "colony:red", "a5", 1)
    rig.wait(1)
    yield "Red moves a penguin four squares.", 1500
    rig.wait(2.5)
    assert rig.loop.state.problem == "M19"
    yield "The referee says what is wrong,\nand how to put it right.", 3500

    rig.move("penguin:red", "a5", "a4", 1)
    rig.wait(1)
    assert (rig.loop.state.problem, rig.loop.state.awaits) == (None, "press")
    yield "Red moves it back one square,\nand the move gets its tick.", 3500


def draw_frame(rig: Rig, caption: str) -> Image.Image:
    assert rig.display.image is not None
    frame = Image.new("RGB", SIZE, PAPER)
    camera = Image.fromarray(rig.camera.capture()[..., ::-1]).rotate(90, expand=True)
    frame.paste(ImageOps.fit(camera, BOARD_SIZE, Image.Resampling.LANCZOS), (LEFT, TOP))
    draw = ImageDraw.Draw(frame)
    draw.rounded_rectangle((RIGHT - 12, TOP, RIGHT + OLED_SIZE[0] + 12, TOP + OLED_SIZE[1] + 24), 8, "black")
    frame.paste(LIT, (RIGHT, TOP + 12), rig.display.image.resize(OLED_SIZE, Image.Resampling.NEAREST))
    small, large = (ImageFont.truetype(str(FONT), size) for size in (17, 25))
    draw.text((LEFT, 8), "The camera's picture (simulated)", GREY, small)
    draw.text((RIGHT - 12, 8), "The OLED, enlarged", GREY, small)
    draw.text((RIGHT - 12, 290), caption, INK, large, spacing=8)
    draw.text((RIGHT - 12, 492), "Simulated devices; the real reader and referee", GREY, small)
    return frame


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig = Rig(store, ChanceSource(0))
        moments = [(draw_frame(rig, caption), ms) for caption, ms in play_turn(rig)]
    # With one palette and no dithering, a frame stores only the part that changed.
    palette = moments[-1][0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in moments)
    durations = [ms for _, ms in moments]
    first.save(ROOT / "docs/images/turn.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
