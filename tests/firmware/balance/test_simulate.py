import os
import pty
import signal
import subprocess
import termios

import pytest
from PIL import Image

from boardside.firmware.balance import playout
from boardside.firmware.balance.tally import Totals, summarise_run, win_share
from tests.support.notation import GAME
from tests.support.paths import ROOT
from tests.support.running import COMMAND, boardside


def simulate(flags, jobs=1):
    result = boardside("simulate", "--json", "--jobs", jobs, *flags.split())
    assert (result.code, result.err) == (0, "")
    (report,) = result.answers
    assert report["format"] == 1
    return report


def test_greedy_migration_is_as_the_designers_measured():
    (run,) = simulate("--games 60 --players 2")["runs"]
    assert 13 <= run["rounds"]["median"] <= 15 < run["rounds"]["p95"]
    assert 7 <= run["minutes"]["median"] <= 9
    assert 8 <= run["send_backs"]["mean"] <= 12
    assert sum(run["caught"].values()) == round(60 * run["send_backs"]["mean"])
    assert not set(run["caught"]) & {"c3", "a9", "d7", "d8", "colony:red"}
    colours = run["wins"]["by_colour"].values()
    assert (sum(each["wins"] for each in colours), sum(each["games"] for each in colours)) == (60, 120)


def test_greedy_souvenirs_is_as_the_designers_measured():
    plain, visible = simulate("--game souvenirs --games 40 --players 3 --rule visible")["runs"]
    assert (plain["rules"], visible["rules"], plain["caught"]) == ([], ["visible"], {})
    assert 7 <= visible["rounds"]["median"] <= 9 < 11 <= plain["rounds"]["median"] <= 13


@pytest.mark.parametrize(
    "flags", ["--style hard,greedy", "--style greedy,easy", "--game souvenirs --style hard,easy"]
)
def test_the_stronger_seat_wins_more(flags):
    stronger, weaker = simulate(f"--games 40 {flags}")["runs"][0]["wins"]["by_seat"]
    assert stronger["low"] > 0.5 > weaker["high"]


def test_the_seats_take_turns_to_start():
    plan = playout.Plan(GAME, ("greedy", "easy", "casual"), team_size=2)
    assert [playout.play_out(plan, number).seats[0] for number in range(6)] == [0, 1, 2, 0, 1, 2]


def test_a_seed_gives_the_same_figures_on_any_number_of_cores():
    flags = "--games 21 --team-size 2 --style casual,medium --seed"
    assert simulate(f"{flags} 5", jobs=1) == simulate(f"{flags} 5", jobs=3) != simulate(f"{flags} 6")


def test_a_game_that_drags_on_is_given_up_and_counted(monkeypatch):
    monkeypatch.setattr(playout, "MOST_ROUNDS", 2)
    assert simulate("--games 3")["runs"][0]["unfinished"] == 3


def test_intervals_are_wilsons():
    assert win_share(81, 263) == {"wins": 81, "games": 263, "share": 0.308, "low": 0.2553, "high": 0.3662}
    assert (win_share(0, 20)["low"], win_share(0, 20)["high"]) == (0, 0.1611)


def test_the_table_and_the_picture_put_a_house_rule_beside_the_plain_rules(tmp_path):
    flags = "--games 4 --jobs 1 --style easy,hard --team-size 3 --rule calm_ships --heat-map"
    result = boardside("simulate", *flags.split(), tmp_path / "map.png")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert lines[:3] == [
        "Vacation Migration: 4 games, easy v hard, teams of 3, seed 0",
        "",
        "plain rules calm_ships",
    ]
    assert {"Wins by colour", "Wins by turn order", "Wins by seat"} <= set(lines)
    assert lines.count("a b c d e f g h") == lines.count("7 . . . . . . . .") == 2
    assert "\x1b" not in result.out
    with Image.open(tmp_path / "map.png") as picture:
        assert picture.width > picture.height > 1000
        assert picture.getpixel((picture.width // 2 + 170, picture.height - 47))[:3] == (0x7D, 0x13, 0x46)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--game chess", "no such game"),
        ("--games 0", "--games must be from 1 to 1,000,000"),
        ("--games 1000001", "--games must be"),
        ("--games many", "invalid int"),
        ("--jobs 0", "--jobs must be"),
        ("--players 5", "--players must be from 2 to 4"),
        ("--players 3 --style easy,hard", "2 seats for 3 players"),
        ("--style easy,easy,easy,easy,easy", "4 at most"),
        ("--style clever", "no such style"),
        ("--team-size 0", "2 to 5 penguins"),
        ("--rule fast", "migration has no house rule 'fast'"),
        ("--heat-map map.txt", "a .png file"),
        ("--heat-map nowhere/map.png", "cannot be written in 'nowhere'"),
        ("--game souvenirs --team-size 3", "no teams"),
        ("--game souvenirs --heat-map map.png", "no heat map"),
    ],
)
def test_a_bad_flag_is_named_before_any_game_is_played(flags, cause):
    result = boardside("simulate", *flags.split())
    assert result.failed_with(cause), result.err
    assert result.out == ""


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_every_worker_quietly():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [*COMMAND, "simulate", "--games", "100000", "--team-size", "2", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as child:
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            shown = b""
            while shown.count(b"/100000") < 2:
                shown += terminal.read(4096)
            os.killpg(child.pid, signal.SIGINT)
            assert (child.wait(30), child.stdout.read()) == (130, b"")
            while b"interrupted" not in shown:
                shown += terminal.read(4096)
    assert b"Traceback" not in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)


def test_little_ones_is_short_gentle_and_light_on_chores():
    plan = playout.Plan(GAME, ("casual",) * 3, frozenset({"little_ones"}), 3)
    totals = Totals()
    for number in range(300):
        totals.count(playout.play_out(plan, number))
    run = summarise_run(plan, totals)
    assert run["minutes"]["median"] <= 8
    assert 1 <= run["send_backs"]["median"] <= 4
    assert 0.3 < run["chores_per_turn"] <= 0.5
