"""Properties of whole games, over seeded random play."""

import random
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardside.engine.chores import apply_chores, find_chores_left, is_part_way, undo_chores
from boardside.engine.games.migration.parties import validate_position
from boardside.engine.games.migration.pieces import PENGUINS
from boardside.engine.games.migration.rules import HOUSE_RULES
from boardside.engine.games.migration.sightings import find_send_backs
from boardside.engine.verdicts import Move, Refusal
from tests.support.notation import BOARD, GAME, position

MOST_ROUNDS = 400


def play(seed, teams="RY", size=5, options=(), greed=0.0):
    """Every moment of one game."""
    rng, match = random.Random(seed), GAME.start(position("shark a7", teams, size), frozenset(options))
    while not match.winner:
        assert match.round < MOST_ROUNDS, "the game is locked up"
        if match.chance:
            match = match.drawn(rng.choice(match.chance.options))
        else:
            moves = list(match.moves())
            rng.shuffle(moves)
            if rng.random() < greed:
                moves.sort(key=lambda move, match=match: match.distance_left(move.finished))
            match = match.played(moves[0])
        yield match


def penguins(board):
    return Counter(piece for _, piece in board if piece in PENGUINS)


@settings(max_examples=30)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["RY", "GP", "RYP", "RYGP"]),
    st.integers(2, 5),
    st.sets(st.sampled_from(HOUSE_RULES)),
    st.sampled_from([0.4, 0.9]),
)
def test_no_penguin_is_lost_or_gained_and_every_game_ends(seed, teams, size, options, greed):
    for match in play(seed, teams, size, options, greed):
        assert penguins(match.position) == penguins(match.set_up)
        assert validate_position(BOARD, match.position) is None
        if not options & {"calm_ships", "little_ones"}:
            assert find_send_backs(match.rules, match.position) == ()
    assert match.position.at(f"cabana:{match.winner}") == (f"penguin:{match.winner}",) * size


@pytest.mark.parametrize("seed", range(3))
def test_purely_random_play_ends_too(seed):
    *_, last = play(seed, "RYGP")
    assert last.winner in last.players


def test_each_deck_deals_all_ten_cards_before_it_is_reshuffled():
    rounds = {match.round: match.cards for match in play(4) if match.waiting}
    for deck in zip(*rounds.values(), strict=True):
        assert len(deck) >= 30
        for start in range(0, len(deck) - 9, 10):
            assert Counter(deck[start : start + 10]) == Counter([1, 2, 3, 4, 5, 6, 7, 8, "free", "free"])


def test_the_shark_patrols_and_the_same_player_opens_every_round():
    starts = [match for match in play(4, "RYG") if len(match.waiting) == 3 and not match.roll]
    assert "".join(match.position.places_of("shark")[0][0] for match in starts[:16]) == "bcdefghgfedcbabc"
    assert len({match.waiting for match in starts}) == 1
    assert ",".join(starts[0].waiting) in "red,yellow,green,red,yellow"


def test_chores_are_ticked_off_in_any_order():
    rng, checked = random.Random(0), 0
    for match in play(7, "RYGP"):
        board, left = undo_chores(match.position, match.chores), list(match.chores)
        while left:
            assert is_part_way(board, match.position, match.chores)
            assert set(find_chores_left(board, match.position, match.chores)) == set(left)
            board = apply_chores(board, [left.pop(rng.randrange(len(left)))])
            checked += 1
    assert checked > 150


def test_every_wrong_board_is_explained_and_its_repair_mends_it():
    rng, reasons = random.Random(1), Counter()
    for match in play(2, "RYG", greed=0.6):
        for _ in range(12 if match.roll else 0):
            seen = rng.choice([match.position, *match.boards()])
            for _ in range(rng.randint(1, 2)):
                place, piece = rng.choice(
                    [item for item in seen if match.turn in item[1] or rng.random() < 0.2] or seen.placed
                )
                seen = seen.moved(piece, place, rng.choice([None, *BOARD.cells]))
            if isinstance(refusal := match.judge(seen), Refusal):
                reasons[refusal.reason] += 1
                assert not isinstance(match.judge(apply_chores(seen, refusal.repair)), Refusal)
    assert len(reasons) >= 12


def walks(start, length, trail=()):
    """Every route of the south or the north, step by step, sharing no code with the engine."""
    column, row = start
    if length == 0:
        yield start
        return
    for step in ((column - 1, row), (column + 1, row), (column, row + 1)):
        if 0 <= step[0] < 8 and step not in trail and step[1] not in (7, 12):
            yield from walks(step, length - 1, (*trail, start))


@pytest.mark.parametrize("roll", range(1, 7))
@pytest.mark.parametrize("start", ["a2", "d2", "h3", "b8", "e9"])
def test_a_lone_penguin_reaches_what_a_plain_walk_reaches(start, roll):
    match = GAME.start(position(size=2), frozenset()).drawn("red").drawn("free").drawn("free")
    board = position(f"R {start}, R cabana, shark g7", size=2)
    ends = {move.finished.places_of("penguin:red") for move in match.adopted(board).drawn(roll).moves()}
    same_sea = {
        p for places in ends for p in places if ":" not in p and (int(p[1:]) > 7) == (int(start[1]) > 7)
    }
    walked = {f"{'abcdefgh'[c]}{r}" for c, r in walks(("abcdefgh".index(start[0]), int(start[1])), roll)}
    assert same_sea - {start, "g6"} == walked - {"g6"}  # g6, under the shark, is a place to wait


@pytest.mark.slow
def test_greedy_games_are_as_long_as_the_designers_measured():
    rounds = [max(match.round for match in play(seed, greed=1)) for seed in range(40)]
    assert 13 <= statistics.median(rounds) <= 16


def test_an_impossible_position_cannot_be_played():
    match = next(match for match in play(0) if match.roll)
    with pytest.raises(ValueError, match="M19"):
        match.played(Move(position("RRRR c4")))
