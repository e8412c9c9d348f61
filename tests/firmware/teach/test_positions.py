"""A lesson of two photographs, for pieces of any shape; and what the reader goes on learning in play."""

import random
from contextlib import closing
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.taught_board import PLACES, random_position
from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.firmware import teach
from boardside.firmware.games.board_files import read_board
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.taught import limits
from boardside.firmware.teach import for_game
from boardside.vision.appearance import middle
from boardside.vision.reader import Reader
from boardside.vision.taught import survey as surveys
from tests.support import carnival
from tests.support.carnival import drawn, picture, position, px, shot, simulated_lesson

PACK = read_board(carnival.BOARD_FILE)
TWO = {"c3": ["shark"], "e8": ["penguin:red", "penguin:red"]}


@cache
def whole_lesson():
    lesson = simulated_lesson()
    while asked := for_game.position_to_show(lesson, PACK):
        lesson = for_game.learn_pieces(lesson, PACK, asked, picture(position(asked)))
    return lesson


def reader_of(lesson):
    return Reader(
        [teach.Taught.from_bytes(teach.finish(lesson).to_bytes()).appearance("board", carnival.PILES)]
    )


def test_the_set_up_and_one_more_picture_teach_a_whole_game():
    lesson, board = whole_lesson(), position(random_position(random.Random(5)))
    assert [dict(each.position) for each in lesson.shown[:1]] == [
        {place: tuple(there) for place, there in PACK.rules.full_set_up.to_json().items()}
    ]
    assert (len(lesson.shown), {piece.name for piece in lesson.pieces}) == (2, set(PACK.rules.pieces))
    assert (teach.look_alikes(lesson).pairs, teach.look_alikes(lesson).misread) == ((), ())
    reading = reader_of(lesson).read(picture(board, turn=250, tint=(0.7, 0.9, 1), exposure=0.7))
    assert (reading.status, reading.pieces) == ("ok", board)


def test_a_team_may_be_smaller_than_the_one_asked_for():
    asked, there = ({"colony:red": ["penguin:red"] * count} for count in (5, 3))
    lesson = for_game.learn_pieces(simulated_lesson(), PACK, asked, picture(position(there)))
    assert (len(lesson.pieces[0].examples), teach.look_alikes(lesson).misread) == (3, ())


def with_shapes(placed, turn=0):
    """Square tiles with a letter, and meeples that lie flat."""
    drawing = drawn(Position())
    meeple = np.array(
        [
            (-3, -11),
            (3, -11),
            (4, -5),
            (11, -3),
            (11, 1),
            (5, 1),
            (9, 11),
            (-9, 11),
            (-5, 1),
            (-11, 1),
            (-11, -3),
            (-4, -5),
        ]
    )
    for number, (place, (shape,)) in enumerate(placed.items()):
        outline = meeple if shape == "meeple" else np.array([(-12, -12), (12, -12), (12, 12), (-12, 12)])
        points = (outline @ (1, 1j)) * np.exp(1j * turn * number) + complex(*middle(PLACES[place]))
        for shift, colour in (
            (1 + 1j, (50, 50, 50)),
            (0, (40, 90, 150) if shape == "meeple" else (190, 225, 240)),
        ):
            cv2.fillPoly(drawing, [np.array([px(z.real, z.imag) for z in points + shift])], colour)
        if shape == "tile":
            corner = px(*np.add(middle(PLACES[place]), (-5, 5)))
            cv2.putText(drawing, "AOMIS"[number % 5], corner, cv2.FONT_HERSHEY_SIMPLEX, 1.5, (30, 30, 30), 3)
    return shot(drawing)


def test_pieces_need_not_be_round_nor_a_kind_all_alike():
    shown = {"b3": ["tile"], "e9": ["tile"], "c8": ["meeple"], "f4": ["meeple"]}
    reader = reader_of(teach.learn_position(simulated_lesson(), shown, with_shapes(shown)))
    later = {
        "a2": ["meeple"],
        "d5": ["meeple"],
        "c7": ["tile"],
        "d7": ["tile"],
        "g10": ["tile"],
        "f2": ["meeple"],
    }
    reading = reader.read(with_shapes(later, turn=0.7))
    assert (reading.status, reading.pieces) == ("ok", position(later))


def test_a_carrier_is_known_by_what_lies_on_it():
    shown = {"c3": ["iceberg", "penguin:red"], "e8": ["penguin:red"]}
    lesson = teach.learn_position(simulated_lesson(), shown, picture(position(shown)))
    assert {piece.name: piece.carrier for piece in lesson.pieces} == {"penguin:red": False, "iceberg": True}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (TWO | {"b9": ["ship:blue"]}, "nothing shows on b9"),
        ({"c3": ["shark"]}, "something is on e8"),
        (TWO | {"e8": ["penguin:red"]}, "number of pieces on e8"),
        (TWO | {"e8": ["penguin:red"] * 4}, "number of pieces on e8"),
        (TWO | {"e8": ["red", "pink"]}, "two new kinds of piece share e8"),
        ({"z9": ["shark"]}, "no such place"),
        ({"c3": "shark"}, "must be a list"),
        ({"c3": [""]}, "printable"),
        ({"c3": []}, "1 to 200 pieces"),
        ({"c3": ["shark"] * 201}, "1 to 200 pieces"),
        ({"c3": [str(n) for n in range(25)]}, "at most 24 kinds"),
        ([("c3", "shark")], "maps each place"),
    ],
)
def test_a_picture_that_is_not_of_its_position(given, words):
    with pytest.raises(BadInput, match=words):
        teach.learn_position(simulated_lesson(), given, picture(position(TWO)))


def test_a_hand_in_the_picture_and_too_many_pictures():
    with pytest.raises(BadInput, match="a hand"):
        teach.learn_position(
            simulated_lesson(), TWO, shot(paint_hand(drawn(position(TWO)), middle(PLACES["b7"])))
        )
    full = replace(whole_lesson(), shown=whole_lesson().shown[:1] * limits.MOST_PICTURES)
    with pytest.raises(BadInput, match="at most 40 pictures"):
        teach.learn_position(full, TWO, picture(position(TWO)))


def test_a_lesson_that_cannot_read_its_own_pictures_is_not_done():
    first, second = whole_lesson().shown
    place = next(place for place, there in second.position.items() if there == ("ship:blue",))
    lesson = replace(
        whole_lesson(), shown=(first, replace(second, position={**second.position, place: ("shark",)}))
    )
    assert teach.look_alikes(lesson).misread == ((2, place),)
    with pytest.raises(BadInput, match=f"I can't read {place} in picture 2"):
        for_game.finish_board(lesson, PACK)
    assert teach.look_alikes(teach.forget(lesson, "shark")).misread == ()


def test_the_reader_follows_the_evenings_light_within_bounds():
    """A lamp that the board's own colours say nothing of turns the red counters pink, little by little."""
    lesson = teach.learn_position(simulated_lesson(), TWO, picture(position(TWO)))
    board, reader, fresh = position(TWO), reader_of(lesson), reader_of(lesson)
    drawing, empty = drawn(board), drawn(Position())
    red = (np.abs(drawing.astype(int) - empty).max(axis=2) > 0) & (drawing[..., 2] > 1.5 * drawing[..., 1])
    for blue in range(0, 150, 14):
        evening = shot(np.where(red[..., None], cv2.add(drawing, (blue, 0, 0, 0)), drawing))
        sight = reader.look(evening)
        assert (sight.reading.status, sight.reading.pieces) == ("ok", board), blue
        reader.learn(sight, board)
    assert fresh.read(evening).pieces != board
    assert reader.read(picture(board)).pieces == board
    (kit,) = reader._kits.values()
    assert len(kit.piece_finder._learnt["penguin:red"]) == surveys.MOST_LEARNT


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A game whose first roll is waiting, and the names of the examples that the reader has been given
    since."""
    monkeypatch.setattr("boardside.firmware.sim.rig.table_for", lambda game: carnival.table())
    monkeypatch.setattr(Rig, "shot_of", lambda rig, game: carnival.SHOT)
    learnt = []
    monkeypatch.setattr(
        surveys.TaughtPieceFinder, "learn", lambda _, each: learnt.extend(name for name, _ in each)
    )
    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource(1), library=Library(first=OwnBoard(PACK, carnival.taught())))

        def show(board):
            rig.set_moving()
            rig.show_board(PACK.rules.name, PACK.rules.dressed(board))
            rig.wait(1)

        show(
            Position.of([("a6", "shark"), *((f"colony:{t}", f"penguin:{t}") for t in ("red", "yellow") * 2)])
        )
        rig.press()
        show(rig.loop.state.ruling.position)
        assert sorted(learnt) == ["penguin:red"] * 2 + ["penguin:yellow"] * 2 + ["shark"]
        rig.press()
        rig.wait(1)
        learnt.clear()
        yield rig, show, learnt


def test_a_legal_move_teaches_once_a_press_makes_it_final(table):
    rig, show, learnt = table
    board = min(board for board, move in rig.loop.state.history.match.boards().items() if not move.chores)
    show(board)
    assert learnt == []
    rig.press()
    show(board)
    assert sorted(name for name in learnt if name != "iceberg") == sorted(piece for _, piece in board)


def test_a_move_that_is_let_stand_teaches_nothing(table):
    rig, show, learnt = table
    match = rig.loop.state.history.match
    show(board := match.position.moved(f"penguin:{match.turn}", f"colony:{match.turn}", "d9"))
    rig.choose("let_stand")
    show(board)
    assert (rig.loop.state.history.match.position.count("d9", f"penguin:{match.turn}"), learnt) == (1, [])


def test_a_correction_teaches_nothing_of_the_place_that_was_misread(table):
    rig, show, learnt = table
    match = rig.loop.state.history.match
    board = min(board for board, move in match.boards().items() if not move.chores)
    (place, piece), *_ = board - match.position
    show(board.moved(piece, place, None).moved("penguin:green", None, place))
    rig.correct(PACK.rules.name, board)
    rig.press()
    show(board)
    assert "shark" in learnt
    assert "penguin:green" not in learnt
