"""At the table: set-up, chores, one press a turn, the winner."""

import pytest

from boardside.engine import events
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.messages import Seen
from tests.support.gallery import MISTAKES, declined, round_start
from tests.support.notation import position
from tests.support.referee import Table, begun, rolled

HAND = declined(Hint.COVERED)


def test_the_pieces_say_who_plays():
    table = Table()
    assert (table.state.awaits, table.state.ruling.position) == ("board", Position())
    board = position(teams="RYG").moved("penguin:yellow", "colony:yellow", None, 2)
    assert table.show(board).words == "5 red 3 yellow 5 green Press to start"
    assert (table.state.awaits, table.state.ruling.position) == ("press", board)


def test_a_press_on_no_set_up_says_why_and_starts_nothing():
    table = Table().show("shark c7").press()
    assert (table.state.awaits, table.state.problem, table.events) == ("board", "M4", [])


def test_chores_are_ticked_off_with_no_press():
    table = Table().rig(first=["yellow"], blue=[2], orange=["free"]).show("").press()
    assert table.words == "Move ships and shark Blue 2 Orange Free Shark g7"
    assert table.facts == ("pieces", "yellow", None, None)
    assert table.show("shark g7", 9).facts == ("pieces", "yellow", None, None)
    assert table.show("shark g7, blue c4").facts == ("press", "yellow", None, None)
    assert table.words == "Yellow starts! Press to roll"


def test_a_ship_on_the_wrong_number_is_a_mistake_and_a_ship_in_the_hand_is_not():
    table = round_start("blue b4, shark c7", 2, "free")
    assert table.show("shark c7", 9).state.problem is None
    assert table.show("blue f4, shark c7", 3).state.problem == "M9"
    assert "f4 to c4" in table.words


def test_a_party_may_rest_where_its_jump_left_it():
    table = round_start("Y e8, Y e9, shark d7", "free", 5)
    assert table.show("Y e10, Y e9, shark e7, orange d11", 9).facts == ("pieces", "red", None, None)
    assert "e10 to island f9" in table.words


def test_only_a_press_makes_a_move_final():
    table = rolled("", 3).rig(dice=[5])
    assert table.show("R a4", 9).facts == ("press", "red", 3, None)
    assert table.show("", 9).facts == ("move", "red", 3, None)
    assert table.show("RR b3").press().facts == ("move", "yellow", 5, None)
    assert table.match.position == position("RR b3")


def test_the_last_press_of_a_round_starts_the_next():
    table = rolled("", 1).show("R a2").rig(dice=[1], blue=[1]).press().show("R a2, Y c2").press()
    assert (table.state.awaits, table.match.round) == ("pieces", 2)
    assert table.match.position.at("b4") == ("ship:blue",)


def test_a_line_up_follows_the_press_that_only_commits():
    table = rolled("RRR d6", 4).show("RRR d7")
    assert (table.state.awaits, table.state.ruling.position) == ("press", position("R c8, R d8, R e8"))
    assert table.press().facts == ("pieces", "yellow", None, None)
    assert table.show("RR d7, R e8", 9).facts == ("pieces", "yellow", None, None)
    assert table.show("R c8, R d8, R e8").facts == ("press", "yellow", None, None)


def test_a_move_into_a_ships_view_gets_a_warning_first():
    table = rolled("RRR c4, blue f4", 1).show("RRR d4, blue f4")
    assert "Careful!" in table.words
    assert "Seen! 3 red, d4 to iceberg c3" in table.press().words


@pytest.mark.parametrize(("before", "roll", "after", "rule", "words"), MISTAKES)
def test_a_mistake_is_explained_after_some_patience_or_at_once_on_a_press(before, roll, after, rule, words):
    patient, eager = rolled(before, roll).show(after, 1), rolled(before, roll).show(after)
    assert patient.state.problem is None
    for table in (patient.wait(2), eager.press(wait=0)):
        assert table.facts == ("move", "red", roll, rule)
        assert words in table.words
        assert table.state.ruling.position == position(before)


def test_a_legal_move_is_kept_while_something_else_is_put_back():
    table = rolled("shark d7", 3).show("R a4, shark e7", 3)
    assert [(c.piece, c.target) for c in table.state.mistake.repair] == [("shark", "d7")]


def test_a_press_never_rerolls_or_burns_a_turn():
    table = rolled("", 3).press().press().press()
    assert table.facts == ("move", "red", 3, "M17")


def test_staying_is_asked_about_when_it_is_a_choice():
    table = rolled("RRRR cabana, R e11", 3).press()
    assert (table.facts, table.words) == (("press", "red", 3, None), "Stay here? Press again for yes")
    assert table.press().match.turn == "yellow"


def test_the_question_lapses_when_the_player_moves_after_all():
    table = rolled("RRRR cabana, R e11", 3).press().show("RRRR cabana, R h11").show("RRRR cabana, R e11")
    assert table.press().match.turn == "red"


def test_a_pass_takes_one_press():
    table = rolled("RRRR cabana, R a11, Y b11", 1)
    assert (table.state.awaits, table.words) == ("move", "Red No move with 1")
    assert table.press().match.turn == "yellow"


def test_a_double_press_acts_once():
    table = rolled("RRRR cabana, R e11", 3).press(wait=0.3).press()
    assert (table.match.turn, table.state.asks_to_stay) == ("red", True)


def test_a_forgotten_or_stray_iceberg_never_matters():
    table = rolled("", 3).show(position("RR b3") + Position.of([("g9", "iceberg")]))
    assert table.state.ruling.position == position("RR b3")


def test_no_verdict_while_a_hand_rests_on_the_board():
    table = rolled("", 3).show("R a4").read(HAND, 0.5).press()
    assert table.facts == ("press", "red", 3, "blocked")
    assert table.show("R a4", 5).facts == ("press", "red", 3, None)


def test_a_press_waits_a_moment_for_the_hand_to_leave():
    table = rolled("", 3).give(Seen(Reading(Status.MOVING))).press(wait=0.5)
    assert table.show("R a4").match.turn == "yellow"


def test_a_press_is_not_applied_to_the_board_as_it_was_before_the_hand_came():
    table = rolled("", 3).show("R a4").give(Seen(Reading(Status.MOVING))).press(wait=0.5)
    assert table.show("R a5").facts == ("move", "red", 3, "M19")


def test_a_swept_board_is_rebuilt_piece_by_piece():
    table, board = rolled("R c4, Y d5, R a9, blue h5", 2), Position()
    assert "Let's rebuild" in table.show(board, 3).words
    while refusal := table.state.mistake:
        chore = next(chore for chore in refusal.repair if chore.piece == refusal.piece)
        assert chore.target.partition(":")[0] in table.words
        board = board.moved(chore.piece, chore.source, chore.target, chore.count)
        table.show(board, 3)
    assert (board, table.facts) == (position("R c4, Y d5, R a9, blue h5"), ("move", "red", 2, None))


def test_the_winner_and_a_rematch():
    table = rolled("RRRR cabana, R e11", 1, options=["calm_ships"]).show("RRRRR cabana")
    assert table.match.winner is None
    assert (table.press().state.awaits, table.match.winner) == ("nothing", "red")
    assert (table.press().state.awaits, table.state.ruling.position) == ("board", position())
    assert "Play again" in table.words
    table.show("").press()
    assert [e.options for e in table.events if isinstance(e, events.Started)] == [("calm_ships",)] * 2


def stacked(text, place, hidden):
    return position(text).moved(f"penguin:{place.partition(':')[2]}", place, None, hidden)


def test_a_stack_in_the_colony_never_stalls_the_game():
    table = begun(dice=[3, 1]).show(stacked("shark g7", "colony:red", 3)).press()
    assert table.wait(5).facts == ("move", "red", 3, None)
    assert table.show(stacked("RRR b4, shark g7", "colony:red", 1)).press().facts == (
        "move",
        "yellow",
        1,
        None,
    )
    assert table.match.position == position("RRR b4, shark g7")


def test_a_visible_heap_is_counted_from_the_rest_of_the_board():
    heap = {"hint": Hint.HEAP, "places": ("cabana:red",), "heaps": ("cabana:red",)}
    table = rolled("RR cabana, R e11", 1)
    table.read(Reading(Status.UNSURE, "migration", stacked("RR cabana, R e11", "cabana:red", 1), **heap))
    table.read(Reading(Status.UNSURE, "migration", stacked("RRR cabana", "cabana:red", 1), **heap))
    assert table.press().match.position == position("RRR cabana")


def test_a_penguin_that_vanishes_beside_its_cabana_needs_the_players_word():
    table = rolled("RR cabana, R e11", 1).show(stacked("RRR cabana", "cabana:red", 1), 3)
    assert (table.state.problem, table.press().match.turn) == ("missing", "red")
    assert table.press().match.position == position("RRR cabana")


def test_a_penguin_that_vanishes_at_sea_is_missing():
    table = rolled("R c4", 2).show(position("R c4").moved("penguin:red", "c4", None), 3).press().press()
    assert table.facts == ("move", "red", 2, "missing")


def test_a_heap_at_set_up_must_be_spread_out():
    table = Table().read(Reading(Status.UNSURE, "migration", position(), Hint.HEAP, heaps=("colony:red",)), 3)
    assert (table.state.awaits, table.words) == ("board", "Spread red out, so I can count")


def test_a_saved_game_is_offered_and_checked_against_the_board():
    saved = rolled("R c4", 2).state.history
    table = Table(saved).show("R c4")
    assert (table.state.awaits, table.words) == ("press", "Saved game. Round 1 Press to carry on")
    assert table.press().facts == ("move", "red", 2, None)
    assert Table(saved).show("R c4, Y h2").press().wait(3).state.problem == "M5"


def test_a_fresh_set_up_starts_a_new_game_in_place_of_the_saved_one():
    table = Table(rolled("R c4", 2).state.history).show(position(teams="GP")).press()
    assert set(table.match.players) == {"green", "purple"}


def test_a_game_saved_before_its_first_chores_is_not_taken_for_a_new_one():
    saved = Table().rig(blue=[3]).show("").press().state.history
    table = Table(saved).show("").press()
    assert (table.state.awaits, table.match.cards[0], table.events) == ("pieces", 3, [])
