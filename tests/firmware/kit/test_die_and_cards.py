"""The die and the ships' decks, as they are on paper."""

from collections import Counter

import cv2
import numpy as np
import pytest

from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.games.migration import cards
from boardside.firmware.kit import die
from boardside.firmware.kit.pages import HEIGHT_MM, WIDTH_MM
from boardside.firmware.kit.writer import PAPERS
from tests.support.boards import migration, sample
from tests.support.editions import printed, words_on

PX_PER_MM = 4
CORNER = np.subtract(PAPERS["a4"], (WIDTH_MM, HEIGHT_MM)) / 2
POINTS_PER_MM = 72 / 25.4
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def picture_of(page):
    # PDFium rounds the size up, so stay a hair below the exact scale.
    return page.render(scale=PX_PER_MM / POINTS_PER_MM * (1 - 1e-6)).to_numpy()[..., :3].copy()


def around(picture, middle, size):
    left, top = np.round((CORNER + middle - np.divide(size, 2)) * PX_PER_MM).astype(int)
    return picture[top : top + round(size[1] * PX_PER_MM), left : left + round(size[0] * PX_PER_MM)]


def net_on(picture):
    """The spots on each face, and the sides that have a grey tab."""
    spots, tabs = {}, set()
    for cell in np.ndindex(3, 4):
        dark = around(picture, die.face_middle(cell), (die.FACE_MM - 3,) * 2).max(axis=2) < 100
        solid = cv2.erode(dark.astype(np.uint8), np.ones((2 * PX_PER_MM,) * 2, np.uint8))
        if count := cv2.connectedComponents(solid)[0] - 1:
            spots[cell] = count
    for cell in spots:
        for side in SIDES:
            beyond = die.face_middle(cell) + np.multiply(side, die.FACE_MM / 2 + die.TAB_MM - 1.5)
            if 200 < np.median(around(picture, beyond, (1.5, 1.5))) < 240:
                tabs.add((cell, side))
    return spots, tabs


def folded(cells):
    """For each face, the directions in space of the page's x, its y, and the outside."""
    axes, todo = {min(cells): np.eye(3, dtype=int)}, [min(cells)]
    while todo:
        cell = todo.pop()
        across, down, out = axes[cell]
        for x, y in SIDES:
            if (beyond := (cell[0] + x, cell[1] + y)) in cells and beyond not in axes:
                axes[beyond] = (-x * out, down, x * across) if x else (across, -y * out, y * down)
                todo.append(beyond)
    return axes


@pytest.mark.parametrize(
    "pack",
    [game_named("migration"), game_named("souvenirs"), sample("tiny"), sample("maze")],
    ids=lambda pack: pack.rules.name,
)
def test_the_last_page_folds_into_a_die_with_one_tab_on_each_seam(pack):
    document = printed(pack.kit)
    spots, tabs = net_on(picture_of(document[len(document) - 1]))
    axes = folded(spots)
    faces = {tuple(axes[cell][2]): count for cell, count in spots.items()}
    assert sorted(faces.values()) == [1, 2, 3, 4, 5, 6]
    assert {count + faces[tuple(-np.array(out))] for out, count in faces.items()} == {7}

    def edge(cell, side):
        across, down, out = axes[cell]
        return tuple(side[0] * across + side[1] * down + out)

    loose = [(cell, s) for cell in spots for s in SIDES if (cell[0] + s[0], cell[1] + s[1]) not in spots]
    seams = Counter(edge(*each) for each in loose)
    assert [*seams.values()] == [2] * 7
    assert sorted(edge(*tab) for tab in tabs) == sorted(seams)


def decks_in(document):
    """Each deck's faces in words, and its backs as pictures."""
    decks = {"blue": ([], []), "orange": ([], [])}
    for page, (faces, backs) in (
        (page, decks[deck])
        for page in document
        for deck in decks
        if f"The {deck} ship's cards" in words_on(page)
    ):
        picture, text = picture_of(page), page.get_textpage()
        for x, y in map(cards.fold_of, range(cards.ON_A_PAGE)):
            left, bottom = CORNER[0] + x - cards.WIDE_MM / 2, PAPERS["a4"][1] - CORNER[1] - y
            box = np.array([left, bottom, left + cards.WIDE_MM, bottom + cards.HIGH_MM]) * POINTS_PER_MM
            if face := text.get_text_bounded(*box).strip():
                faces.append(face)
                backs.append(
                    around(picture, (x, y + cards.HIGH_MM / 2), (cards.WIDE_MM - 2, cards.HIGH_MM - 2))
                )
    return decks


def test_both_decks_have_one_to_eight_and_two_free_cards_that_look_alike_face_down():
    (blue, blue_backs), (orange, orange_backs) = decks_in(printed(game_named("migration").kit)).values()
    assert blue == orange == [*"12345678", "Free", "Free"]
    for backs in (blue_backs, orange_backs):
        assert max(cv2.blur(cv2.absdiff(back, backs[0]), (5, 5)).max() for back in backs) < 24
        assert (backs[0].min(axis=2) < 60).mean() > 0.7
    assert cv2.absdiff(blue_backs[0], orange_backs[0]).mean() > 60


def test_a_board_of_ones_own_prints_its_own_decks_on_as_many_pages_as_they_take():
    rows = "red . green / O1 . . / = = = / B1 B99 . / red . green"
    pack = parse_board(migration(rows, f'blue = [{"1, 99, " * 11}"free"]\norange = ["free"]'))
    faces = [faces for faces, _ in decks_in(printed(pack.kit)).values()]
    assert [*map(Counter, faces)] == [{"1": 11, "99": 11, "Free": 1}, {"Free": 1}]
