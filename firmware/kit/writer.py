"""Writing a kit's two files: `kit.pdf`, and `layout.json`, which says where everything is printed."""

import json
from pathlib import Path

from boardside.firmware.kit import pages
from boardside.firmware.kit.design import KitDesign
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import catalogue_of

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LAYOUT_FORMAT = 1


def make_kit(design: KitDesign, paper: str) -> tuple[bytes, dict[str, object]]:
    """The PDF, and the layout that describes it."""
    title = catalogue_of(design.language).gettext("{game}: the printable kit").format(game=design.title)
    pen = Pen(PAPERS[paper], title)
    pen.language = design.language
    with pen.page():
        pages.draw_first_page(pen, design)
    sheets = []
    for number, sheet in enumerate(design.sheets, 2):
        with pen.page():
            sheets.append({"page": number, "crop": pages.draw_sheet(pen, design, sheet), "at": sheet.box[:2]})
    found: dict[str, dict[str, object]] = {}
    for number, page in enumerate(design.cut_outs, len(sheets) + 2):
        with pen.page():
            found = {
                name: {"page": number, "box": box}
                for name, box in pages.draw_cut_outs(pen, design, page).items()
            } | found
    for index, sections in enumerate(design.rules):
        with pen.page():
            heading = pen.gettext("How to play, continued") if index else pen.gettext("How to play")
            pages.draw_rules(pen, design, heading, sections)
    for page in design.extras:
        with pen.page():
            pages.draw_cut_outs(pen, design, page)
    pieces = {
        piece.name: {**found[piece.name], "shape": "disc", "colour": piece.colour} for piece in design.pieces
    }
    about = {"format": LAYOUT_FORMAT, "game": design.game, "kit_version": design.version, "paper": paper}
    about["language"] = design.language
    if design.edition:
        about["board"] = design.edition
    return pen.finish(), {**about, "sheets": sheets, "places": dict(design.places), "pieces": pieces}


def write_kit(design: KitDesign, paper: str, folder: Path) -> None:
    """Write `kit.pdf` and `layout.json` into a folder."""
    pdf, layout = make_kit(design, paper)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kit.pdf").write_bytes(pdf)
    (folder / "layout.json").write_text(json.dumps(layout, indent=1) + "\n", encoding="utf-8")
