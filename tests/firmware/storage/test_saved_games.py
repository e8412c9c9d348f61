"""No game is ever lost."""

import errno
import json
import os
import random
import shutil
import threading
from contextlib import closing

import pytest

import boardside.firmware.storage.saved_games as store_module
from boardside.engine import events
from boardside.firmware.games import game_named
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.script import play_line
from boardside.firmware.storage.journal import encode_event, parse_journal, read_journal
from boardside.firmware.storage.saved_games import Store
from tests.support.paths import DATA
from tests.support.running import OPENING, PRESS, as_lines, board, boardside, facts, process, script

pytestmark = pytest.mark.usefixtures("perfect_readings")

FORMAT_1 = DATA / "journal-format-1.jsonl"
IN_VIEW = board("orange b10, shark g7")


def test_journals_of_every_format_open_whole():
    kinds = set()
    for path in DATA.glob("journal-format-*.jsonl"):
        journal = read_journal(path)
        assert (journal.damage, journal.whole) == (None, True)
        written = [encode_event(event, journal.pack) for event in journal.events]
        skipped = journal.format < events.JOURNAL_FORMAT  # its first line, which gives the format
        assert written[skipped:] == path.read_bytes().splitlines(keepends=True)[skipped:]
        assert parse_journal(b"".join(written)).events == journal.events
        assert boardside("replay", path).out == path.with_suffix(".txt").read_text(encoding="utf-8")
        kinds |= {type(event) for event in journal.events}
    assert kinds == set(events.KINDS.values())


def test_one_press_restores_the_turn_and_the_roll(tmp_path):
    script(OPENING, "--state", tmp_path)
    offer, resumed = script([IN_VIEW, PRESS], "--state", tmp_path).answers
    assert (offer["awaits"], facts(resumed)) == ("press", ("move", "red", 3, None))


def test_a_journal_cut_at_any_byte_keeps_every_whole_line(tmp_path):
    lines = [
        *OPENING,
        board("RR b3, orange b10, shark g7"),
        PRESS,
        board("RR b3, Y c3, orange b10, shark g7"),
        PRESS,
    ]
    script(lines, "--state", tmp_path)
    path = tmp_path / "game-0001.jsonl"
    data, whole = path.read_bytes(), read_journal(path).events
    assert len(whole) == 10
    for size in range(len(data) + 1):
        # A line is announced only once its end is on the disk; one that lacks only that is good too.
        kept = data[: size + 1].count(b"\n") if data[size : size + 1] == b"\n" else data[:size].count(b"\n")
        path.write_bytes(data[:size])
        with closing(Store(tmp_path)) as store:
            (journal,) = store.open()
            assert (journal.events, journal.damage) == (whole[:kept], None)
            if size % 7 == 0 and kept < len(whole):
                store.record("migration", whole[kept:], game_named("migration"))
                assert read_journal(max(tmp_path.glob("game-*"))).events == whole
        for extra in set(tmp_path.iterdir()) - {path}:
            extra.unlink()


def test_a_process_killed_at_random_moments_keeps_all_that_it_announced(tmp_path):
    rng, announced = random.Random(0), []
    for _ in range(6):
        with process("play", "--script", "-", "--state", tmp_path) as child:
            child.stdin.write(as_lines([{"camera": False}] + [PRESS] * 2500))
            child.stdin.flush()
            answers = [child.stdout.readline() for _ in range(3)]
            threading.Timer(rng.uniform(0, 0.15), child.kill).start()
            answers += child.stdout.readlines()
        shown = [json.loads(answer) for answer in answers[2:] if answer.endswith(b"\n")]
        assert len(shown) < 2500, "it was not killed in mid-game"
        history = read_journal(tmp_path / "game-0001.jsonl").history
        saved = [draw.value for draw in history.draws if draw.name != "first"]
        assert saved[: len(announced)] == announced
        told = []
        for answer in shown:
            words = answer["screen"].replace("Free", "free").removeprefix("Move ships and shark").split()
            told += [str(answer["roll"])] if answer["roll"] else words[1:4:2] if words[0] == "Blue" else []
        fresh = [str(value) for value in saved[len(announced) :]]
        # The first start opens round 1 with its first press, which the answers above leave out.
        assert fresh[0 if announced else 2 :][: len(told)] == told
        announced = saved
    assert len(announced) > 12


def test_the_roll_is_on_the_disk_before_it_is_shown(tmp_path, monkeypatch):
    with closing(Store(tmp_path)) as store:
        rig, order = Rig(store, ChanceSource()), []
        for line in OPENING[:-1]:
            play_line(rig, line, tmp_path)
        sync, show = os.fsync, rig.display.show
        monkeypatch.setattr(os, "fsync", lambda handle: (sync(handle), order.append("disk")))
        monkeypatch.setattr(
            rig.display, "show", lambda image: (show(image), order.append(rig.loop.screen.words))
        )
        play_line(rig, PRESS, tmp_path)
    assert order.index("disk") < order.index("Red Rolling...")


@pytest.mark.parametrize("damage", [b"\0" * 40, b"9", b'"'])
def test_worse_damage_keeps_the_file_says_so_and_resumes_from_the_last_good_record(tmp_path, damage):
    script([*OPENING, board("RR b3, orange b10, shark g7"), PRESS], "--state", tmp_path)
    path = tmp_path / "game-0001.jsonl"
    broken = path.read_bytes().replace(b'"b3"', b'"b' + damage + b'"')
    path.write_bytes(broken)
    lines = [IN_VIEW, PRESS, board("R a4, orange b10, shark g7"), PRESS]
    first, resumed, _, moved = script(lines, "--state", tmp_path).answers
    assert "damaged" in first["screen"]
    assert (facts(resumed), moved["turn"]) == (("move", "red", 3, None), "yellow")
    assert path.read_bytes() == broken
    listing = boardside("games", "--state", tmp_path).out.splitlines()
    assert ["damaged: line 6" in line for line in listing] == [True, False]


def test_a_changed_roll_is_noticed():
    data = FORMAT_1.read_bytes()
    start = data.index(b'"dice", "value": ') + 17
    changed = data[:start] + (b"1" if data[start : start + 1] != b"1" else b"2") + data[start + 1 :]
    assert "checksum" in parse_journal(changed).damage


def test_a_journal_that_went_through_windows_reads_the_same():
    data = b"\xef\xbb\xbf" + FORMAT_1.read_bytes().replace(b"\n", b"\r\n")
    assert parse_journal(data) == read_journal(FORMAT_1)


def test_a_journal_from_a_later_release_is_left_alone(tmp_path):
    later = FORMAT_1.read_bytes().replace(b'"format": 1', b'"format": 4')
    (tmp_path / "game-0001.jsonl").write_bytes(later)
    assert facts(script(OPENING, "--state", tmp_path).answers[-1]) == ("move", "red", 3, None)
    assert (tmp_path / "game-0001.jsonl").read_bytes() == later
    assert boardside("replay", 1, "--state", tmp_path).failed_with("its format is 4")


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "Disk full"), (errno.EROFS, "read-only")])
def test_a_failing_disk_gives_a_warning_and_nothing_is_lost_once_it_recovers(
    tmp_path, monkeypatch, code, words
):
    def fail(path, data):
        with path.open("ab") as file:
            file.write(data[:9])
        raise OSError(code, os.strerror(code))

    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource())
        for line in OPENING[:-1]:
            play_line(rig, line, tmp_path)
        with monkeypatch.context() as broken:
            broken.setattr(store_module, "_append", fail)
            play_line(rig, PRESS, tmp_path)
            assert words in rig.loop.screen.words
            play_line(rig, {"wait": 4}, tmp_path)
            assert rig.loop.screen.words.endswith("Move 3 steps")
        for line in (board("RR b3, orange b10, shark g7"), PRESS):
            play_line(rig, line, tmp_path)
    assert read_journal(tmp_path / "game-0001.jsonl").history == rig.loop.state.history


def test_play_goes_on_where_no_folder_can_be_made(caplog):
    assert facts(script(OPENING, "--state", f"{__file__}/state").answers[-1]) == ("move", "red", 3, None)
    assert "not being saved" in caplog.text


def test_a_folder_deleted_in_mid_game_comes_back_whole(tmp_path):
    with closing(Store(tmp_path / "state")) as store:
        rig = Rig(store, ChanceSource())
        for line in OPENING:
            shutil.rmtree(tmp_path / "state", ignore_errors=True)
            play_line(rig, line, tmp_path)
    assert read_journal(tmp_path / "state" / "game-0001.jsonl").history.match.roll == 3


def test_a_new_game_keeps_the_old_one_which_can_be_taken_up_again(tmp_path):
    script(OPENING, "--state", tmp_path)
    script([board(teams="GP"), PRESS], "--state", tmp_path)
    assert boardside("games", "--state", tmp_path).out.splitlines() == [
        "   1  Vacation Migration: 5 red, 5 yellow; unfinished in round 1",
        "   2  Vacation Migration: 5 green, 5 purple; unfinished in round 1",
    ]
    assert facts(script([IN_VIEW, PRESS], "--state", tmp_path, "--resume", 1).answers[-1]) == (
        "move",
        "red",
        3,
        None,
    )


def test_two_programs_cannot_write_one_folder(tmp_path):
    with process("play", "--script", "-", "--state", tmp_path) as child:
        child.stdin.write(as_lines([{"wait": 0}]))
        child.stdin.flush()
        child.stdout.readline()
        assert script([], "--state", tmp_path).failed_with("another Boardside is using")
        child.kill()
    assert script([], "--state", tmp_path).code == 0
