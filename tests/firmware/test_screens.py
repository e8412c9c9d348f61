import itertools

import numpy as np
import pytest
from PIL import Image

from engine.chores import Chore
from engine.game import Refusal
from engine.games.migration.pieces import PENGUINS
from firmware.games import game_named
from firmware.games.migration.words import REFUSALS
from firmware.games.souvenirs import words as souvenirs_words
from firmware.screens import trouble
from firmware.screens.canvas import FONTS, Screen
from firmware.screens.icons import die
from tests.firmware.gallery import DOCS, GALLERIES, sheet
from tests.referee.table import begun
from vision.arrays import blobs

PACK = game_named("migration")


@pytest.mark.parametrize("name", GALLERIES)
def test_the_screens_are_the_ones_in_the_docs_and_none_is_clipped(name):
    """After a deliberate change, run `python -m tests.firmware.gallery` and look at the picture."""
    drawn = list(GALLERIES[name]())
    assert [screen.words for screen in drawn if screen.overflowed] == []
    now, stored = np.asarray(sheet([screen.image for screen in drawn])), np.asarray(Image.open(DOCS / name))
    assert now.shape == stored.shape
    # Rasterisers may round an icon's edge differently. A changed word is more than this on one screen.
    cells = (now != stored)[10:, 10:].reshape(-1, 138, 6, 266)
    assert cells.sum(axis=(1, 3)).max() <= 4 * 24


@pytest.mark.parametrize("reason", [*REFUSALS, "steps-left", "missing", "extra", "mend", "not-yet"])
def test_every_reason_fits_with_the_longest_names(reason):
    for piece, place in itertools.product([*PENGUINS, "ship:orange"], ["g10", "cabana:purple"]):
        repair = (Chore(piece, 3, "g10", "colony:red"),)
        screen = trouble.mistake(
            PACK,
            Refusal("M0", reason, piece, place, (12, 6)[: 1 + (reason == "too-far")], repair),
            "yellow",
            6,
        )
        assert not screen.overflowed, screen.words


@pytest.mark.parametrize("reason", souvenirs_words.REFUSALS)
def test_every_reason_of_souvenirs_fits_with_the_longest_name(reason):
    for repair in ((), (Chore("traveller:motocross", 1, "g8", "b4"),)):
        refusal = Refusal("S0", reason, "traveller:motocross", "g8", (24, 6), repair)
        assert not trouble.mistake(game_named("souvenirs"), refusal, "motocross", 6).overflowed


@pytest.mark.parametrize("font", FONTS, ids=lambda font: font.name)
def test_text_stays_inside_its_area(font):
    screen, area = Screen(), (20, 20, font.width("Hbg7y?"), font.capital + font.below)
    screen.text("Hbg7y?", area, font)
    left, top, right, bottom = screen.image.getbbox()
    assert min(left - area[0], top - area[1], area[0] + area[2] - right, area[1] + area[3] - bottom) >= 0


def test_text_that_cannot_fit_is_noticed():
    screen = Screen()
    screen.text("word " * 60, (0, 0, 128, 64))
    assert screen.overflowed


@pytest.mark.parametrize("size", [15, 49])
@pytest.mark.parametrize("face", range(1, 7))
def test_the_die_shows_its_pips(face, size):
    pips = np.asarray(die(0, size)) & ~np.asarray(die(face, size))
    assert len(blobs(pips.astype(np.uint8), 0)) == face


def test_the_die_tumbles_and_lands():
    table = begun(dice=[4]).press(wait=0)
    frames = [table.wait(0.1).screen.image.tobytes() for _ in range(10)]
    assert len(set(frames[:6])) == 6
    assert len(set(frames[7:])) == 1
