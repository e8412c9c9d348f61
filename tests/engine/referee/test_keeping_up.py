"""Players who get ahead of the referee: moves before the roll, and before the last one is final."""

import pytest

from boardside.engine.events import Drew, Moved
from tests.support import souvenirs_table as souvenirs
from tests.support.notation import position
from tests.support.referee import begun, rolled


def turns(table):
    return [point.match.turn for point in table.state.history.checkpoints]


def test_a_move_before_the_roll_is_told_to_roll_first_and_stands_if_it_fits():
    table = begun(dice=[3]).show("R a4, shark g7", 4)
    assert (table.facts, table.words) == (
        ("press", "red", None, "roll-first"),
        "Roll first, Red! Press to roll",
    )
    assert table.press().facts == ("press", "red", 3, None)
    assert table.press().match.position == position("R a4, shark g7")


def test_a_move_before_the_roll_that_does_not_fit_is_mended_from_where_it_is():
    table = begun(dice=[3]).show("R b5, shark g7", 4).press().wait(3)
    assert (table.facts, table.words) == (
        ("move", "red", 3, "M19"),
        "Too far! That was 4. You rolled 3 Back one square",
    )


@pytest.mark.parametrize("board", ["R h6", "Y c2", "R a4, Y c2"])
def test_what_no_roll_of_the_player_on_turn_allows_is_put_back(board):
    table = begun(dice=[3]).show(f"{board}, shark g7", 4)
    assert table.press().facts == ("pieces", "red", None, "misplaced")


@pytest.mark.parametrize(
    ("roll", "then"), [(2, ("press", "yellow", 2, None)), (1, ("move", "yellow", 1, "M19"))]
)
def test_one_press_makes_a_move_final_and_rolls_for_who_has_played_ahead(roll, then):
    table = rolled("", 3).show("R a4").show("R a4, Y d3", 4).rig(dice=[roll])
    assert (table.state.awaits, table.words) == ("press", "Roll first, Yellow! Press to roll")
    assert table.press().wait(3).facts == then
    assert (turns(table), table.match.position) == (["red"], position("R a4"))


def test_playing_ahead_excuses_no_illegal_move():
    assert rolled("", 2).show("R a4, Y d3", 4).press().facts == ("move", "red", 2, "M5")


def test_a_send_back_is_done_before_the_roll_of_who_has_played_ahead():
    table = rolled("RRR c4, blue f4", 1).show("RRR d4, blue f4, Y d3").rig(dice=[2]).press()
    assert (table.state.awaits, table.state.ruling.chores[0].target) == ("pieces", "c3")
    assert table.show("RRR c3, blue f4, Y d3").press().facts == ("press", "yellow", 2, None)


def test_a_move_ahead_of_a_new_round_waits_for_the_ships():
    table = rolled("", 3).show("R a4").rig(dice=[2, 1], blue=["free"], orange=["free"]).press()
    table.show("R a4, Y d3").show("R a5, Y d3").press()
    assert [chore.piece for chore in table.state.ruling.chores] == ["shark"]
    shark = table.match.position.places_of("shark")[0]
    assert table.show(f"R a5, Y d3, shark {shark}").press().facts == ("press", "red", 1, None)


@pytest.mark.parametrize("reds", ["R a4", "R a5", ""], ids=["legal", "too far", "unmoved"])
def test_a_move_ahead_that_is_let_stand_is_that_players_turn(reds):
    table = rolled("", 3, "RYG").show(position(f"{reds}, Y d3", "RYG"), 4).choose("Let it stand")
    assert (turns(table), table.match.turn) == (["red", "yellow"], "green")
    assert table.match.position == position(f"{reds}, Y d3", "RYG")


def test_a_move_before_the_roll_that_is_let_stand_is_the_turn():
    table = begun().show("R a4, shark g7", 4).choose("Let it stand")
    assert (turns(table), table.facts) == (["red"], ("press", "yellow", None, None))


def test_a_traveller_that_plays_ahead_and_shows_its_token_is_rolled_for():
    table = (
        souvenirs.rolled(1, 1).show("canoe d4, museum f8").show("3 d4, museum f8").show("canoe d4, museum f8")
    )
    assert table.show("canoe d4, 2 e8").state.must_roll
    assert (table.press().match.turn, table.match.shown) == ("museum", ("e8", "token:2"))


def test_a_peek_before_the_roll_is_still_a_peek():
    assert souvenirs.set_up().press().show("canoe c4, museum f8, 2 d4", 3).state.problem == "S8"


def after_reds_turn(*dice):
    return rolled("", 3).show("R a4").rig(dice=dice).press()


def test_oops_offers_and_a_second_push_takes_the_turn_back():
    table = after_reds_turn(2).oops()
    assert (turns(table), table.words) == (["red"], "Take back Red's turn? Yes: Oops again No: press")
    assert table.oops().show("").press().facts == ("move", "red", 3, None)


@pytest.mark.parametrize("refuse", [lambda t: t.press(), lambda t: t.wait(13), lambda t: t.hold().wait(13)])
def test_the_offer_of_oops_is_refused_by_a_press_or_by_time(refuse):
    table = after_reds_turn(2).show("R a4, Y d3")
    assert refuse(table.oops()).oops().state.undo_offer is not None
    assert turns(table) == ["red"]


def test_a_bounce_of_oops_is_one_push():
    assert turns(after_reds_turn(2).oops(0.1).oops()) == ["red"]


def test_oops_with_nothing_to_take_back_says_so():
    table = rolled("", 3).oops().oops()
    assert (table.words, table.wait(3).words) == (
        "Nothing to take back Press to carry on",
        "Red Move 3 steps",
    )


def test_one_press_withdraws_an_undo_that_nobody_has_acted_on():
    table = begun(dice=[3, 2]).press().show("R a4, shark g7").press()
    before = table.state.history
    assert "Don't undo" in table.choose("Undo", "Undo 1").wait(4).words
    assert table.press().state.history == before == table.replayed()
    assert table.facts == ("move", "yellow", 2, None)


def test_an_undo_that_has_been_acted_on_is_withdrawn_only_by_the_menu():
    table = after_reds_turn(2).oops().oops().show("R a2").press()
    assert turns(table) == []
    assert turns(table.choose("Don't undo")) == ["red"]


def test_a_withdrawn_undo_keeps_the_token_that_was_shown():
    table = souvenirs.rolled(1, 1).show("1 d4, museum f8").show("bare d4, canoe d4, museum f8").press()
    before = table.state.history
    assert table.oops().oops().press().state.history == before == table.replayed()
    assert [type(event) for event in table.events[-2:]] == [Moved, Drew]
