"""A disk that fills and empties, the list of games, and the order of kept boards."""

import errno
import os
import shutil
from contextlib import closing, contextmanager

import pytest

from boardside.engine.events import Drew, Moved
from boardside.firmware.games import all_games
from boardside.firmware.language import LANGUAGES, in_language
from boardside.firmware.own_boards.board import write_lesson
from boardside.firmware.own_boards.library import kept_boards, open_board
from boardside.firmware.sim.mock_table import MockTable
from boardside.firmware.storage import index, saved_games
from boardside.firmware.storage.journal import read_journal
from tests.support.paths import DATA, ROOT
from tests.support.referee import begun
from tests.support.running import boardside

pytestmark = pytest.mark.usefixtures("perfect_readings")


@contextmanager
def full_disk():
    def fail(*given):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(saved_games, "write_atomically", fail)
        patch.setattr(saved_games, "_append", fail)
        yield


def saved(folder):
    journals = map(read_journal, saved_games.saved_games(folder).values())
    return [(j.history.game.name, j.history.abandoned) for j in journals]


@pytest.fixture
def table(tmp_path):
    with closing(MockTable(tmp_path)) as table:
        yield table


def test_every_game_is_saved_by_the_clock_once_there_is_room(table, tmp_path):
    with full_disk():
        table.set_up("migration").press().choose("new_game").press().set_up("souvenirs").press()
    assert saved(tmp_path) == []
    assert "saved again" in table.wait(5).words
    assert saved(tmp_path) == [("migration", True), ("migration", False), ("souvenirs", False)]


def test_switching_off_tries_once_more(table, tmp_path):
    with full_disk():
        table.set_up("migration").press().set_up("souvenirs")
    assert table.choose("switch_off").words == "Game saved. Bye!"
    assert saved(tmp_path) == [("migration", False)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_games_that_are_not_saved_fit_the_screen(table, language):
    with full_disk(), in_language(language):
        table.set_up("migration").press().set_up("souvenirs").press().choose("switch_off")
        titles = [pack.words.title() in table.words for pack in all_games().values()]
    assert (titles[:2], table._rig.loop.screen.overflowed) == ([True, True], False)


def test_switching_off_names_the_game_that_is_not_saved(table):
    table.set_up("souvenirs").press()
    with full_disk():
        table.set_up("migration").press().set_up("souvenirs")
        assert table.choose("switch_off").words == "Not saved: Vacation Migration. Bye!"


def test_being_stopped_tries_once_more(tmp_path):
    with closing(MockTable(tmp_path)) as table, full_disk():
        table.set_up("migration").press()
    assert saved(tmp_path) == [("migration", False)]


def test_a_longer_game_shares_what_came_before_and_copies_none_of_it():
    before = begun().state.history
    after = before.after(Drew("dice", 1))
    after = after.after(Moved(after.match.position))
    assert after.draws.first(len(before.draws))._link is before.draws._link


def test_games_are_listed_without_reading_them_again_even_in_a_copy(tmp_path, monkeypatch):
    (folder := tmp_path / "games").mkdir()
    shutil.copy(DATA / "journal-format-1.jsonl", folder / "game-0001.jsonl")
    (folder / "game-0002.jsonl").write_text("nonsense\n")
    first = boardside("games", "--state", folder).out
    assert "damaged" in first.splitlines()[1]
    assert "Amarillo" in boardside("games", "--state", folder, "--language", "es").out
    shutil.copytree(folder, tmp_path / "copy", copy_function=shutil.copy)
    with monkeypatch.context() as patch:
        patch.setattr(index, "read_journal", None)
        assert (
            boardside("games", "--state", folder).out
            == boardside("games", "--state", tmp_path / "copy").out
            == first
        )
    shutil.copy(folder / "game-0001.jsonl", folder / "game-0002.jsonl")
    assert "damaged" not in boardside("games", "--state", folder).out


def edition(path, free_cards):
    """A board file, edited so that it is another board."""
    text = (ROOT / "benchmarks" / "taught_board.toml").read_text()
    path.write_text(text.replace("blue = [1,", "blue = [1," + ' "free",' * free_cards))
    return open_board(path)


def test_kept_boards_go_by_use_and_not_by_the_clock_and_an_edit_pushes_no_other_out(tmp_path):
    boards = [edition(tmp_path / "a.toml", 1), *(edition(tmp_path / "b.toml", n) for n in (2, 3, 4))]
    for age, board in enumerate(boards):
        os.utime(board.keep(tmp_path), (9000 - age, 9000 - age))
    names = [board.pack.rules.name for board in boards]
    assert [board.pack.rules.name for board in kept_boards(tmp_path)] == [names[n] for n in (3, 0, 2, 1)]


def test_a_17th_board_is_not_left_out(tmp_path):
    for number in range(17):
        text = f'format = 1\ngame = "draughts"\n# {number}\n'
        (tmp_path / "boards").mkdir(exist_ok=True)
        (tmp_path / "boards" / f"{number}.toml").write_text(text)
    assert len(kept_boards(tmp_path)) == 17


def test_a_lesson_never_overwrites_another(tmp_path):
    path = tmp_path / "ours.taught"
    kept = [write_lesson(path, lesson) for lesson in (b"first", b"first", b"second", b"third")]
    assert [each and each.read_bytes() for each in kept] == [None, None, b"first", b"second"]
    assert path.read_bytes() == b"third"
