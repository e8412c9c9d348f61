"""Reasons are the true ones, and repairs the smallest."""

import pytest

from boardside.engine.chores import apply_chores
from boardside.engine.verdicts import Move
from tests.support import souvenirs_table as souvenirs
from tests.support.notation import position
from tests.support.referee import Table, rolled


@pytest.mark.parametrize(
    ("before", "roll", "after", "reason", "repair"),
    [
        ("", 3, "RR b5", "too-far", ("b5", "b4")),
        ("R c8", 2, "R c11", "too-far", ("c11", "c10")),
        ("R c8, R f8", 3, "R c10, R f10", "too-far", ("f10", "f9")),
        ("", 4, "R cabana", "too-far", ("cabana:red", "e2")),
        ("", 4, "R f5", "no-diagonals", ("f5", "e2")),
        ("R c4", 1, "R d5", "no-diagonals", ("d5", "d4")),
        ("R c4", 4, "R h5", "too-far", ("h5", "g4")),
        ("R c8", 2, "R e10", "no-diagonals", ("e10", "e8")),
    ],
)
def test_a_miscounted_move_is_mended_by_the_shortest_way(before, roll, after, reason, repair):
    table = rolled(before, roll).show(after, 3)
    mistake, board = table.state.mistake, table.state.game
    (chore,) = mistake.repair
    assert (mistake.reason, chore.source) == (reason, repair[0])
    assert board.board.distance(chore.source, chore.target) == board.board.distance(*repair)
    assert isinstance(table.match.judge(apply_chores(position(after), [chore])), Move)


@pytest.mark.parametrize(("shark", "reason"), [("b7", "shark-wrong-way"), ("e7", "shark-too-far")])
def test_a_shark_that_strays(shark, reason):
    table = (
        Table()
        .rig(first=["red"], blue=["free"] * 3, orange=["free"] * 3, dice=[1] * 4)
        .show("shark a7")
        .press()
    )
    for red, yellow in (("a2", "c2"), ("a3", "c3")):
        board = table.do_chores().press().match.position
        board = board.taking(position(f"R {red}"), "penguin:red")
        table.show(board).press().show(board.taking(position(f"Y {yellow}"), "penguin:yellow")).press()
    mistake = table.show(f"R a3, Y c3, shark {shark}", 3).state.mistake
    assert (mistake.reason, mistake.repair[0].target) == (reason, "d7")


def test_a_traveller_one_dot_too_far_goes_back_one():
    assert (
        souvenirs.rolled(2).show("canoe f4, museum f8", 3).words
        == "Too far! That was 3. You rolled 2 Back one dot"
    )


def test_a_traveller_that_cuts_a_corner_is_told_to_follow_the_lines():
    assert "Follow the lines" in souvenirs.rolled(1).show("canoe d5, museum f8", 3).words
