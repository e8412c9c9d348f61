"""Draws docs/images/doctor.png from the real screens: python -m tests.support.doctor_picture"""

import pytest
from PIL import Image, ImageDraw, ImageFont

from boardside.firmware.doctor import screens
from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.screens.aim import assess_aim, draw_aim
from boardside.hardware.display import Oled
from tests.support.fake_bus import FakeBus
from tests.support.isolated import ROOT
from tests.support.scenes import drawn, shot

SHOTS = {
    "The camera is too low": {"height_mm": 370},
    "It is too far to the right": {"shift_mm": (0, -110)},
    "The board lies across the picture": {"turn": 0},
    "It is too high": {"height_mm": 900},
    "The room is dark": {"exposure": 0.1},
    "Aimed": {},
}
PANELS = {
    "The right driver": ("ssd1306", "ssd1306"),
    'Set oled_driver = "sh1106"': ("sh1106", "ssd1306"),
    'Set oled_driver = "ssd1306"': ("ssd1306", "sh1106"),
}


def pictures():
    for caption, changes in SHOTS.items():
        frame = shot(drawn(), **changes)
        yield (
            caption,
            draw_aim(assess_aim(kit_reader().look(frame), frame.shape[1::-1], game_named("migration"))).image,
        )
    for caption, (chip, driver) in PANELS.items():
        bus, oled = FakeBus(chip).install(pytest.MonkeyPatch()), Oled(driver)
        oled.show(screens.draw_pattern(driver).image)
        yield caption, bus.picture()


if __name__ == "__main__":
    sheet = Image.new("L", (3 * 280, 3 * 176), 255)
    draw, font = ImageDraw.Draw(sheet), ImageFont.truetype(ROOT / "firmware/fonts/fredoka-regular.ttf", 16)
    for number, (caption, picture) in enumerate(pictures()):
        x, y = number % 3 * 280 + 12, number // 3 * 176 + 12
        draw.rectangle((x - 6, y - 6, x + 261, y + 133), fill=0)
        sheet.paste(picture.resize((256, 128)), (x, y))
        draw.text((x + 128, y + 138), caption, 0, font, anchor="ma")
    sheet.save(ROOT / "docs/images/doctor.png", optimize=True)
