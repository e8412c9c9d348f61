import json

import cv2
import numpy as np
import pypdfium2
import pytest

from firmware.games import game_named, kit_reader
from firmware.kit.markers import BUILT_IN_IDS, CUSTOM_BOARD_IDS, MARKER_CARD_IDS
from firmware.kit.writer import PAPERS
from tests.firmware.running import DATA, boardside
from tests.notation import BOARD, GAME
from tests.vision.scenes import BUSY, TABLE, shot, verdict

PX_PER_MM = 3
PRINTER_MARGIN_MM = 6.35


@pytest.fixture(scope="module", params=PAPERS)
def kit(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit") / "new folder"
    assert boardside("kit", "--game", "migration", "--paper", request.param, "--out", folder).code == 0
    document = pypdfium2.PdfDocument(folder / "kit.pdf")
    pages = [page.render(scale=PX_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy() for page in document]
    yield json.loads((folder / "layout.json").read_text()), document, pages
    document.close()


def cut(pages, number, box):
    left, top, width, height = (round(length * PX_PER_MM) for length in box)
    return pages[number - 1][top : top + height, left : left + width]


def test_pages_are_vector_and_inside_the_printers_margins(kit):
    layout, document, pages = kit
    assert len(pages) == 8
    for page, picture in zip(document, pages, strict=True):
        assert np.allclose(np.array(page.get_size()) * 25.4 / 72, PAPERS[layout["paper"]], atol=0.1)
        assert not list(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        left, top, width, height = (
            np.array(cv2.boundingRect((picture.min(axis=2) < 245).astype(np.uint8))) / PX_PER_MM
        )
        across, down = PAPERS[layout["paper"]]
        assert min(left, top, across - left - width, down - top - height) >= PRINTER_MARGIN_MM


def test_the_first_page_warns_and_its_ruler_is_ten_centimetres(kit):
    _, document, pages = kit
    assert "choke children under three" in document[0].get_textpage().get_text_range()
    lines = cv2.morphologyEx(
        (pages[0].max(axis=2) < 200).astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, 280), np.uint8)
    )
    lengths = cv2.connectedComponentsWithStats(lines)[2][1:, cv2.CC_STAT_WIDTH] / PX_PER_MM
    assert np.abs(lengths - 100).min() < 0.8


def test_squares_are_40_mm_and_none_lies_across_a_seam(kit):
    layout, _, _ = kit
    assert set(layout["places"]) == set(BOARD.cells)
    for name, (x, y, width, height) in layout["places"].items():
        assert (width, height) == (80 if ":" in name else 40, 40)
        holds = [
            left <= x and top <= y and x + width <= left + wide and y + height <= top + high
            for (left, top), (_, _, wide, high) in (
                (sheet["at"], sheet["crop"]) for sheet in layout["sheets"]
            )
        ]
        assert sum(holds) == 1


@pytest.mark.parametrize("corners", ["round", "left on"])
def test_the_printed_pages_cut_out_by_the_layout_are_read(kit, corners):
    layout, _, pages = kit
    tiles = [cut(pages, sheet["page"], sheet["crop"]) for sheet in layout["sheets"]]
    board = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    assert set(layout["pieces"]) == set(GAME.pieces)
    for item in TABLE.arrange(GAME.dressed(BUSY)):
        face = cut(pages, *map(layout["pieces"][item.piece].get, ("page", "box")))
        half = len(face) // 2
        keep = np.hypot(*np.mgrid[-half:half, -half:half] + 0.5) <= half * (1 if corners == "round" else 1.42)
        x, y = round(item.x * PX_PER_MM), round(item.y * PX_PER_MM)
        board[y - half : y + half, x - half : x + half][keep] = face[keep]
    assert verdict(kit_reader().read(shot(board))) == "exact"


def test_kit_version_1_is_drawn_as_it_was_printed():
    """People's printed boards are read against this art. To change it, add a version with new marker ids."""
    pack = game_named("migration")
    pictures = {
        "board": pack.appearance.empty,
        **{s.name.replace(":", "-"): s.picture for s in pack.appearance.samples},
    }
    for name, picture in pictures.items():
        printed = cv2.imread(str(DATA / "migration-kit-1" / f"{name}.png"))
        assert cv2.blur(cv2.absdiff(picture, printed), (5, 5)).max() < 24, name
    assert [marker for sheet in pack.kit.sheets for marker in sheet.markers] == list(range(16))


def test_the_ranges_of_marker_ids_share_out_the_dictionary():
    assert [*BUILT_IN_IDS, *CUSTOM_BOARD_IDS, *MARKER_CARD_IDS] == list(range(1000))
