"""The referee rules on the reader's evidence together with what it knows."""

import random
from dataclasses import replace

import pytest

from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Corrected
from boardside.engine.verdicts import Move
from tests.engine.test_random_games import play
from tests.support import souvenirs_table as souvenirs
from tests.support.gallery import round_start
from tests.support.messes import messy, with_evidence
from tests.support.notation import BOARD, position
from tests.support.referee import Table, begun, rolled

CLUTTER = {"toys": ["g9"], "scribbles": ["a2", "colony:yellow"], "hand": ["h2", "h3"]}


def ticked(table):
    return table.state.ruling.position if table.state.ruling.stage is Stage.MOVED else None


def test_what_lies_about_is_of_no_interest():
    table = rolled("", 3).rig(dice=[2]).read(messy("", **CLUTTER), 20)
    assert table.facts == ("move", "red", 3, None)
    assert ticked(table.read(messy("RR b3", **CLUTTER))) == position("RR b3")
    assert table.press().facts == ("move", "yellow", 2, None)


def test_what_looks_like_a_piece_too_many_is_one_only_in_plain_sight():
    assert ticked(
        rolled("", 3).read(messy(position("RR b3").moved("penguin:green", None, "e7"), scribbles=["e7"]))
    )
    assert (
        rolled("", 3).read(messy(position("RR b3").moved("penguin:green", None, "e7")), 3).state.problem
        == "extra"
    )


def test_an_illegal_move_gets_its_rule_and_its_repair():
    table = rolled("R c4", 2).read(messy("R e5", **CLUTTER), 3)
    assert (table.facts, table.words) == (
        ("move", "red", 2, "M19"),
        "Too far! That was 3. You rolled 2 Back one square",
    )


@pytest.mark.parametrize("inside", [2, 0.5, -0.5, -3.5])
def test_a_piece_with_no_reason_to_move_stays_however_near_the_line(inside):
    reading = messy("R d5, Y f4", lines={"f4": ("f5", inside)})
    assert ticked(rolled("R c4, Y f4", 2).read(reading)) == position("R d5, Y f4")


def test_a_piece_well_over_the_line_has_moved():
    assert rolled("R c4, Y f4", 2).read(messy("R d5, Y f5", lines={"f5": ("f4", 5)}), 3).state.must_roll


@pytest.mark.parametrize(("inside", "legal"), [(1, True), (-1, True), (-2.8, True), (-4, False)])
def test_within_a_few_millimetres_of_a_line_the_legal_side_wins(inside, legal):
    table = rolled("R c4", 2).read(messy("R d5", lines={"d5": ("e5", inside)}), 3)
    assert (ticked(table), table.state.problem) == ((position("R d5"), None) if legal else (None, "M19"))


def test_a_swimmer_that_was_on_a_line_all_along_lends_no_step():
    table = rolled("R c9, R f9", 2).read(messy("R c9, R f9", lines={"f9": ("g9", 0.3)}))
    table.read(messy("R c10, R f9", lines={"f9": ("g9", -0.4)}), 3)
    assert (ticked(table), table.words) == (None, "1 more step")


def test_one_piece_of_unsure_colour_does_not_pass_for_one_of_each():
    """Red's penguin is in a hand, and yellow's has not moved."""
    either = (1, ((("penguin:yellow",), 0.5), (("penguin:red",), 0.5)))
    table = rolled("R c4, Y d5", 2).read(with_evidence(messy("R d5, Y d5"), d5=either), 3)
    assert (ticked(table), table.words) == (None, "Can't read d5. Nudge it, or wipe it")


def test_one_piece_on_a_line_does_not_pass_for_two():
    table = rolled("R c9, R d9", 1).read(messy(position("R d9", size=4), lines={"d9": ("e9", 0)}), 3)
    assert (ticked(table), table.state.problem) == (None, "missing")


def test_overlapping_penguins_are_counted_from_what_the_move_could_be():
    reading = messy("RRR d5", heaps=["d5", "colony:red"])
    assert ticked(rolled("RRR c4", 2).read(reading)) == position("RRR d5")
    assert rolled("RRR c4", 3).read(reading, 3).words == "1 more step"


def test_a_penguin_that_vanishes_from_a_spread_colony_is_in_the_heap_that_left_it():
    table = rolled("", 3).read(messy(""))
    assert ticked(table.read(messy("RRR c3", heaps=["c3"]))) == position("RRR c3")


def test_a_lost_piece_is_not_put_down_to_a_scribble():
    mess, lost = {"scribbles": ["colony:red", "cabana:red"]}, position("R cabana", size=4)
    table = rolled("R cabana, R c8", 1).read(messy("R cabana, R c8", **mess)).read(messy(lost, **mess), 3)
    assert table.words.startswith("I can't find red")
    table = rolled("R cabana, R e11", 1).read(messy("R cabana, R e11", **mess)).read(messy(lost, **mess), 3)
    assert table.words.startswith("Are there 2 red in the cabana?")
    assert table.read(messy(lost, toys=["a9"], **mess), 3).words == "On a9? Turn it over, or take it off"


def test_a_hidden_piece_stays_and_is_checked_when_it_shows_again():
    table = rolled("R c4, Y f4", 2).rig(dice=[3]).read(messy("R d5, Y g4", hand=["f4", "g4"])).press()
    assert table.match.position == position("R d5, Y f4")
    assert table.read(messy("R d5, Y g4"), 3).words == "2 more steps"
    table = rolled("R c4, Y f4", 2).read(messy("R d5, Y g4", hand=["f4", "g4"]))
    assert table.read(messy("R d5, Y g2"), 3).state.problem == "M5"


def test_where_a_piece_came_from_may_follow_from_what_is_seen():
    assert ticked(rolled("R c4", 2).read(messy("R d5", toys=["c4"]))) == position("R d5")


@pytest.mark.parametrize(
    ("mess", "words"),
    [("toys", "On d5? Turn it over, or take it off"), ("hand", "I can't see d5, so hands away")],
)
def test_a_moved_piece_must_be_seen_and_its_place_is_named(mess, words):
    table = rolled("R c4", 2).read(messy("R d5", **{mess: ["a11", "d5", "h2"]}), 5)
    assert (table.press().facts, table.words) == (("move", "red", 2, "blocked"), words)


def test_a_move_made_wholly_under_a_hand_is_named():
    table = rolled("R c4", 1).read(messy("R d4", hand=["c4", "d4"]), 5)
    assert (table.facts, table.words) == (("move", "red", 1, "blocked"), "I can't see d4, so hands away")


def test_of_two_boards_that_fit_the_likelier_is_asked_about_and_a_press_says_yes():
    reading = messy("R c10, R f9", lines={"f9": ("e10", 0.2)})
    table = rolled("R c9, R e9", 2).rig(dice=[4]).read(reading)
    assert table.facts == ("move", "red", 2, None)
    assert table.wait(3).facts == ("press", "red", 2, "unsure")
    assert table.words == "Is this your move? c9 to c10 e9 to f9 Press for yes"
    assert ticked(table.press()) == position("R c10, R f9")
    assert table.press().wait(5).facts == ("move", "yellow", 4, None)


def test_a_press_does_not_answer_a_question_that_has_not_been_put():
    table = rolled("R c9, R e9", 2).read(messy("R c10, R f9", lines={"f9": ("e10", 0.2)})).press()
    assert (ticked(table), "Is this your move?" in table.words) == (None, True)


def test_a_set_up():
    reading = messy("", lines={"h7": ("g7", -1), "colony:red": ("a2", -1)}, **CLUTTER)
    assert Table().read(reading).press().match.set_up == position("")


def test_a_set_up_whose_team_may_be_partly_hidden_names_the_colony():
    reading = messy(position().moved("penguin:red", "colony:red", None), scribbles=["a2", "colony:red"])
    assert Table().read(reading, 3).words == "On colony? Turn it over, or take it off"


def test_chores_are_ticked_off_but_not_unseen():
    table = Table().rig(first=["red"], blue=[2], orange=["free"]).show("").press()
    table.read(messy("shark g7", scribbles=["c4"], toys=["g9"]), 9)
    assert [chore.piece for chore in table.state.ruling.chores] == ["ship:blue"]
    table.read(messy("shark g7, blue c4", scribbles=["c4"], toys=["g9"], lines={"g7": ("f7", -2)}))
    assert table.state.ruling.stage is Stage.NEXT


def test_a_ship_leaves_a_scribbled_square_for_its_harbour():
    table = round_start("blue c4, shark d7", "free", "free")
    assert table.read(messy("blue c4, shark e7", hand=["c4"])).state.ruling.stage is Stage.CHORES
    assert table.read(messy("shark e7", scribbles=["c4"])).state.ruling.stage is Stage.NEXT


def test_an_undo_and_a_saved_game():
    table = rolled("", 3).rig(dice=[1]).read(messy("RR b3", **CLUTTER)).press().choose("Undo", "Undo 1")
    assert table.state.ruling.stage is Stage.CHORES
    assert table.read(messy("", **CLUTTER)).state.ruling.stage is Stage.NEXT
    resumed = Table(rolled("R c4", 2).state.history).read(messy("R c4", hand=["c4"]))
    assert resumed.state.ruling.stage is Stage.OFFER
    assert resumed.press().wait(5).facts == ("move", "red", 2, None)
    assert Table(resumed.state.history).read(messy("", **CLUTTER)).state.ruling.stage is Stage.READY


def test_the_computers_move():
    table = rolled("", 3).choose("Computer players", "Red").wait(12)
    wanted = table.state.ruling.position
    assert ticked(table.read(messy(wanted, **CLUTTER))) == wanted


def souvenirs_mess(text, **mess):
    return messy(souvenirs.as_seen(souvenirs.board(text)), game=souvenirs.SOUVENIRS, **mess)


def test_a_token_is_turned_up_while_others_are_hidden():
    table = souvenirs.rolled(1).read(souvenirs_mess("3 d4, museum f8", hand=["f8", "g7"], scribbles=["d4"]))
    assert (table.match.shown, table.state.problem) == (("d4", "token:3"), None)


def test_a_token_whose_number_is_in_doubt_is_not_shown():
    either = (1, ((("token:3",), 0.6), (("token:4",), 0.4)))
    table = souvenirs.rolled(1).read(with_evidence(souvenirs_mess("3 d4, museum f8"), d4=either), 3)
    assert (table.match.shown, table.words) == (None, "Can't read d4. Nudge it, or wipe it")


def test_the_camera_is_wrong_offers_the_likeliest_moves_first():
    table = rolled("R c4", 2).show("R c4").read(messy("R d5", toys=["d5"]), 3).choose("camera is wrong")
    assert table.words == "Is this your move? c4 to d5 Hold: pick"
    assert ticked(table.hold()) == position("R d5")
    table = rolled("R c9, R g9", 4).show("R c11, R g10").choose("camera is wrong")
    offers = [item.value.steps for item in table.state.menu.items[:3]]
    assert all(len(position("R c11, R g10") - _after(table, steps)) == 1 for steps in offers)


def _after(table, steps):
    board = table.match.position
    for step in steps:
        board = board.moved(step.piece, step.source, step.target)
    return board


def test_a_mistaken_correction_is_taken_back_by_a_press():
    table = begun(dice=[3]).give(Corrected(position("R d4, shark g7"))).show("shark g7", 4)
    assert "Press to take it back" in table.words
    assert table.press().facts == ("press", "red", None, None)
    assert table.press().match.roll == 3


def test_a_legal_correction_is_taken_back_in_the_menu():
    table = rolled("R c4", 2).show("R e4").give(Corrected(position("R d5")))
    assert (ticked(table), "Wrong? Hold for the menu" in table.words) == (position("R d5"), True)
    assert ticked(table.choose("The camera was right")) == position("R e4")


def test_a_press_on_a_players_own_mistake_leaves_a_good_correction():
    table = Table().rig(first=["red"], blue=[2], orange=["free"], dice=[1]).show("").press()
    table.show("shark g7").choose("camera is wrong").press().show("R a4, shark g7", 3).press()
    assert (table.state.problem, table.state.view.is_corrected) == ("M19", True)


def neighbours(place):
    column, row = BOARD.cells[place][0]
    beside = (BOARD.grid.get(cell) for cell in ((column - 1, row), (column + 1, row), (column, row + 1)))
    return [other for other in beside if other and other != place]


def at_random(rng, match, board):
    """A mess that hides nothing which has changed. Pieces that have not moved may lie on a line."""
    changed = {place for place, _ in (board - match.position) + (match.position - board)}
    others = sorted(set(BOARD.cells) - changed)
    quiet = [place for place in others if board.at(place) and not changed.intersection(neighbours(place))]
    lines = {
        at: (rng.choice(neighbours(at) or [None]), rng.uniform(1, 4))
        for at in rng.sample(quiet, min(3, len(quiet)))
    }
    mess = {
        name: rng.sample(others, rng.choice(sizes))
        for name, sizes in (("toys", (0, 2, 4)), ("hand", (0, 0, 9)))
    }
    return mess | {"scribbles": rng.sample(sorted(BOARD.cells), 5), "lines": lines}


def rolls(seed):
    """Each roll of a game, at a table."""
    table = begun()
    for match in play(seed, "RYG", greed=0.8):
        if match.roll and match.boards():
            history = replace(table.state.history, match=match)
            table.state = table.state.with_play(history=history, chores_done=True)
            yield match, table.show(match.position)


@pytest.mark.parametrize("seed", range(3))
def test_a_legal_board_whose_moved_pieces_are_in_sight_is_always_accepted(seed):
    rng = random.Random(seed)
    for match, table in rolls(seed):
        board = rng.choice(sorted(match.boards()))
        table.read(messy(board, **at_random(rng, match, board)))
        assert ticked(table) == match.boards()[board].finished


@pytest.mark.parametrize("seed", range(3))
def test_no_illegal_board_is_accepted(seed):
    """Whatever is hidden, but for where the piece came from: nobody can judge a move that cannot be seen at
    all."""
    rng, explained, tried = random.Random(seed), 0, 0
    for match, table in rolls(seed):
        start = rng.choice([match.position, *rng.choices(sorted(match.boards()), k=2)])
        source, piece = rng.choice(
            [item for item in start if item in match.position or match.turn in item[1]]
        )
        board = start.moved(piece, source, rng.choice([None, *rng.sample(sorted(BOARD.cells), 9)]))
        if (
            board == match.position
            or isinstance(match.judge(board), Move)
            or source in match.rules.board.homes
        ):
            continue
        mess = at_random(rng, match, board)
        gone = Position.of(match.position - board).to_json()
        hidden = [place for place, _ in board - match.position if place not in gone and rng.random() < 0.3]
        mess["toys"] += hidden
        mess["scribbles"] = [place for place in mess["scribbles"] if place not in gone]
        table.read(messy(board, **mess), 5)
        assert table.state.awaits == "move"
        tried, explained = tried + 1, explained + (table.state.problem is not None)
    assert explained == tried > 20
