"""A 128 x 64 picture that remembers its words, and never clips them."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

from PIL import Image, ImageDraw, ImageFont

from hardware.display import SIZE

WIDTH, HEIGHT = SIZE
Area = tuple[int, int, int, int]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Font:
    name: str
    above: int
    """Rows of the font's cell above a capital letter."""
    capital: int
    below: int
    """Rows that a descender needs."""
    pitch: int

    def width(self, text: str) -> int:
        return int(_face(self.name).getlength(text))

    def wrap(self, text: str, width: int) -> list[str]:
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


LARGE, MEDIUM, SMALL = Font("large", 4, 14, 4, 18), Font("medium", 3, 11, 3, 14), Font("small", 3, 8, 2, 10)


@cache
def _face(name: str) -> ImageFont.ImageFont:
    with resources.as_file(resources.files("firmware") / "fonts") as folder:
        return ImageFont.load(str(folder / f"screen-{name}.pil"))


class Screen:
    def __init__(self) -> None:
        self.image = Image.new("1", SIZE)
        self.draw = ImageDraw.Draw(self.image)
        self.overflowed = False
        """Some text did not fit even in the smallest font. Tests hold every screen to this."""
        self._words: list[str] = []

    @property
    def words(self) -> str:
        return " ".join(self._words)

    def text(self, text: str, area: Area, largest: Font = LARGE, centred: bool = True, ink: int = 1) -> None:
        """Set text in the largest font in which it fits, in the middle of the area's height."""
        left, top, width, height = area
        for font in (font for font in (LARGE, MEDIUM, SMALL) if font.capital <= largest.capital):
            lines = font.wrap(text, width)
            tall = (
                font.pitch * (len(lines) - 1)
                + font.capital
                + font.below * any(c in "gjpqy," for c in lines[-1])
            )
            if tall <= height and max(map(font.width, lines)) <= width:
                break
        else:
            self.overflowed = True
        y = top + (height - tall) // 2 - font.above
        for number, line in enumerate(lines):
            x = left + (width - font.width(line)) // 2 * centred
            self.draw.text((x, y + number * font.pitch), line, fill=ink, font=_face(font.name))
        self._words.append(" ".join(lines))

    def picture(self, icon: Image.Image, x: int, y: int) -> None:
        """Light an icon's pixels, with its middle at x and y."""
        self.image.paste(1, (x - icon.width // 2, y - icon.height // 2), icon)
