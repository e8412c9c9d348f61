"""The heat map as a PNG, over the kit's own board: one board for each run."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from boardside.firmware.balance import heat
from boardside.firmware.balance.table import Report, describe_report, run_heading
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.pen import INK, PLAIN, WHITE, Pen, text_width
from boardside.firmware.kit.raster import rasterise
from boardside.vision.appearance import middle

PX_PER_MM = 2
MARGIN_MM, TOP_MM, BOTTOM_MM = 14, 66, 46
SWATCH_MM = 34
CLEAR_MM = 2.2
"""A spot lies this far down and right, clear of its square's name."""


def write_heat_map(report: Report, design: KitDesign, path: Path) -> None:
    """Save a PNG that shows where penguins get caught in each of a report's runs."""
    maps, (width, height) = heat.catch_rates(report), design.size_mm
    most = heat.highest_rate(maps)
    size = (len(maps) * (width + MARGIN_MM) + MARGIN_MM, TOP_MM + height + BOTTOM_MM)

    def draw(pen: Pen) -> None:
        pen.text(size[0] / 2, 24, "Where penguins get caught", 17, align=0.5)
        _draw_fitted_text(pen, size[0] / 2, 38, describe_report(report), size[0] - 2 * MARGIN_MM)
        for index, (run, rates) in enumerate(zip(report["runs"], maps, strict=True)):
            with pen.at(MARGIN_MM + index * (width + MARGIN_MM), TOP_MM):
                _draw_fitted_text(
                    pen,
                    width / 2,
                    -7,
                    f"{run_heading(run)}: {run['send_backs']['mean']:.1f} send-backs a game",
                    width,
                )
                with pen.clipped((0, 0, width, height)):
                    design.draw_board(pen)
                _draw_spots(pen, design, rates, most)
        with pen.at(size[0] / 2 - SWATCH_MM * len(heat.RAMP) / 2, TOP_MM + height + 18):
            _draw_legend(pen, most)

    Image.fromarray(rasterise(draw, size, PX_PER_MM)[:, :, ::-1]).save(path, "PNG")


def _draw_fitted_text(pen: Pen, x: float, y: float, text: str, width: float) -> None:
    pen.text(x, y, text, min(10, width / text_width(text, 1, PLAIN)), align=0.5, font=PLAIN)


def _draw_spots(pen: Pen, design: KitDesign, rates: Mapping[str, float], most: float) -> None:
    for place, rate in rates.items():
        box, shade = design.places[place], heat.shade_of(rate, most)
        (x, y), radius = middle(box), min(box[2:]) * (0.21 + 0.18 * (rate / most) ** 0.5)
        x, y = x + CLEAR_MM, y + CLEAR_MM
        pen.dot(x, y, radius + 1, WHITE)
        pen.dot(x, y, radius, heat.RAMP[shade], heat.RAMP[-1], 0.5)
        size = 0.85 * radius
        pen.text(
            x, y + 0.35 * size, heat.format_rate(rate), size, WHITE if shade >= heat.FIRST_DARK else INK, 0.5
        )


def _draw_legend(pen: Pen, most: float) -> None:
    shades = len(heat.RAMP)
    pen.text(
        SWATCH_MM * shades / 2, -4, "Parties caught on the square in 100 games", 8, align=0.5, font=PLAIN
    )
    for shade, colour in enumerate(heat.RAMP):
        pen.box((SWATCH_MM * shade, 0, SWATCH_MM, 9), colour)
    for edge in range(shades + 1):
        pen.text(SWATCH_MM * edge, 18, f"{most * edge / shades:.0f}", 7, align=0.5, font=PLAIN)
