"""Boards of a family's own, printed or taught, through the commands."""

import json
import random
import shutil
from contextlib import closing

import cv2
import pytest

from boardside.engine.position import Position
from boardside.firmware import games
from boardside.firmware.games.board_files import parse_board, read_board
from boardside.firmware.own_boards.library import Library, kept_boards, open_board
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.players import Players
from boardside.firmware.sim.rig import Rig
from boardside.firmware.storage.journal import _checksum, parse_journal
from boardside.firmware.storage.saved_games import Store
from tests.support import carnival
from tests.support.running import PRESS, board, boardside, script

POND = '''format = 1
game = "migration"
title = "The <pond>"
map = """
yellow yellow red    red
O1     .      .      ISLE
.      .      .      .
=      =      =      =
.      .      .      .
BERG   .      .      B1
red    red    yellow yellow
"""
[decks]
blue = [1, "free"]
orange = [1, "free"]
'''
TEAMS = {f"colony:{team}": [f"penguin:{team}"] * 2 for team in ("red", "yellow")}
OPENING = [
    {"chance": {"first": ["red"], "dice": [2], "blue": ["free"], "orange": ["free"]}},
    *({"board": TEAMS | {"a4": ["shark"]}}, PRESS, {"board": TEAMS | {"b4": ["shark"]}}, PRESS),
]


@pytest.fixture
def pond(tmp_path):
    (path := tmp_path / "pond.toml").write_text(POND)
    return path


@pytest.fixture
def taught(tmp_path):
    shutil.copy(carnival.TAUGHT_FILE, tmp_path / "carnival.taught")
    return shutil.copyfile(carnival.BOARD_FILE, tmp_path / "carnival.toml")


@pytest.mark.parametrize("edit", [None, ('[1, "free"]', "[1]"), ("BERG", "."), ("format", "nonsense")])
def test_a_saved_game_opens_after_its_board_file_is_edited_or_deleted(pond, tmp_path, edit):
    state = ["--state", tmp_path / "games"]
    before = script(OPENING, "--board", pond, *state).answers[-1]
    assert (before["awaits"], before["roll"]) == ("move", 2)
    shutil.rmtree(tmp_path / "games/boards")
    pond.write_text(POND.replace(*edit, 1)) if edit else pond.unlink()
    flags = ["--board", pond] if edit and edit[0] != "format" else []

    moved = before["position"] | {"colony:red": ["penguin:red"], "b3": ["iceberg", "penguin:red"]}
    answers = script([OPENING[3], PRESS, {"board": moved}], *state, *flags).answers
    assert [(each["awaits"], each["roll"]) for each in answers[1:]] == [("move", 2), ("press", 2)]
    assert boardside("replay", *state).out.startswith("The <pond>: 2 red, 2 yellow")


def test_a_journal_with_another_board_than_it_names_is_damaged(pond, tmp_path):
    script(OPENING[:3], "--board", pond, "--state", tmp_path)
    record = json.loads((tmp_path / "game-0001.jsonl").read_text().splitlines()[0])
    del record["crc"]
    for text, cause in (
        (POND.replace("BERG", "."), "is not that of"),
        ("[", "its board"),
        (7, "no board file"),
    ):
        changed = record | {"board": text}
        assert (
            cause in parse_journal(json.dumps(changed | {"crc": _checksum(changed)}).encode() + b"\n").damage
        )


def test_a_bad_board_stops_a_flag_but_not_the_device(pond, tmp_path):
    pond.write_text(POND.replace("ISLE", "ISEL"))
    for command in (["sim"], ["demo"], ["see", "x.jpg"], ["play", "--script", "-"]):
        assert boardside(*command, "--board", pond).failed_with("line 6")
    (tmp_path / "pi.toml").write_text('board = "pond.toml"')
    assert (
        script([{"wait": 0.1}], "--settings", tmp_path / "pi.toml").answers[0]["screen"]
        == "Can't use the board file"
    )


@pytest.mark.slow
def test_teaching_from_files_and_then_seeing_it_beside_our_own_boards(taught, tmp_path):
    taught.with_suffix(".taught").unlink()
    lesson = ["teach", "--board", taught, "--empty", carnival.EMPTY, "--corners"]
    lesson += [f"{x},{y}" for x, y in carnival.CORNERS]
    asking = boardside(*lesson, "--out", tmp_path)
    assert (asking.out.count("--piece"), cv2.imread(str(tmp_path / "places.jpg")).ndim) == (8, 3)

    pieces = [["--piece", piece, *shown] for piece, shown in carnival.SHOWN.items()]
    assert boardside(*lesson, *pieces[0]).failed_with("Still to be shown")
    assert boardside(*lesson, *pieces[0][:3], carnival.EMPTY).failed_with("empty.jpg: nothing shows on")
    assert boardside(*lesson, *(word for each in pieces for word in each)).out.startswith("Wrote")

    ours = carnival.DATA.parent / "booth/migration-daylight-1-1.jpg"
    place, picture = carnival.SHOWN["shark"]
    answers = boardside("see", "--json", "--board", taught, picture, ours, picture).answers
    assert answers[0] == answers[2] == {"status": "ok", "game": "migration", "pieces": {place: ["shark"]}}
    assert answers[1] == boardside("see", "--json", ours).answers[0]
    assert boardside("see", "--json", picture).answers[0]["status"] != "ok"


@pytest.mark.slow
def test_teaching_from_the_positions_that_the_command_asks_for(taught, tmp_path):
    def photographed(output):
        """The line that it prints, with a picture of that position. Each team has three penguins."""
        flag, _, *placings = next(line for line in output.splitlines() if "--position" in line).split()
        placed = [(at, each.split("=")[0]) for each in placings for at in each.split("=")[1].split(",")]
        board = Position.of(item for item in placed for _ in range(3 if item[0] in carnival.PILES else 1))
        cv2.imwrite(str(path := tmp_path / f"{len(board)}.png"), carnival.picture(board))
        return [flag, path, *placings]

    cv2.imwrite(str(empty := tmp_path / "empty.png"), carnival.picture(Position()))
    corners = carnival.pixels(carnival.corners(carnival.taught_board.GRID))
    lesson = ["teach", "--board", taught, "--empty", empty, "--corners", *(f"{x},{y}" for x, y in corners)]
    lesson += (set_up := photographed(boardside(*lesson).out))
    assert "Still to be shown" in (half := boardside(*lesson)).err
    assert "Wrote" in boardside(*lesson, *photographed(half.out)).out
    (answer,) = boardside("see", "--json", "--evidence", "--board", taught, set_up[1]).answers
    assert (
        answer["pieces"]["colony:red"]
        == answer["evidence"]["colony:red"]["contents"][0]["pieces"]
        == ["penguin:red"] * 3
    )
    assert boardside(*lesson, "c3").failed_with("PIECE=PLACE")
    assert boardside(*lesson, "whale=c3").failed_with("no such piece")


def test_teach_names_what_is_missing(taught, tmp_path):
    start = ["teach", "--board", taught, "--empty", carnival.EMPTY]
    assert boardside("teach").failed_with("give --board")
    assert boardside("teach", "--cards", 27).failed_with("1 to 26")
    assert boardside(*start, "--corners", "1,2", "3", "4,5", "6,7").failed_with("X,Y in pixels")
    assert boardside(*start, "--dot", "z9", "1,2").failed_with("is missing")
    assert boardside("teach", "--cards", 2, "--out", tmp_path).code == 0
    assert (tmp_path / "cards-2.pdf").read_bytes().startswith(b"%PDF")


def test_what_was_taught_must_fit_its_board_file(taught, pond):
    shutil.copy(carnival.TAUGHT_FILE, pond.with_suffix(".taught"))
    assert boardside("see", "--board", pond, "x.jpg").failed_with("teach the board again")
    taught.with_suffix(".taught").write_bytes(b"cut short")
    assert boardside("see", "--board", taught, "x.jpg").failed_with("carnival.taught: ")


@pytest.mark.slow
def test_a_whole_game_on_a_taught_board(taught, tmp_path, monkeypatch):
    own = open_board(taught)
    monkeypatch.setattr("boardside.firmware.sim.rig.table_for", lambda game: carnival.table())
    monkeypatch.setattr(Rig, "shot_of", lambda rig, game: carnival.SHOT)
    set_up = Position.of([("a6", "shark"), *((f"colony:{t}", f"penguin:{t}") for t in ("red", "yellow") * 2)])
    with closing(Store(tmp_path / "games")) as store:
        rig = Rig(store, ChanceSource(1), library=Library(first=own))
        steps = list(Players(rig, own.pack, random.Random(1)).play(set_up))
    assert rig.loop.report()["winner"] in ("red", "yellow")
    assert len(steps) > 30


def test_the_cards_name_the_board_from_then_on_and_a_game_keeps_its_own_rules(taught, tmp_path):
    state, picture = tmp_path / "games", carnival.picture(Position.of([("a6", "shark")]))
    old = read_board(taught).rules.name
    script([], "--board", taught, "--state", state)
    taught.write_text(taught.read_text().replace('"free", "free"', '"free"', 1))
    library = Library(kept_boards(state), open_board(taught))
    new = read_board(taught).rules.name
    assert library.look(picture).reading.game == new != old
    library.in_play = lambda: {old: Position()}
    assert library.look(picture).reading.game == old

    cv2.imwrite(str(tmp_path / "seen.jpg"), picture)
    taught.unlink()
    assert "2 teams" in script([{"photo": str(tmp_path / "seen.jpg")}], "--state", state).answers[0]["screen"]


def test_our_own_board_as_a_file_is_our_own_board(tmp_path):
    text = (carnival.DATA.parents[2] / "engine/games/migration/board.toml").read_text()
    (path := tmp_path / "ours.toml").write_text(text)
    assert parse_board(text) is games.game_named("migration")
    assert "Press to start" in script([board()], "--board", path).answers[0]["screen"]
