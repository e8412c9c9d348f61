import pytest

from tests.support.notation import BOARD, GAME, position


def test_the_board_is_the_one_in_the_rules():
    assert (BOARD.columns, BOARD.rows, BOARD.equator) == (8, 12, 7)
    assert (BOARD.icebergs, BOARD.islands) == ({"c3", "f3", "a4", "h4"}, {"a9", "c9", "f9", "h9"})
    assert list(BOARD.stops["blue"].values()) == ["b4", "c4", "f4", "g4", "a5", "b5", "g5", "h5"]
    assert list(BOARD.stops["orange"].values()) == ["b10", "g10", "a11", "b11", "d11", "e11", "g11", "h11"]
    for team in ("red", "yellow", "green", "purple"):
        assert abs(BOARD.column(f"colony:{team}") - BOARD.column(f"cabana:{team}")) == 4


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (position(teams="R"), "too-few-teams"),
        (position(size=1), "team-too-small"),
        (position(size=6), "team-too-big"),
        (position("R c4"), "to-colony"),
        (position("blue c4"), "ships-off"),
        (position("shark d7"), "shark-at-side"),
        (position().without("shark"), "shark-at-side"),
    ],
)
def test_what_is_not_a_set_up(board, reason):
    assert GAME.start(board, frozenset()).reason == reason


@pytest.mark.parametrize(("shark", "heading"), [("a7", "east"), ("h7", "west")])
def test_teams_may_differ_in_size_and_the_shark_faces_inwards(shark, heading):
    match = GAME.start(
        position(f"shark {shark}", "RP").moved("penguin:purple", "colony:purple", None, 3), frozenset()
    )
    assert (match.players, match.heading) == (("red", "purple"), heading)
