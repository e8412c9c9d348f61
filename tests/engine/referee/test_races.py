"""Refereeing races: pieces that start off the board, rolling again, and passes that nobody sees."""

from boardside.engine.events import Drew, Moved
from tests.support.messes import messy
from tests.support.races import RaceTable, board, playing

OWN_DIE = {"options": ["own_die"]}


def test_the_line_up_says_who_plays_and_then_comes_off():
    table = RaceTable("ladders").rig(first=["blue"], dice=[2]).show("red 1, blue 1").press()
    assert (table.match.players, table.words) == (("blue", "red"), "Counters off! You start beside square 1")
    assert table.show("red 1").press().state.awaits == "pieces"
    assert table.show("").press().show("blue 2").press().match.position == board("blue 2")
    assert table.replayed().match == table.match


def test_an_undo_puts_a_counter_off_the_board_again():
    table = playing("ladders", "red, blue", 2, 1).show("red 2").press().oops().oops()
    assert "Take off 2" in table.words
    assert table.show("").press().words == "Red Move 2 steps"


def test_a_counter_that_enters_under_a_hand_is_asked_for():
    table = playing("ladders", "red, blue", 2)
    assert (
        table.read(messy(board("red 2"), hand=["2"], game=table.game))
        .press()
        .words.startswith("I can't see 2")
    )


def test_a_counter_that_has_vanished_is_not_taken_to_have_met_the_fox():
    table = playing("goose", "red 55, blue", **OWN_DIE).show("")
    assert table.words == "Sent back from 58 to start? Press for yes"
    seen = playing("goose", "red 55, blue", **OWN_DIE).show("red 58").show("")
    assert seen.words == "Blue next Roll your die, and move"


def test_the_camera_is_corrected_by_whole_moves():
    table = playing("ladders", "red, blue", 3).choose("The camera is wrong")
    assert table.find("start to 3").hold().words == "Up the ladder! 3 » 23"


def test_with_their_own_die_a_six_and_the_next_roll_need_no_press():
    table = playing("ludo", "red yard yard, blue yard yard", **OWN_DIE).show("red yard e1, blue yard yard")
    assert table.words == "Roll again! Roll your die, and move"
    table.show("red yard e4, blue yard yard")
    assert table.events[-2:] == [Drew("dice", 6), Moved(board("red yard e1, blue yard yard"))]
    assert table.words == "Blue next Roll your die, and move"


def test_with_their_own_die_a_piece_may_be_sent_back_straight_after_its_move():
    table = playing("ludo", "red e3, blue e1", **OWN_DIE).show("red e4, blue e1").show("red yard, blue e4")
    assert (table.state.problem, table.match.position) == (None, board("red e4, blue e1"))


def test_with_their_own_die_only_those_who_may_be_stuck_pass_unseen():
    table = playing("ludo", "red yard, blue yard, yellow yard", **OWN_DIE).show(
        "red yard, blue yard, yellow g11"
    )
    assert (table.match.turn, table.words) == ("yellow", "Roll again! Roll your die, and move")
    table = playing("ludo", "red e2, blue yard", **OWN_DIE).show("red e2, blue a7", 3)
    assert table.words.startswith("It is Red's turn")


def test_a_player_who_waits_may_not_move_however_many_others_could_pass():
    table = playing("goose", "red 28, blue 60", options=["own_die", "rescue"]).show("red 31, blue 60").press()
    assert table.show("red 35, blue 60", 3).words.startswith("It is Blue's turn")


def test_the_computer_passes_where_its_move_would_bring_it_back():
    table = playing("ladders", "red 99, blue", 2, computers={"red": "easy"})
    assert table.words == "I stay here Press"
    assert table.press().match.turn == "blue"


def test_with_no_camera_a_six_still_rolls_again():
    table = RaceTable("ludo", ["three_tries"]).rig(first=["red"], dice=[6, 2, 3])
    table.choose("Dice and cards only")
    assert [table.press().match.turn for _ in range(3)] == ["red", "red", "blue"]
