import random

import pytest

from boardside.engine.errors import BadInput
from boardside.engine.game import LEVELS
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.board_files import parse_board
from boardside.firmware.screens.layouts import MAP_WIDTH
from tests.support.boards import migration, migration_text, sample, souvenirs_text, turns, valid


def check_turn(pack, match, advice, rng):
    """The computer's move is legal, and a piece put down anywhere is accepted or explained."""
    assert match.flaw(match.position) is None
    assert advice.move in match.moves()
    if advice.board != match.position:
        assert not isinstance(match.judge(advice.board), Refusal)
    piece = pack.tabletop.piece_of(match.turn)
    start = rng.choice(match.position.places_of(piece))
    seen = match.position.moved(piece, start, rng.choice(sorted(pack.rules.places)))
    if isinstance(verdict := match.judge(seen), Refusal):
        assert verdict.repair
        picture = pack.pictures.map(verdict.repair)
        assert (picture.width <= MAP_WIDTH, picture.height <= 64) == (True, True)
    if advice.chores:
        assert not pack.pictures.chores(match, advice.chores).overflowed
    assert len({len(line) for line in pack.words.board(match.position) if line}) == 1


def play(pack, seed, size=None):
    rng = random.Random(seed)
    options = [option for option in pack.rules.options if seed % 2 and rng.random() < 0.5]
    *moves, (last, _) = turns(pack.rules, seed, options, LEVELS, size)
    for match, advice in rng.sample(moves, min(len(moves), 8)):
        check_turn(pack, match, advice, rng)
    done, needed = pack.tabletop.progress(last, last.winner)
    assert done == needed


@pytest.mark.parametrize("seed", range(20))
def test_generated_migration_boards_are_played_to_the_end(seed):
    play(valid(migration_text, seed), seed, 2 + seed % 4)


@pytest.mark.parametrize("seed", range(1, 6))
def test_generated_souvenirs_boards_are_played_to_the_end(seed):
    play(valid(souvenirs_text, seed), seed)


def ask(rows, question, **pieces):
    pack = parse_board(migration(rows))
    placed = [(place, f"penguin:{team}") for team, places in pieces.items() for place in places.split()]
    position = Position.of([*placed, *question.pop("others")]).to_json()
    answer = pack.rules.ask({"position": position, **question})
    boards = answer.get("legal") or [answer["position"]]
    return {" ".join(at for at in sorted(b) for piece in b[at] if piece == "penguin:red") for b in boards}


def round_start(rows, shark, blue="free", **pieces):
    question = {"heading": "east", "cards": {"blue": blue, "orange": "free"}, "others": [(shark, "shark")]}
    return ask(rows, question, **pieces)


def roll(rows, number, shark, **pieces):
    return ask(rows, {"turn": "red", "roll": number, "others": [(shark, "shark")]}, **pieces)


def test_refuges_that_tie_in_row_and_edge_go_west():
    rows = "red . green / . . . / = = = / BERG B1 BERG / . . . / red . green"
    assert round_start(rows, "b4", 1, red="b3") == {"a3"}


def test_nobody_jumps_from_a_safe_square_or_in_a_sea_of_one_row():
    rows = "red . green / . . . / . ISLE . / = = = / . BERG . / . . . / red . green"
    assert round_start(rows, "a4", red="b3 b5") == {"b3 b5"}
    assert round_start("red . green / . . . / = = = / . . . / red . green", "a3", red="b2 b4") == {"b2 b4"}


def test_a_line_up_may_take_an_empty_island_and_three_columns_have_one_for_three():
    rows = "red . green / . ISLE . / = = = / . . . / red . green"
    assert roll(rows, 1, "c3", red="a2 a2 a2") == {"a4 b4 c4", "b2 b2 b2"}
    assert roll(rows, 1, "c3", red="a2 a2 a2", green="b4") == {"a2 a2 a2", "b2 b2 b2"}


def test_a_blocked_crew_may_stop_early_on_a_safe_iceberg():
    rows = "red . green / . . . / = = = / BERG . . / red . green"
    assert "a2" in roll(rows, 6, "a3", red="colony:red")


def test_nobodys_cell_is_no_place_and_no_way_in():
    rows = ". red green / . . . / = = = / . . . / red . green"
    assert roll(rows, 1, "c3", red="a4 cabana:red") == {"b4 cabana:red"}


def test_a_team_that_the_board_lacks_cannot_play():
    game = sample("tiny").rules
    assert (game.seats, game.draws["first"]) == (("red", "yellow"),) * 2
    refusal = game.start(game.full_set_up.moved("penguin:green", None, "a2"), frozenset())
    assert (refusal.reason, refusal.piece) == ("extra", "penguin:green")
    with pytest.raises(BadInput, match="green"):
        game.ask({"position": game.full_set_up.to_json(), "turn": "green", "roll": 1})
    set_up, _ = sample("tiny").tabletop.set_up(4, frozenset())
    assert game.start(set_up, frozenset()).players == game.seats


def test_souvenirs_steps_are_counted_along_the_lines():
    game = sample("ring").rules
    question = {"position": {"f7": ["traveller:canoe"]}, "turn": "canoe", "roll": 1}
    assert game.ask(question) == {"legal": ["c7", "g10", "h5"]}
    placed = [*((dot, "token:back") for dot in game.board.token_dots), ("d10", "traveller:canoe")]
    match = game.start(Position.of([*placed, ("c8", "traveller:museum")]), frozenset()).drawn(2)
    verdict = match.judge(match.position.moved("traveller:canoe", "d10", "j5"))
    assert (verdict.reason, verdict.numbers) == ("too-far", (6, 2))


def test_the_sides_and_the_text_board_follow_the_map():
    sides = ("top", "bottom", "left", "right")
    assert list(map(sample("ring").words.side, sides)) == ["row 10", "row 3", "column c", "column j"]
    tiny = sample("tiny")
    assert tiny.words.side("right") == "column c"
    assert [line.rstrip() for line in tiny.words.board(tiny.rules.full_set_up)] == [
        "    a   b   c",
        " 5 [ye]    [re]",
        " 4  .   ()  .",
        " 3  ^^  =   =",
        " 2  .   .   ()",
        " 1 [5R]    [5Y]",
    ]


def test_landings_are_the_ends_of_all_routes_that_repeat_no_dot():
    board = sample("maze").rules.board
    for start in board.cells:
        routes = [(start,)]
        for number in range(1, 7):
            routes = [(*way, to) for way in routes for to in board.neighbours[way[-1]] if to not in way]
            assert board.landings(start, number, False, ()) == sorted({way[-1] for way in routes})
