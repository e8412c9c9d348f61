"""The pages of a kit. On Letter paper, a board's sheet comes within 7.7 mm of the foot."""

import math
from collections.abc import Callable

from boardside.firmware.kit.design import Drawing, KitDesign, Page, Section
from boardside.firmware.kit.markers import draw_marked_board
from boardside.firmware.kit.optics import WIDE_SHARE, camera_for
from boardside.firmware.kit.pen import INK, LEADING, PLAIN, WHITE, Pen, fit_size, printable, tint, wrap_text
from boardside.firmware.language import catalogue_of
from boardside.vision.appearance import Box, Sheet, middle

WIDTH_MM, HEIGHT_MM = 184, 258
"""The text pages' frame, centred on either paper."""
ACCENT, GUIDE, WARNING, FOLD = "#1663d0", "#8b96a5", "#c2281f", "#ef4f4a"
BODY_MM = 3.9
RULES_MM, SMALLEST_MM = 4.2, 3
RULER_MM = 100
RULER_TOP_MM, LOWEST_MM = 212, 252
"""Where the ruler lies, and the last baseline that is clear of the footer."""
CUT_GAP_MM = 1


def _frame_corner(pen: Pen) -> tuple[float, float]:
    """The top left corner of the text frame on this pen's paper."""
    return (pen.size[0] - WIDTH_MM) / 2, (pen.size[1] - HEIGHT_MM) / 2


def _largest_size(size: float, fits: Callable[[float], bool]) -> float:
    """The largest size of type that `fits`, from `size` down in tenths of a millimetre."""
    sizes = (tenths / 10 for tenths in range(round(10 * size), 10 * SMALLEST_MM, -1))
    return next(filter(fits, sizes), SMALLEST_MM)


def _text_height(text: str, width: float, size: float) -> float:
    return len(wrap_text(text, width, size)) * size * LEADING


def _draw_heading(pen: Pen, design: KitDesign, title: str) -> None:
    """Draw a page's title and its footer."""
    pen.text(0, 9, title, fit_size(title, 10, WIDTH_MM), ACCENT)
    about = ["Boardside", printable(design.title)]
    if design.edition:
        about.append(pen.gettext("board {digest}").format(digest=design.edition))
    about.append(pen.gettext("kit version {number}").format(number=design.version))
    pen.label(WIDTH_MM / 2, HEIGHT_MM, " · ".join(about), 3, WIDTH_MM, GUIDE, PLAIN)


def _assembly_steps(design: KitDesign) -> tuple[tuple[str, str], ...]:
    """The title and the text of each step of making the kit."""
    words, sheets = catalogue_of(design.language), len(design.sheets)
    cut = (
        words.gettext("Cut pages 2 to {last} along their dashed frames.").format(last=sheets + 1)
        if sheets > 1
        else words.gettext("Cut page 2 along its dashed frame.")
    )
    keep = words.gettext("Keep the white paper around the black squares: the camera finds the board by them.")
    return (
        (
            words.pgettext("step", "Print"),
            words.gettext(
                "Print in colour, one-sided, on plain matt paper, at 100% or actual size. Check the ruler. "
                "A little smaller is fine, if all pages are printed alike."
            ),
        ),
        (words.pgettext("step", "Cut the board"), f"{cut} {keep}"),
        (
            words.pgettext("step", "Tape it"),
            words.gettext(
                "Lay the sheets edge to edge as in the picture, and tape them on the back. Tape on the "
                "front would shine. It need not be perfectly straight."
            )
            if sheets > 1
            else words.gettext(
                "Tape the sheet to the table or to card, on its back. Tape on the front would shine."
            ),
        ),
        (words.pgettext("step", "Make the pieces"), design.making),
        (
            words.pgettext("step", "Play"),
            words.gettext(
                "Hang the camera about {height} cm ({wide} cm if it is wide-angle) above the middle of the "
                "board, with the long side across the picture. Switch on, and read the rules aloud."
            ).format(
                height=(height := camera_for(design.size_mm).height_cm), wide=round(height * WIDE_SHARE)
            ),
        ),
    )


def _draw_steps(pen: Pen, design: KitDesign) -> None:
    needs = (
        pen.gettext("A colour printer, scissors, glue, tape, a cereal box and an hour.")
        if len(design.sheets) > 8
        else pen.gettext("A colour printer, scissors, glue, tape, a cereal box and half an hour.")
    )
    pen.text(0, 31, pen.gettext("You need"), 5.6, ACCENT)
    y, steps = pen.paragraph(0, 38, needs, 96, BODY_MM), _assembly_steps(design)
    room = RULER_TOP_MM - y
    size = _largest_size(
        BODY_MM, lambda size: sum(11.2 + _text_height(text, 88, size) for _, text in steps) <= room
    )
    for number, (title, text) in enumerate(steps, 1):
        pen.dot(3.6, y + 4.4, 3.6, ACCENT)
        pen.text(3.6, y + 6.1, str(number), 5, WHITE, 0.5)
        pen.text(10, y + 6.1, title, 5)
        y = pen.paragraph(10, y + 12.2, text, 88, size) - 1


def draw_first_page(pen: Pen, design: KitDesign) -> None:
    """Draw the instructions: the assembled board, the steps, a ruler and the safety warning."""
    notes = [(pen.gettext("Other pieces"), design.piece_advice)]
    y = 152.0
    if design.edition:
        notes.insert(0, (pen.gettext("This board"), _describe_own_board(pen, design)))
        y = 35 + min(112, 80 * design.size_mm[1] / design.size_mm[0])
    room = RULER_TOP_MM - y + 3
    size = _largest_size(
        BODY_MM, lambda size: sum(9.5 + _text_height(text, 80, size) for _, text in notes) <= room
    )
    with pen.at(*_frame_corner(pen)):
        _draw_heading(pen, design, printable(design.title))
        pen.text(0, 17, design.tagline, fit_size(design.tagline, 4.6, WIDTH_MM, PLAIN), font=PLAIN)
        _draw_assembled_board(pen, design, (104, 25, 80, 112))
        _draw_steps(pen, design)
        for title, text in notes:
            pen.text(104, y, title, 5, ACCENT)
            y = pen.paragraph(104, y + 6.5, text, 80, size) + 3
        _draw_ruler(pen, RULER_TOP_MM)
        _draw_warning(pen)


def _draw_warning(pen: Pen) -> None:
    pen.box((0, 234, WIDTH_MM, 16), "#fff1ee", WARNING, 0.6, radius=3)
    pen.polygon([(10, 237), (15.6, 247), (4.4, 247)], WARNING, WARNING, 1)
    pen.text(10, 246, "!", 8, WHITE, 0.5)
    danger = pen.gettext("Small parts can choke children under three.")
    pen.text(20, 241, danger, fit_size(danger, 4.8, WIDTH_MM - 23), WARNING)
    pen.text(20, 246.6, pen.gettext("Keep pieces, coins and pawns away from them."), BODY_MM, font=PLAIN)


def _describe_own_board(pen: Pen, design: KitDesign) -> str:
    (width, height), (across, down) = design.size_mm, camera_for(design.size_mm).pixels
    return pen.gettext(
        "It is {width} x {height} cm, and needs a camera of {across} x {down} pixels "
        "or more. Give Boardside the board's file with --board. If you change the map, print it again."
    ).format(width=round(width / 10), height=round(height / 10), across=across, down=down)


def _draw_assembled_board(pen: Pen, design: KitDesign, where: Box) -> None:
    """Draw the whole board in small, with each sheet's outline and letter."""
    x, y, width, height = where
    scale = min(width / design.size_mm[0], height / design.size_mm[1])
    with pen.at(x + (width - scale * design.size_mm[0]) / 2, y, scale):
        draw_marked_board(pen, design)
        for sheet in design.sheets:
            pen.box(sheet.box, None, INK, 1.6)
            across, down = middle(sheet.box)
            pen.dot(across, down, 22, WHITE, INK, 2)
            pen.text(across, down + 11, sheet.name, 32, INK, 0.5)


def _draw_ruler(pen: Pen, y: float) -> None:
    pen.path(f"M 2 {y} L {2 + RULER_MM} {y}", None, INK, 0.3)
    for tick in range(RULER_MM + 1):
        length = 5 if tick % 10 == 0 else 3.4 if tick % 5 == 0 else 2
        pen.path(f"M {2 + tick} {y} L {2 + tick} {y + length}", None, INK, 0.2)
        if tick % 10 == 0:
            pen.text(2 + tick, y + 9, str(tick // 10), 3.4, INK, 0.5, PLAIN)
    text = pen.gettext("At the right size, this ruler is 10 cm long: just under 4 inches.")
    pen.paragraph(110, y + 5, text, 74, BODY_MM)


def draw_sheet(pen: Pen, design: KitDesign, sheet: Sheet) -> Box:
    """Draw one sheet of the board inside a cutting line. Returns the part of the page that is kept."""
    left, top, width, height = sheet.box
    x, y = round((pen.size[0] - width) / 2, 2), round((pen.size[1] - height) / 2, 2)
    with pen.clipped((x, y, width, height)), pen.at(x - left, y - top):
        draw_marked_board(pen, design, sheet.box)
    west, east, north, south = x - 0.4, x + width + 0.4, y - 0.4, y + height + 0.4
    pen.path(
        f"M {west} {north} L {east} {north} {east} {south} {west} {south} Z", None, GUIDE, 0.25, (2, 1.5)
    )
    with pen.at(x - 1.4, y + height / 2, turn=-90):
        advice = (
            pen.gettext("Sheet {letter} of board {digest}: cut along the dashed frame")
            if design.edition
            else pen.gettext("Sheet {letter}: cut along the dashed frame")
        )
        pen.text(0, 0, advice.format(letter=sheet.name, digest=design.edition), 2.6, GUIDE, 0.5, PLAIN)
    return x, y, width, height


def draw_cut_outs(pen: Pen, design: KitDesign, page: Page) -> dict[str, Box]:
    """Draw a page of things to cut out. Returns where the first of each piece lies on the paper."""
    left, top = _frame_corner(pen)
    with pen.at(left, top):
        _draw_heading(pen, design, page.title)
        pen.paragraph(0, 17, page.advice, WIDTH_MM, BODY_MM)
        boxes = page.draw(pen)
    return {name: (round(left + x, 2), round(top + y, 2), w, h) for name, (x, y, w, h) in boxes.items()}


def cut_out(pen: Pen, draw: Drawing, diameter_mm: float, x: float, y: float) -> None:
    """A disc in a square of cutting lines, with its corners marked for snipping."""
    half = (diameter_mm + CUT_GAP_MM) / 2
    side = half * math.tan(math.pi / 8)
    with pen.at(x, y):
        pen.box((-half, -half, 2 * half, 2 * half), None, GUIDE, 0.2)
        for turn in range(0, 360, 90):
            with pen.at(0, 0, turn=turn):
                pen.path(f"M {side} {half} L {half} {side}", None, GUIDE, 0.15, (0.6, 0.8))
        draw(pen)


def fold_line(pen: Pen, x: float, y: float, length: float) -> None:
    """Red dashes in place of a cutting line, with their middle at this point."""
    line = f"M {x - length / 2 + 0.3} {y} L {x + length / 2 - 0.3} {y}"
    pen.path(line, None, WHITE, 0.4)
    pen.path(line, None, FOLD, 0.35, (1.6, 1.2))


def draw_rules(pen: Pen, design: KitDesign, title: str, sections: tuple[Section, ...]) -> None:
    """Draw a page of rules, in the largest type in which its sections fit."""

    def fits(size: float) -> bool:
        depths = (max(12.6 + _text_height(each.text, WIDTH_MM - 38, size), 35) for each in sections)
        return 19 + sum(depths) - size * LEADING <= LOWEST_MM

    size = _largest_size(RULES_MM, fits)
    with pen.at(*_frame_corner(pen)):
        _draw_heading(pen, design, title)
        y = 19.0
        for section in sections:
            with pen.at(16, y + 16):
                section.picture(pen)
            pen.text(38, y + 6, section.heading, 5.6, ACCENT)
            y = max(pen.paragraph(38, y + 12.6, section.text, WIDTH_MM - 38, size), y + 35)


def draw_die(pen: Pen) -> None:
    with pen.at(0, 0, turn=-10):
        pen.box((-11, -11, 22, 22), WHITE, INK, 1, radius=4)
        for x, y in ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)):
            pen.dot(x * 5.6, y * 5.6, 2.1, INK)


def draw_button(pen: Pen) -> None:
    pen.box((-13, 1, 26, 10), tint(INK, 0.3), INK, 1, radius=2.5)
    pen.path("M -9 1 C -9 -10 9 -10 9 1 Z", WARNING, INK, 1)
    pen.path("M 0 -10.5 L 0 -14 M -7 -8.6 L -9.4 -11.4 M 7 -8.6 L 9.4 -11.4", None, INK, 1)
