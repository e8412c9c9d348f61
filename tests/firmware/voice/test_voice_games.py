"""Whole games as a parent would hear them. `python -m tests.firmware.voice.test_voice_games` prints them."""

import random
import re
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from boardside.engine.games.souvenirs.pieces import SOUVENIRS
from boardside.engine.reading import Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.prompting import choose_prompt
from boardside.firmware.games import game_named
from boardside.firmware.language import LANGUAGES, in_language
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.voice.narrator import Narrator
from boardside.firmware.voice.sounds import SOUNDS
from tests.support.notation import position
from tests.support.souvenirs_table import START, as_seen, board

pytestmark = pytest.mark.usefixtures("perfect_readings")

GAMES = {
    "migration": (position(teams="RY"), 16),
    "souvenirs": (board(START), 1),
    "draughts": (game_named("draughts").demo_set_up, 1),
}
"""The set-up and the seed."""
MOST_WORDS = 30
"""Twelve seconds of speech. The word for everybody at the end keeps nobody waiting, and may be longer."""


class SeenPlayers(Players):
    """Their moves reach the referee as perfect readings, since pictures would take most of a minute."""

    def _change_board(self, board, description):
        self._board, game = board, self._pack.rules.name
        self._rig.set_moving()
        self._rig.wait(0.1)
        self._rig.set_moving(False)
        self._rig.managed_camera.look = lambda _clock: Reading(Status.OK, game, as_seen(board))
        self._rig.wait(0.1)
        return description


@cache
def states_of(game):
    set_up, seed = GAMES[game]
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        rig, states = Rig(store, ChanceSource(seed)), []
        rig.loop.listeners.append(lambda _given, _now: states.append(rig.loop.state))
        for _step in SeenPlayers(rig, game_named(game), random.Random(seed)).play(set_up):
            pass
        return [*states, rig.loop.state]


def narration(game, language):
    narrator, states = Narrator(), states_of(game)
    with in_language(language):
        return [
            (state, said)
            for state in states
            if (said := narrator.follow(state, choose_prompt(state), game_named(state.game.name))) is not None
        ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_told_in_short_whole_and_varied_lines(game, language):
    told = [said for _state, said in narration(game, language)]
    lines = [line for said in told for line in said.lines]
    assert {said.sound for said in told} <= {None, *SOUNDS}
    assert [line for line in lines if not re.fullmatch(r"[¡¿]?[A-ZÁÉ0-9][^{}:_\n]*(: .*)?[.!?]", line)] == []
    assert [line for line in lines if re.search(r"\b(a|de) el\b|\b1 (step|paso)|None", line)] == []
    assert max(len(" ".join(said.lines).split()) for said in told[:-1]) <= MOST_WORDS
    assert [one for one, two in pairwise(lines) if one == two] == []
    assert Counter(lines).most_common(1)[0][1] <= len(lines) / 12


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["migration", "souvenirs"])
def test_every_roll_is_told_once_it_has_landed_and_the_winner_last(game, language):
    told, words = narration(game, language), game_named(game).words
    rolls = [(one, two) for one, two in pairwise(told) if one[1].sound == "die"]
    assert len(rolls) == len(
        {state.play.rolled_at for state in states_of(game) if state.playing and state.history.match.roll}
    )
    with in_language(language):
        for (_before, rattle), (state, said) in rolls:
            match = state.history.match
            assert rattle.lines == ()
            assert words.player(match.turn) in said.lines[0]
            assert re.search(rf"{match.roll}" + "|One step|Un paso" * (match.roll == 1), said.lines[0])
        state, said = told[-1]
        assert (state.ruling.stage, said.sound) == (Stage.OVER, "fanfare")
        assert said.lines[0] == words.victory(state.history.match)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_child_is_asked_to_choose_each_souvenir_and_none_is_named(language):
    told = narration("souvenirs", language)
    lines = [line.lower() for _state, said in told for line in said.lines]
    names = [name for card in SOUVENIRS.values() for name in card]
    assert [line for line in lines if any(name in line for name in names)] == []
    invitations = [line for line in lines if re.search("choose|which|pick|elige|qué recuerdo", line)]
    assert len(invitations) == len(told[-1][0].history.match.bought)


def test_with_no_die_each_turn_is_told_with_its_jump_and_the_winner_last():
    *turns, _finish_move, (state, end) = narration("draughts", "en")[3:]
    assert len(turns) == len(state.history.checkpoints) - 1
    for each, said in turns:
        match = each.history.match
        assert (said.sound, match.turn.title() in said.lines[-1]) == ("good", True)
        assert any(re.search("(a|the) jump", line) for line in said.lines) == match.must_jump
    assert (end.sound, end.lines[0]) == ("fanfare", f"{state.history.match.winner.title()} wins!")


def test_every_chore_of_a_game_is_told_with_its_cause():
    told = [
        (state.ruling.chores[0], said)
        for state, said in narration("migration", "en")
        if state.ruling.stage is Stage.CHORES
    ]
    asked = {
        state.ruling.chores[0]
        for state in states_of("migration")
        if state.ruling.stage is Stage.CHORES and state.ruling.chores
    }
    names = game_named("migration").narration
    assert {chore for chore, _said in told} >= {chore for chore in asked if chore.rule != "M23"}
    assert {said.sound for _chore, said in told} == {None, "horn", "shark"}
    for chore, said in told:
        for piece in chore.causes:
            assert names.piece(piece) in " ".join(said.lines).lower()
        if chore.causes:
            assert chore.target.upper() in said.lines[-1] or names.place(chore.target) in said.lines[-1]


@pytest.mark.parametrize("game", GAMES)
def test_no_english_line_is_left_in_spanish(game):
    english, spanish = (
        {line for _state, said in narration(game, code) for line in said.lines} for code in ("en", "es")
    )
    assert len(spanish) > 20
    assert english & spanish == set()


if __name__ == "__main__":
    for name in GAMES:
        for code in LANGUAGES:
            print(f"\n{name}, {LANGUAGES[code]}")
            for _state, utterance in narration(name, code):
                print(f"{utterance.sound or '':>9}  {' '.join(utterance.lines)}")
