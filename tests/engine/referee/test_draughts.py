"""Refereeing a game with no die."""

import pytest

from tests.support.draughts import CAMERAS, DraughtsTable, published_boards


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_published_game_is_followed_to_its_winner_with_two_moves_unseen(camera):
    boards, seen = published_boards(), CAMERAS[camera]
    table = DraughtsTable().read(seen(boards[0]), 3).press()
    for number in (number for number in range(1, 69) if number not in (5, 21)):
        table.read(seen(boards[number]), 4)
        assert (number, table.state.problem, table.position) == (number, None, boards[number])
        if number in (10, 20, 30):
            assert table.read(seen(boards[number - 3]), 6).state.problem
            table.read(seen(boards[number]), 4)
    assert table.press().match.winner == "black"
    assert [point.match.position for point in table.replayed().checkpoints] == boards[:-1]
