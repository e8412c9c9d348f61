"""The rules of draughts, by the numbers of docs/guide/rules.md."""

from itertools import pairwise

import pytest

from boardside.engine.errors import BadInput
from boardside.engine.games.draughts.rules import LAYOUTS, OPPONENT, SIDES, Layout, legal_turns, play_turn
from boardside.engine.verdicts import Move, Refusal, Unfinished
from tests.support.draughts import GAME, after, as_men, board, match_of, published_boards, random_game

PUBLISHED_COUNTS = [7, 49, 302, 1469, 7361, 36768]


def perft(layout, pieces, side, depth):
    turns = legal_turns(layout, pieces, side)
    if depth == 1:
        return len(turns)
    return sum(perft(layout, play_turn(layout, pieces, turn), OPPONENT[side], depth - 1) for turn in turns)


def routes(text, turn="white"):
    match = match_of(text, turn)
    return sorted(" ".join(turn.route) for turn in legal_turns(match.layout, match.board, turn))


def test_the_move_counts_from_the_opening_are_the_published_ones():
    counts = [perft(LAYOUTS[0], dict(GAME.full_set_up), "black", depth) for depth in range(1, 7)]
    assert counts == PUBLISHED_COUNTS


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: f"{layout.white_edge}-{layout.colour}")
def test_d1_d2_every_set_up_gives_the_same_game_whoever_starts(layout):
    match = GAME.start(layout.set_up, frozenset())
    assert (match.layout, match.turn, len(match.moves())) == (layout, None, 14)
    assert [perft(layout, match.board, side, 4) for side in SIDES] == [PUBLISHED_COUNTS[3]] * 2


def test_d1_the_eight_set_ups_differ():
    assert len({layout.set_up for layout in LAYOUTS}) == 8


def test_d1_a_set_up_is_mended_towards_the_nearest():
    refusal = GAME.start(after("c2-d2", Layout("left", 1).set_up), frozenset())
    assert (refusal.rule, [(each.source, each.target) for each in refusal.repair]) == ("D1", [("d2", "c2")])


@pytest.mark.parametrize(
    ("text", "legal"),
    [
        pytest.param("w c3, b h8", ["c3 b4", "c3 d4"], id="D3 a man steps forwards"),
        pytest.param("w c3, b b2 d2", ["c3 b4", "c3 d4"], id="D4 and never jumps backwards"),
        pytest.param("w c3, b d4 e5", ["c3 b4"], id="D4 nor over two"),
        pytest.param("w c3, B d4", ["c3 e5"], id="D4 but over a king"),
        pytest.param("w c3 g1, b d4", ["c3 e5"], id="D5 a jump is compulsory"),
        pytest.param("w c3, b b4 d4 f6", ["c3 a5", "c3 e5 g7"], id="D5 but need not be the longest"),
        pytest.param("w c1, b d2 d4 f4", ["c1 e3 c5", "c1 e3 g5"], id="D6 it goes on, either way"),
        pytest.param("w b6, b c7 e7", ["b6 d8"], id="D8 crowning ends it"),
        pytest.param("W b6, b c7 e7", ["b6 d8 f6"], id="D9 a king jumps on from the far row"),
        pytest.param("W c3, b h8", ["c3 b2", "c3 b4", "c3 d2", "c3 d4"], id="D9 and steps any way"),
        pytest.param("W c1, b b2 b4 d4 d2", ["c1 a3 c5 e3 c1", "c1 e3 c5 a3 c1"], id="D9 or jumps a circle"),
    ],
)
def test_the_legal_moves(text, legal):
    assert routes(text) == legal


def test_a_circular_jump_is_one_move_that_leaves_the_king_where_it_was():
    match = match_of("W c1, b b2 b4 d4 d2 h8")
    assert match.moves() == (Move(board("W c1, b h8")),)
    assert match.played(match.moves()[0]).chores == ()


@pytest.mark.parametrize(("text", "winner"), [("b h8", "black"), ("w a1, b b2 c3", "black"), ("w a1", None)])
def test_d10_whoever_has_no_move_has_lost(text, winner):
    assert match_of(text).winner == winner


def test_d11_a_draw_ends_the_game():
    drawn = match_of("W a1, B h8").agree_draw()
    assert (drawn.is_draw, drawn.winner, drawn.turn) == (True, None, None)
    with pytest.raises(BadInput, match="over"):
        drawn.moves()


def test_d11_forty_moves_each_by_kings_alone_is_a_stall():
    match, shuffle, stalls = match_of("W a1, B h8, w g1"), ["a1-b2", "h8-g7", "b2-a1", "g7-h8"], []
    for step in shuffle * 20:
        match = match.played(Move(after(step, match.position)))
        stalls.append(match.is_stalled)
    assert stalls == [False] * 79 + [True]
    assert not match.played(Move(after("g1-h2", match.position))).is_stalled


@pytest.mark.parametrize(
    ("text", "seen", "rule", "reason"),
    [
        ("w c3, b h8", "w c4, b h8", "D3", "diagonal"),
        ("w c3, b h8", "w c5, b h8", "D3", "diagonal"),
        ("w c3, b h8", "w b2, b h8", "D3", "backwards"),
        ("w c3, b d2 h8", "w e1, b h8", "D3", "backwards"),
        ("w c3, b h8", "w e5, b h8", "D3", "one-square"),
        ("W c3, b h8", "w a1, b h8", "D9", "one-square"),
        ("w c3, b d4 e5", "w d4, b d4 e5", "D3", "taken"),
        ("w c3 d4, b h8", "w e5 d4, b h8", "D4", "own-piece"),
        ("w c3 g1, b d4", "w c3 h2, b d4", "D5", "must-jump"),
        ("w c3, b d4 f6", "w e5, b f6", "D6", "jump-on"),
        ("w c3, b d4 f6", "w e5, b d4 f6", "D6", "jump-on"),
        ("w c3, b d4 f6 a7", "w e5, b f6 b6", "D6", "jump-on"),
        ("w b6, b c7 e7 h8", "w f6, b h8", "D8", "crowning-ends"),
        ("w c3, b h8", "w d4 d4, b h8", "D8", "no-king"),
        ("w c3, b h8", "w c3, b g7", "D2", "not-your-turn"),
        ("w c3 g3, b h8", "w b4 h4, b h8", "D2", "one-piece"),
        ("w c3 g3, b h8", "w c3, b h8", "missing", "missing"),
    ],
)
def test_a_wrong_board_has_its_reason(text, seen, rule, reason):
    refusal = match_of(text).judge(board(seen))
    assert isinstance(refusal, Refusal)
    assert (refusal.rule, refusal.reason) == (rule, reason)


def test_d7_a_captured_man_must_come_off():
    verdict = match_of("w c3, b d4 f6 a7").judge(board("w g7, b f6 a7"))
    assert isinstance(verdict, Unfinished)
    assert [(chore.source, chore.target) for chore in verdict.chores] == [("f6", None)]


@pytest.mark.parametrize("seed", range(4))
def test_d8_the_kings_are_known_however_they_show(seed):
    for before, match in pairwise(random_game(seed, LAYOUTS[seed * 2 + 1])):
        for high in (1, 2):
            assert before.judge(as_men(match.position, high)) == Move(match.position)


def test_a_published_game_is_legal_from_end_to_end():
    first, *boards = published_boards()
    match = GAME.start(first, frozenset())
    for position in boards:
        match = match.played(match.boards()[position])
    assert (len(boards), match.winner) == (68, "black")


@pytest.mark.parametrize(
    ("text", "best", "reason"),
    [
        ("w c3, b d4", "w e5", "wins"),
        ("w c3, b b4 d4 f6", "w g7, b b4", "captures"),
        ("w c7 a1, b h8", "W b8, w a1, b h8", "crowns"),
        ("w a1, b h8", "w b2, b h8", "only"),
        ("w d4 a1, b e5 f6", "w c5 a1, b e5 f6", "rescues"),
    ],
)
def test_the_computer_finds_the_move_and_its_reason(text, best, reason):
    advice = GAME.choose(match_of(text), "medium", 0)
    assert advice.reason == reason
    assert advice.board in (board(best), board(best.replace("b8", "d8")))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_computer_gives_one_to_take_two(level):
    advice = GAME.choose(match_of("w h4 h2 g3, b d6 d8 h6"), level, 0)
    assert (advice.board, advice.reason) == (board("w g5 h2 g3, b d6 d8 h6"), "offers")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"position": {}}, "no piece"),
        ({"position": board("w c3, b c4").to_json()}, "different colours"),
        ({"position": board("w c3, b h8").to_json(), "white_from": "top"}, "would be a king"),
    ],
)
def test_a_question_about_no_board_of_draughts_is_refused(question, cause):
    with pytest.raises(BadInput, match=cause):
        GAME.ask({"turn": "white", **question})


def test_a_question_says_where_white_sits():
    question = {"position": board("w b2, b g5").to_json(), "turn": "white", "white_from": "left"}
    assert GAME.ask(question) == {"legal": [board(f"w {to}, b g5").to_json() for to in ("c1", "c3")]}
