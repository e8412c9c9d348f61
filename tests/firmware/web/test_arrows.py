"""Whoever follows the page's arrows, one at a time, is never told of a mistake."""

import random

import pytest

from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Chose
from boardside.engine.referee.prompting import choose_game_prompt
from boardside.firmware.games import game_named
from boardside.firmware.web.arrows import list_arrows
from tests.support.notation import position
from tests.support.referee import Table

PACK = game_named("migration")


@pytest.mark.parametrize("seed", range(6))
def test_hints_chores_the_computer_s_moves_and_undos_in_a_whole_game(seed):
    rng, board = random.Random(seed), position(teams="RYG")
    table = (
        Table(
            options=["little_ones"][: seed % 3 // 2],
            seed=seed,
            computers={"yellow": "easy", "green": "medium"},
        )
        .show(board)
        .press()
    )
    for _ in range(3000):
        state = table.state
        if state.ruling.stage is Stage.OVER:
            break
        presses_first = state.ruling.stage is Stage.MOVED and rng.random() < 0.5 and not state.doubt
        if not presses_first and (drawn := list_arrows(choose_game_prompt(state), PACK)):
            arrow = drawn[0]
            assert arrow["from"] is None or board.count(arrow["from"], arrow["piece"]) >= arrow["count"]
            board = board.moved(arrow["piece"], arrow["from"], arrow["to"], arrow["count"])
            after = table.show(board).state
            assert after.undoing or not after.ruling.refusal or after.ruling.refusal.reason == "steps-left"
        elif state.ruling.stage is Stage.MOVE and not state.plan:
            table.give(Chose(Item(Action.HINT)))
        elif state.ruling.stage is Stage.NEXT and rng.random() < 0.05:
            table.give(Chose(Item(Action.UNDO, 1)))
        else:
            assert (state.problem, state.ruling.refusal) == (None, None)
            table.press()
    assert table.match.winner
