"""A 128 x 64 picture that remembers its words, and never clips them."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from boardside.hardware.display import SIZE

WIDTH, HEIGHT = SIZE
Area = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Font:
    """A pixel font and its measurements, in rows of pixels."""

    name: str
    above: int
    """Rows of the font's cell above a capital letter."""
    capital: int
    below: int
    """Rows that a descender needs."""
    pitch: int

    def width(self, text: str) -> int:
        return int(_face(self.name).getlength(text))

    def overhang(self, lines: list[str]) -> tuple[int, int]:
        """The rows that these lines need above their first capitals, and below their last."""
        rise = max(
            (_measure_overhang(self, letter)[0] for letter in lines[0] if not letter.isascii()), default=0
        )
        drop = max(
            (_measure_overhang(self, letter)[1] for letter in lines[-1] if not letter.isascii()), default=0
        )
        return rise, max(drop, self.below * any(letter in "gjpqy," for letter in lines[-1]))

    def wrap(self, text: str, width: int) -> list[str]:
        """Break text into lines of at most `width` pixels. A single word may be wider."""
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split(" "):
                if line and self.width(f"{line} {word}") > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}".strip()
            lines.append(line)
        return lines


FONTS = LARGE, MEDIUM, SMALL, TINY = (
    Font("large", 4, 14, 4, 19),
    Font("medium", 3, 11, 3, 15),
    Font("small", 3, 8, 2, 11),
    Font("tiny", 2, 7, 1, 9),
)
"""Pixel fonts look the same with every Pillow. The tiny one is a last resort for a long name."""


@cache
def _face(name: str) -> ImageFont.ImageFont:
    with resources.as_file(resources.files("boardside.firmware") / "fonts") as folder:
        return ImageFont.load(str(folder / f"screen-{name}.pil"))


@cache
def _measure_overhang(font: Font, letter: str) -> tuple[int, int]:
    """How far an accent rises above the capitals, and how far a mark such as ¿ hangs below them."""
    cell = Image.new("1", (2 * font.pitch, 2 * font.pitch))
    ImageDraw.Draw(cell).text((0, 0), letter, fill=1, font=_face(font.name))
    box = cell.getbbox()
    return (max(font.above - box[1], 0), max(box[3] - font.above - font.capital, 0)) if box else (0, 0)


def can_write(name: str) -> bool:
    """Whether the screen's fonts have every letter of a name."""
    return max(name, default="") <= "\xff"


class Screen:
    """One picture for the OLED, with the words that are written on it."""

    def __init__(self) -> None:
        self.image = Image.new("1", SIZE)
        self.draw = ImageDraw.Draw(self.image)
        self.overflowed = False
        """Some text did not fit even in the smallest font. Tests hold every screen to this."""
        self.cramped: list[str] = []
        """The texts that needed the smallest font."""
        self.step = "", False
        """What to do next in one short line, and whether that is a press."""
        self._words: list[str] = []

    @property
    def words(self) -> str:
        return " ".join(self._words)

    def text(self, text: str, area: Area, largest: Font = LARGE, centred: bool = True, ink: int = 1) -> None:
        """Set text in the largest font in which it fits, in the middle of the area's height."""
        left, top, width, height = area
        fonts = FONTS[FONTS.index(largest) :]
        # In each font, a line break between two sentences reads best.
        for font, wording in product(fonts, (re.sub(r"([.!?]) ", "\\1\n", text), text)):
            lines = font.wrap(wording, width)
            rise, drop = font.overhang(lines)
            tall = rise + font.pitch * (len(lines) - 1) + font.capital + drop
            if tall <= height and max(map(font.width, lines)) <= width:
                break
        else:
            self.overflowed = True
        if font is TINY:
            self.cramped.append(text)
        y = top + (height - tall) // 2 + rise - font.above
        for number, line in enumerate(lines):
            x = left + (width - font.width(line)) // 2 if centred else left
            self.draw.text((x, y + number * font.pitch), line, fill=ink, font=_face(font.name))
        self._words.append(" ".join(lines))

    def caption(self, words: str) -> None:
        """Add words for something that is shown only as a picture. Nothing is drawn."""
        self._words.append(words)

    def picture(self, icon: Image.Image, x: int, y: int) -> None:
        """Light an icon's pixels, with its middle at x and y."""
        self.image.paste(1, (x - icon.width // 2, y - icon.height // 2), icon)
