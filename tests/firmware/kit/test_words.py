"""The kits' words, in each language."""

import re
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from boardside.firmware.games import all_games, game_named
from boardside.firmware.kit.pages import HEIGHT_MM, WIDTH_MM
from boardside.firmware.kit.pen import printable
from boardside.firmware.kit.tiling import overlaps
from boardside.firmware.kit.writer import PAPERS
from boardside.firmware.language import LANGUAGES, _, in_language
from boardside.firmware.locale import catalogue
from boardside.firmware.web.art import kit_pdf
from tests.support.boards import sample
from tests.support.editions import printed, words_on

PACKS = {**all_games(), **{name: sample(name) for name in ("tiny", "ocean", "maze")}}
PICTURE_OF_THE_BOARD = (104, 25, 80, 112)
SAME_IN_BOTH = {
    "boardside",
    "lego",
    "real",
    "kit",
    "iceberg",
    "icebergs",
    "euro",
    "final",
    "has",
    "tape",
    "ludo",
    "dice",
}


def text_of(kit):
    return " ".join(map(words_on, printed(kit)))


def lines_on(page):
    """Each run of text, as a box in the page's frame."""
    text, (left, top) = page.get_textpage(), np.subtract(PAPERS["letter"], (WIDTH_MM, HEIGHT_MM)) / 2
    edges = np.array([text.get_rect(index) for index in range(text.count_rects())]) * 25.4 / 72
    return [(x - left, PAPERS["letter"][1] - top - up, to - x, up - y) for x, y, to, up in edges]


def check_layout(kit, document):
    """No text leaves the frame, or lies on other text."""
    first, *pages = document
    on_first = [box for box in lines_on(first) if not overlaps(box, PICTURE_OF_THE_BOARD) or box[0] < 100]
    for boxes in (on_first, *map(lines_on, pages[len(kit.sheets) :])):
        assert [pair for pair in combinations(boxes, 2) if overlaps(*pair)] == []
        assert all(x > -1 and y > 0 and x + w <= WIDTH_MM and y + h < HEIGHT_MM + 1 for x, y, w, h in boxes)


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * bool(pack.board_text)) for name, pack in PACKS.items()],
)
def test_the_text_fits_in_each_language_and_a_spanish_kit_has_no_english_word(name):
    kit, words = PACKS[name].kit, {}
    for code in LANGUAGES:
        document = printed(kit.in_language(code), "letter")
        check_layout(kit.in_language(code), document)
        text = " ".join(map(words_on, document)).replace(kit.title * bool(kit.edition), "")
        words[code] = set(re.findall(r"\b[^\W\d]{3,}\b", text.lower()))
    if name != "ocean":
        assert words["en"] & words["es"] <= SAME_IN_BOTH | ({"board"} if kit.edition else set())  # --board


def test_the_fonts_have_every_spanish_letter():
    letters = {
        letter
        for message in catalogue.read("es")
        if any(
            re.search("kit|art|cards|rule_pages|cut_outs|labels|squares", file)
            for file, _line in message.locations
        )
        for letter in "".join(catalogue.forms(message.string)).replace("\n", "")
    }
    assert letters >= set("¿¡áéíóúüñÑ")
    assert printable(text := "".join(letters)) == text


def test_the_spanish_board_names_things_as_the_screen_does():
    pack = game_named("migration")
    board = " ".join(words_on(page) for page in [*printed(pack.kit.in_language("es"))][1:5]).lower()
    with in_language("es"):
        names = [pack.words.place(place) for place in ("colony:red", "cabana:red")]
        names += [*map(pack.words.player, pack.rules.board.teams), pack.words.title(), _("harbour")]
    assert [name for name in names if name.lower() not in board] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", all_games())
def test_the_rules_name_the_house_rules_and_do_without_the_device(game, language):
    headings = {section.heading for page in PACKS[game].kit.in_language(language).rules for section in page}
    named = {"own_die": "Our own die", "little_ones": "Little ones"}
    wanted = ["With Boardside switched off", *filter(None, map(named.get, PACKS[game].rules.options))]
    with in_language(language):
        assert headings >= {*map(_, wanted)}
        assert (_("Our own cards") in headings) == (game == "migration")


def test_the_child_chooses_the_souvenir_and_swapped_numbers_are_explained():
    text = text_of(PACKS["souvenirs"].kit)
    assert "Which souvenir would you like? Choose any on your card" in text
    assert "If you swap numbers in the menu, the colours no longer match" in text


def test_the_page_prints_the_kit_in_the_devices_language():
    for code, title in (("es", "Pingüinos de viaje"), ("en", "Vacation Migration")):
        with in_language(code):
            assert words_on(pypdfium2.PdfDocument(kit_pdf(game_named("migration"), "a4"))[0]).startswith(
                title
            )
