"""Every refusal that marking a board can bring is worded for the page, in each language."""

import ast
import random
import re
from string import Formatter
from unittest import mock

import pytest

from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.firmware.games import all_games
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.language import catalogue_of, in_language
from boardside.firmware.teach import mistakes, steps
from tests.support import carnival, meadow
from tests.support.paths import ROOT

WORDING = mistakes.MISTAKES | {
    reason: text for pack in all_games().values() for reason, text in pack.drafting.terms.mistakes.items()
}
GRID = {"game": "migration", "columns": 7, "rows": 11}


def causes():
    """Each reason that is written out in a call of `Cause.of`, with the names of its facts."""
    for file in (*(ROOT / "engine").rglob("*.py"), *(ROOT / "firmware").rglob("*.py")):
        for call in ast.walk(ast.parse(text) if "Cause.of" in (text := file.read_text()) else ast.Pass()):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "Cause.of":
                for node in ast.walk(call.args[0]):
                    if isinstance(node, ast.Constant):
                        yield node.value, {each.arg for each in call.keywords}


def begun(game, picture):
    room = steps.LessonSession(mock.Mock())
    room.take("photograph", {"game": game}, picture)
    return room


def refusal(room, step="lay-out", frame=None, **order):
    with pytest.raises(BadInput) as error:
        room.take(step, order, frame)
    return str(error.value)


def test_every_cause_has_words_in_spanish_that_need_only_its_facts():
    found = dict(causes())
    assert {*WORDING} - {*found} == {mismatch.name for mismatch in mistakes.TROUBLES}
    for reason, facts in found.items():
        assert {name for _text, name, *_rest in Formatter().parse(WORDING[reason]) if name} <= facts, reason
    assert [text for text in WORDING.values() if catalogue_of("es").gettext(text) == text] == []


def test_whatever_is_tapped_on_a_grid_is_refused_in_whole_spanish_sentences():
    room, luck, heard = begun("migration", carnival.picture(Position())), random.Random(1), set()
    spanish = {
        r: re.sub(r"\\{\w+\\}", r"\\w+", re.escape(catalogue_of("es").gettext(t))) for r, t in WORDING.items()
    }
    with in_language("es"):
        for _try in range(200):
            marks = steps.make_blank_grid(GRID)
            for number in range(1, 3):
                mark, line = luck.choice(room.view["palette"]), luck.randrange(11)
                for column in range(7) if luck.random() < 0.2 else [luck.randrange(7)]:
                    if mark.text != "=":
                        marks[line][column] = mark.text + str(10 * number + column) * mark.numbered
            text = refusal(room, marks=marks, corners=[[9, 9]] * 4)
            if "cuadrícula es demasiado pequeña" not in text:  # the marks were right, unlike the corners
                assert re.fullmatch(f"(({'|'.join(spanish.values())}) ?)+", text), text
                heard |= {reason for reason, pattern in spanish.items() if re.search(pattern, text)}
    assert len(heard) >= 8


def test_a_board_files_mistake_stays_english():
    with (
        in_language("es"),
        pytest.raises(BadInput, match=r"line 3: the map needs exactly 24 token dots \(T\)"),
    ):
        parse_board('format = 1\ngame = "souvenirs"\nmap = "T T"')


def test_a_map_with_more_columns_than_letters_is_refused():
    with pytest.raises(BadInput, match="a map has 3 to 16 columns, not 30"):
        parse_board('format = 1\ngame = "migration"\nmap = """\n' + (". " * 29 + "x\n") * 5 + '"""')


@pytest.mark.parametrize("count", [2, 100, -1, 7.5, None])
def test_a_refused_size_says_what_is_allowed(count):
    with pytest.raises(BadInput, match="3 to 16 columns and 5 to 20 rows"):
        steps.make_blank_grid(GRID | {"columns": count})


def test_dots_are_called_by_the_numbers_on_the_picture():
    room = begun("souvenirs", meadow.picture(Position()))
    points = carnival.pixels(list(meadow.DOTS.values()), meadow.SIZE_MM).tolist()
    dots, lines = [[*point, n < 24] for n, point in enumerate(points)], [[n, n + 1] for n in range(29)]
    assert refusal(room, dots=[], lines=[]) == "Mark the board's dots on the picture first."
    assert " to dot 30." in refusal(room, dots=dots, lines=lines[:-1])
    assert "meet at dot 1." in refusal(room, dots=dots, lines=[[0, n] for n in range(1, 10)] + lines)
    assert "The name has a character" in refusal(room, dots=dots, lines=lines, title="\x07")
    dots[6][:2] = points[5][0] + 9, points[5][1]
    assert refusal(room, dots=dots, lines=lines).startswith("Dots 6 and 7 are too close for a piece")
