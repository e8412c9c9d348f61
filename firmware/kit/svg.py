"""The kit's own drawings as SVG, for the page."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from importlib import resources

from boardside.firmware.kit.design import Drawing
from boardside.firmware.kit.pen import BOLD, INK, Pen, text_width
from boardside.vision.appearance import Box


def _n(*numbers: float) -> str:
    """Numbers as SVG writes them: rounded, with spaces between."""
    return " ".join(f"{round(number, 3):g}" for number in numbers)


def _style(fill: str | None, line: str | None, width: float) -> str:
    return f'fill="{fill or "none"}"' + (f' stroke="{line}" stroke-width="{_n(width)}"' if line else "")


class _SvgPen(Pen):
    """A `Pen` that collects SVG elements in place of PDF pages."""

    def __init__(self, box: Box) -> None:
        self.size = box[2:]
        self.parts: list[str] = []
        self.fonts: set[str] = set()

    @contextmanager
    def _group(self, attribute: str) -> Iterator[None]:
        self.parts.append(f"<g {attribute}>")
        yield
        self.parts.append("</g>")

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False) -> Iterator[None]:
        scales = _n(-scale if flip else scale, scale)
        with self._group(f'transform="translate({_n(x, y)}) rotate({_n(turn)}) scale({scales})"'):
            yield

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        name = f"c{len(self.parts)}"
        self.parts.append(f'<clipPath id="{name}">')
        self.box(box, INK)
        self.parts.append("</clipPath>")
        with self._group(f'clip-path="url(#{name})"'):
            yield

    def box(
        self, box: Box, fill: str | None, line: str | None = None, width: float = 0.5, radius: float = 0
    ) -> None:
        x, y, across, down = box
        self.parts.append(
            f'<rect x="{_n(min(x, x + across))}" y="{_n(min(y, y + down))}" width="{_n(abs(across))}" '
            f'height="{_n(abs(down))}" rx="{_n(radius)}" {_style(fill, line, width)}/>'
        )

    def oval(
        self,
        x: float,
        y: float,
        rx: float,
        ry: float,
        fill: str | None,
        line: str | None = None,
        width: float = 0.5,
    ) -> None:
        self.parts.append(
            f'<ellipse cx="{_n(x)}" cy="{_n(y)}" rx="{_n(rx)}" ry="{_n(ry)}" {_style(fill, line, width)}/>'
        )

    def path(
        self,
        steps: str,
        fill: str | None,
        line: str | None = None,
        width: float = 0.5,
        dash: Sequence[float] = (),
    ) -> None:
        dashes = f' stroke-dasharray="{_n(*dash)}"' if dash else ""
        self.parts.append(f'<path d="{steps}" {_style(fill, line, width)}{dashes}/>')

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = INK,
        align: float = 0,
        font: str = BOLD,
    ) -> None:
        self.fonts.add(font)
        self.parts.append(
            f'<text x="{_n(x - align * text_width(text, size, font))}" y="{_n(y)}" font-size="{_n(size)}" '
            f'font-family="{font}" fill="{colour}">{escape(text)}</text>'
        )


def as_svg(draw: Drawing, box: Box) -> str:
    """The part of a drawing that lies in `box`. Its fonts are inside it, as an `<img>` loads nothing else."""
    pen = _SvgPen(box)
    draw(pen)
    faces = "".join(map(_font_face, sorted(pen.fonts)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_n(*box)}" stroke-linecap="round" '
        f'stroke-linejoin="round" text-rendering="geometricPrecision"><style>{faces}</style>'
        f"{''.join(pen.parts)}</svg>"
    )


def _font_face(name: str) -> str:
    data = base64.b64encode(
        resources.files("boardside.firmware").joinpath("fonts", f"{name}.ttf").read_bytes()
    )
    return f"@font-face{{font-family:{name};src:url(data:font/ttf;base64,{data.decode()})}}"
