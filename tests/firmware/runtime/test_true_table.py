"""Evenings of careless play, held against a model of the true table. See `tests.support.family`."""

import pytest

from boardside.engine.referee.judging import ruling
from tests.support.family import GAMES, play_an_evening


@pytest.mark.parametrize(
    "game", [pytest.param(name, marks=[pytest.mark.slow] * ("-" in name)) for name in GAMES]
)
def test_nothing_untrue_is_journalled_and_doing_as_told_gets_play_going(tmp_path, game):
    assert play_an_evening(tmp_path, game, seed=0)["moves"] >= 20


def test_the_model_catches_a_referee_that_guesses(tmp_path, monkeypatch):
    monkeypatch.setattr(ruling, "find_doubts", lambda *_: ())
    with pytest.raises(AssertionError, match=r"was journalled|a win that is none"):
        play_an_evening(tmp_path, "migration", seed=0)
