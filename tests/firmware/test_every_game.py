"""The contract that every registered game keeps, and whole games of each through camera, button and OLED."""

import random
import re
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from engine import events
from engine.errors import BadInput
from engine.game import Refusal, Unchanged, Unfinished, active_players
from engine.history import History
from engine.position import Position
from firmware.chance import ChanceSource
from firmware.games import all_games, game_named, kit_reader
from firmware.journal import line_for, parse_journal, read_journal
from firmware.rig import Rig, table_for
from firmware.sim.camera import Shot, photograph
from firmware.sim.players import Players
from firmware.store import Store
from firmware.transcript import sentences
from tests.firmware.running import OPENING, PRESS, ROOT, board, boardside, facts, script
from tests.referee import souvenirs_table

EVERY_GAME = pytest.mark.parametrize("pack", all_games().values(), ids=all_games())


def random_game(pack, seed):
    """The history after each event of one game, played straight on the rules."""
    rng, game, under = random.Random(seed), pack.rules, {}
    secrets, first = rng.sample(pack.secrets, len(pack.secrets)), game.start(game.full_set_up, frozenset())
    history = History.begin(game, event := events.Started(game.name, first.position, first.options))
    while not (match := history.match).winner:
        yield event, history
        if match.chance:
            event = events.Drew(match.chance.name, rng.choice(match.chance.options))
        else:
            boards = rng.sample(list(match.boards()), len(match.boards()))
            board = min(boards[:8], key=lambda board: match.distance_left(board), default=match.position)
            verdict = match.judge(board)
            if isinstance(verdict, Unfinished):
                place = verdict.answers[0].place
                under[place] = under.get(place) or secrets.pop()
                event = events.Showed(place, under[place])
            else:
                event = (
                    events.Moved(board)
                    if isinstance(verdict, Unchanged)
                    else events.Moved(verdict.finished, verdict.chores)
                )
        history = history.after(event)
    yield event, history


@EVERY_GAME
@pytest.mark.parametrize("seed", range(3))
def test_random_play_ends_saves_and_reloads(pack, seed):
    played = list(random_game(pack, seed))
    for (_, before), (event, history) in pairwise(played):
        match = history.match
        assert match.flaw(match.position) is None
        assert match.winner or match.turn in active_players(match)
        assert Position.parse(
            pack.rules.dressed(match.position).to_json(), pack.rules.places, pack.rules.pieces
        )
        assert sentences(before, event, history)
        if match.roll:
            assert match.chance is None
            assert not isinstance(match.judge(match.position), Refusal)
    last = played[-1][1]
    assert (last.match.chance, last.match.turn) == (None, None)
    with pytest.raises(BadInput):
        last.match.moves()
    assert parse_journal(b"".join(line_for(event) for event, _ in played)).history == last
    assert (
        last.after(events.Undid(len(last.checkpoints))).match.position == last.checkpoints[0].match.position
    )


@EVERY_GAME
def test_the_kit_the_rules_and_the_pictures_agree(pack):
    rules = pack.rules
    assert set(pack.kit.places) == set(rules.places)
    assert {piece.name for piece in pack.kit.pieces} == set(rules.pieces)
    match = rules.start(rules.full_set_up, frozenset())
    assert isinstance(rules.start(Position(), frozenset()), Refusal)
    drawn = [pack.pictures.icon(name, 32).tobytes() for name in rules.pieces if name not in rules.implied]
    assert len(set(drawn)) == len(drawn)
    for choice in rules.choices(match.players):
        after = rules.chosen(frozenset(), choice, match.players)
        assert pack.words.choice(choice, after, match) != pack.words.choice(choice, frozenset(), match)


def test_no_two_kits_share_a_marker():
    ids = [marker for pack in all_games().values() for sheet in pack.kit.sheets for marker in sheet.markers]
    assert len(set(ids)) == len(ids)


@EVERY_GAME
def test_nothing_outside_a_games_own_folders_names_it(pack):
    name = pack.rules.name
    sources = [
        path for top in ("engine", "vision", "firmware", "hardware") for path in (ROOT / top).rglob("*.py")
    ]
    naming = {
        path.relative_to(ROOT)
        for path in sources
        if name not in path.parts and re.search(rf"[\"'.]{name}[\"'.]", path.read_text(encoding="utf-8"))
    }
    assert naming <= {
        Path("firmware/games/__init__.py"),
        Path("firmware/boards.py"),
    }


@EVERY_GAME
def test_the_demo_plays_to_the_end_and_shows_the_screen_and_the_board(pack):
    result = boardside("demo", "--game", pack.rules.name, "--seed", 1)
    assert (result.code, result.err) == (0, "")
    assert "What the camera sees" in result.out
    assert result.out.splitlines()[-2].endswith(" wins.")


@pytest.mark.parametrize(
    ("travellers", "options"),
    [
        (2, []),
        (3, []),
        (4, []),
        (2, ["visible"]),
        (3, ["fast"]),
        (2, ["cooperative"]),
        (4, ["visible", "fast", "cooperative"]),
    ],
    ids=str,
)
def test_a_whole_game_of_souvenirs(tmp_path, travellers, options):
    pack, face_up = game_named("souvenirs"), "visible" in options
    standing = ", ".join(["winter c4", "canoe f8", "museum b6", "motocross g5"][:travellers])
    with closing(Store(tmp_path)) as store:
        rig = Rig(store, ChanceSource(travellers), options)
        for text in ("", "winter c4"):
            rig.show_board("souvenirs", souvenirs_table.board(text, face_up))
            rig.wait(1)
        for _ in Players(rig, pack, random.Random(0)).play(souvenirs_table.board(standing, face_up)):
            assert rig.display.image.tobytes() == rig.loop.screen.image.tobytes()
            assert not rig.loop.screen.overflowed, rig.loop.screen.words
            report = rig.loop.report()
            assert report["problem"] is None
            assert face_up or not re.search("token:[0-9]", str(report["position"]))
    match = read_journal(tmp_path / "game-0001.jsonl").history.match
    assert (match.players[0], match.bought.count(report["winner"]), report["awaits"]) == (
        "winter",
        6,
        "nothing",
    )
    assert len(match.position) == travellers + 24 - len(match.bought)


def test_a_number_is_shown_within_half_a_second_of_the_hand_leaving():
    def lying(text, **keys):
        return {"board": souvenirs_table.board(text).to_json(), **keys}

    lines = [{"chance": {"dice": [1]}}, lying(souvenirs_table.START), PRESS, PRESS, {"moving": True}]
    assert "Seen: 4" in script([*lines, lying("4 d4, museum f8", wait=0.5)]).answers[-1]["screen"]


def test_boards_are_swapped_in_mid_game_and_both_games_resume(tmp_path):
    souvenirs, migration = (
        {"board": souvenirs_table.board(souvenirs_table.START).to_json()},
        board("orange b10, shark g7"),
    )
    lines = [*OPENING, souvenirs, PRESS, PRESS, migration, PRESS, souvenirs, PRESS]
    wanted = [("move", "red", 3, None), ("move", "canoe", 2, None)]
    assert list(map(facts, script(lines, "--state", tmp_path).answers[-3::2])) == wanted
    assert (
        list(map(facts, script([migration, PRESS, souvenirs, PRESS], "--state", tmp_path).answers[1::2]))
        == wanted
    )
    assert len(boardside("games", "--state", tmp_path).out.splitlines()) == 2


@EVERY_GAME
def test_the_board_alone_says_which_game_it_is(pack):
    table = table_for(pack.rules.name)
    reading = kit_reader().read(photograph(table.draw([]), Shot()))
    assert (reading.status, reading.game, reading.pieces) == ("ok", pack.rules.name, Position())
