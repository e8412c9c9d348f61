"""Refereeing a film, in which nobody presses."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from boardside.engine.events import Moved
from boardside.engine.reading import Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import ButtonDown, Seen, Tick
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.film import FILM_RULES, FilmCamera, FilmOperator
from boardside.firmware.runtime.film_presses import Trial
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.storage.saved_games import Store
from tests.support.filming import mark_as_turned, write_film
from tests.support.notation import GAME, position
from tests.support.referee import rolled
from tests.support.running import boardside, process
from tests.support.scenes import drawn, shot
from tests.support.streaming import grey

MOCKS = ["--display", "mock", "--button", "mock", "--page", "off"]
ROUND = "shark g7"
RED, YELLOW = f"{ROUND}, RRR a3", f"{ROUND}, YYY h3"


def refereed(folder, boards):
    """The loop, after a film of these boards with a hand between each two."""
    managed_camera, chance = SimpleNamespace(length_s=None), ChanceSource(1)
    operator = FilmOperator(managed_camera, chance, lambda length_s: None)
    with closing(Store(folder)) as store:
        loop = Loop(store, store.open(), chance, Library(), lambda image: None, lambda said: None, FILM_RULES)
        for now, board in enumerate(boards):
            operator.handle(loop, Seen(Reading(Status.MOVING)), now)
            operator.handle(loop, Seen(Reading(Status.OK, GAME.name, GAME.dressed(board))), now + 0.5)
        managed_camera.length_s = len(boards)
        operator.handle(loop, Tick(), len(boards))
    return loop


def moves(loop):
    return [event.position for event in loop.events.get(GAME.name, []) if isinstance(event, Moved)]


@pytest.mark.parametrize("move", [RED, YELLOW])
def test_whoever_moves_first_has_started_and_the_last_move_is_made_final(tmp_path, move):
    loop = refereed(tmp_path, [position(), position(ROUND), position(move)])
    assert moves(loop) == [position(move)]


def test_the_game_does_not_start_while_it_is_being_set_up(tmp_path):
    boards = [position(size=2), position(size=3), position(), position(ROUND), position(RED)]
    assert refereed(tmp_path, boards).state.history.started.position == position()


def test_a_film_that_is_played_again_is_a_new_game(tmp_path):
    for _run in range(2):
        assert moves(refereed(tmp_path, [position(), position(ROUND), position(RED)])) == [position(RED)]
    assert len(list(tmp_path.glob("game-*"))) == 2


def test_a_player_who_may_stay_and_is_passed_over_has_stayed():
    state = rolled("RRRR cabana, R e11", None, options=["own_die"]).state
    board = state.history.match.position.moved("penguin:yellow", "colony:yellow", "g3")
    after = (
        Trial(state, state.view.raw).with_reading(Reading(Status.OK, GAME.name, GAME.dressed(board))).state
    )
    assert (after.history.match.turn, after.ruling.stage) == ("yellow", Stage.MOVED)


def test_a_film_of_the_set_up_alone_starts_nothing(tmp_path):
    assert refereed(tmp_path, [position(), position()]).state.history is None


def test_a_mistake_is_not_pressed_through(tmp_path):
    too_far = position(f"{RED}, YYY h10")
    loop = refereed(tmp_path, [position(), position(ROUND), position(RED), too_far])
    assert too_far not in moves(loop)
    assert loop.state.ruling.refusal is not None


def test_a_slow_reader_misses_no_board(tmp_path):
    levels, now = [], [0.0]
    boards = [grey(100, (320, 240)) for _ in range(3)]
    for number, board in enumerate(boards):
        board[:60, : 60 * (number + 1)] = 250

    def look(picture, earlier):
        now[0] += 30
        levels.append(round((picture[30] > 200).mean() * 320 / 60))
        return SimpleNamespace(trackable=False, reading=Reading(Status.OK))

    path = write_film(tmp_path / "game.mp4", [board for board in boards for _ in range(4)])
    with closing(FilmCamera(path, SimpleNamespace(look=look))) as managed_camera:
        while managed_camera.length_s is None:
            managed_camera.look(lambda: now[0])
    assert levels == [1, 2, 3]


def test_a_film_waits_while_the_menu_is_open(tmp_path):
    loop, path = refereed(tmp_path, []), write_film(tmp_path / "game.mp4", [grey(50), grey(200)])
    reader = SimpleNamespace(look=lambda *_: SimpleNamespace(trackable=False, reading=Reading(Status.OK)))
    with closing(FilmCamera(path, reader)) as managed_camera:
        operator, is_later = FilmOperator(managed_camera, ChanceSource(), print), []
        for now, given in [(1, ButtonDown()), (4, Tick()), (5, Tick()), (60, Tick())]:  # a hold, and a wait
            operator.handle(loop, given, now)
            managed_camera.look(lambda: 0.0)
            is_later.append(managed_camera.frame.mean() > 128)
    assert is_later == [False, False, False, True]


def test_the_command_referees_a_phone_s_film_and_its_recording_replays(tmp_path):
    boards = [position(text) for text in ("", ROUND, YELLOW)]
    frames = [frame for board in boards for frame in [shot(drawn(board))] * 2]
    mark_as_turned(film := write_film(tmp_path / "game.mp4", frames, fps=4), 90)
    flags = ["--state", tmp_path / "state", "--record", tmp_path / "kept"]
    with process("play", "--camera", film, *flags, *MOCKS) as child:
        try:
            ending = child.stdout.readline().decode()
        finally:
            child.terminate()
        assert child.communicate(timeout=60)[1] == b""
    assert ending.startswith("The film has ended, at 0:02. The game is unfinished.")
    journal = tmp_path / "state/game-0001.jsonl"
    assert json.loads(journal.read_text().splitlines()[-1])["position"] == boards[-1].to_json()
    assert not (tmp_path / "state/preferences.json").exists()
    boardside("play", "--script", tmp_path / "kept/script.jsonl", "--state", tmp_path / "again")
    assert (tmp_path / "again/game-0001.jsonl").read_text() == journal.read_text()


def test_a_film_that_cannot_be_played_is_one_line(tmp_path):
    (tmp_path / "game.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(500))
    with process("play", "--camera", "game.mp4", *MOCKS, cwd=tmp_path) as child:
        said = child.communicate(timeout=60)[1].decode()
    assert (child.returncode, said.count("\n")) == (1, 1)
    assert "game.mp4 is not a video, or is cut short" in said
