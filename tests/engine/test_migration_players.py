import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from boardside.engine.chores import apply_chores
from boardside.engine.errors import BadInput
from boardside.engine.game import LEVELS
from boardside.engine.games.migration.board_reader import parse_board
from boardside.engine.games.migration.game import Migration
from boardside.engine.games.migration.pieces import DECKS
from boardside.engine.games.migration.round_start import start_round
from boardside.engine.games.migration.rules import HOUSE_RULES
from boardside.engine.verdicts import Move
from tests.support.notation import GAME, heading, position

SMALL = Migration(
    parse_board('''
format = 1
game = "migration"
map = """
purple red  yellow green
O1     .    .      O2
.      ISLE .      .
=      =    =      =
.      B1   .      .
.      .    .      BERG
red    yellow green purple
"""
[decks]
blue = [1, "free"]
orange = [1, 2, 2]
''')
)


def rolled(text, roll, blue=(), orange=(), options=()):
    match = GAME.deal(("red", "yellow"), frozenset(options), None, 0).match.drawn("free").drawn("free")
    return replace(match.adopted(position(text)), heading=heading(text), undrawn=(blue, orange)).drawn(roll)


def turns(game, seed, players=2, size=None, options=()):
    """Each roll of a game in which the levels take turns."""
    rng = random.Random(seed)
    match = game.deal(rng.sample(game.seats, players), frozenset(options), size, seed).match
    while not match.winner:
        assert match.round < 200
        if match.chance:
            match = match.drawn(rng.choice(match.chance.options))
        else:
            yield match
            match = match.played(game.choose(match, rng.choice(LEVELS), seed).move)


def next_chores(match, finished):
    """The team's chores in the next round start, for every pair of cards that can come."""
    decks = [left or match.rules.board.decks[deck] for deck, left in zip(DECKS, match.undrawn, strict=True)]
    starts = [
        start_round(match.rules, finished, match.heading, dict(zip(DECKS, cards, strict=True)))
        for cards in product(*decks)
    ]
    return [chore for start in starts for chore in start.chores if chore.piece == f"penguin:{match.turn}"]


def is_true(match, advice):
    board, finished, place = match.rules.board, advice.move.finished, advice.place
    before, after = (p.places_of(f"penguin:{match.turn}") for p in (match.position, finished))
    steps, now = match.distance_left(finished), match.distance_left(match.position)
    fewest = min(match.distance_left(move.finished) for move in match.moves())
    if advice.reason in ("pass", "stays"):
        return finished == advice.board == match.position and (advice.reason == "stays" or not match.boards())
    if advice.reason == "refuge":
        return any((chore.target, chore.causes) == (place, (advice.piece,)) for chore in advice.chores)
    checks = {
        "wins": lambda: match.played(advice.move).winner == match.turn,
        "cabana": lambda: place.startswith("cabana") and steps > 0,
        "crosses": lambda: (
            board.is_north(place) and sum(map(board.is_north, after)) > sum(map(board.is_north, before))
        ),
        "safe": lambda: board.is_safe(place),
        "out-of-reach": lambda: all(chore.source != place for chore in next_chores(match, finished)),
        "only": lambda: len(match.moves()) == 1,
        "furthest": lambda: steps == fewest < now,
        "safer": lambda: all(
            len(next_chores(match, finished)) < len(next_chores(match, move.finished))
            for move in match.moves()
            if match.distance_left(move.finished) == fewest
        ),
        "nearer": lambda: steps < now,
        "prepares": lambda: steps >= now,
    }
    return after.count(place) > before.count(place) and checks[advice.reason]()


@pytest.mark.parametrize(
    ("game", "players", "size", "options"),
    [
        (GAME, 2, 5, ()),
        (GAME, 4, 3, ()),
        (GAME, 2, 2, HOUSE_RULES),
        *((GAME, 2, 3, (rule,)) for rule in HOUSE_RULES),
        (SMALL, 2, 5, ()),
        (SMALL, 4, 3, ()),
    ],
    ids=lambda value: "board" if isinstance(value, Migration) else str(value),
)
def test_every_move_is_legal_and_its_reason_is_true(game, players, size, options):
    reasons = Counter()
    for match in turns(game, 3, players, size, options):
        for level in LEVELS:
            advice = game.choose(match, level, match.round)
            assert advice.move in match.moves()
            assert (
                advice.board == match.position
                or match.boards()[advice.board].finished == advice.move.finished
            )
            assert apply_chores(advice.board, advice.chores) == advice.move.finished
            assert is_true(match, advice), advice
            reasons[advice.reason] += 1
    assert {"wins", "crosses"} <= set(reasons) <= set(game.reasons)


def test_the_players_choose_among_the_moves_that_the_referee_accepts():
    calm = list(turns(GAME, 1, 3, 3, ["calm_ships"]))
    # With the rule taken away, other teams stand in view too, as in a position given to `ask`.
    for match in [
        *turns(GAME, 2, 3, 4),
        *(replace(m, rules=replace(m.rules, calm_ships=False)) for m in calm),
    ]:
        ways = match.ways()
        accepted = {move.finished.places_of(ways.piece) for move in match.moves()}
        assert (set(ways.by_outcome()) or {ways.before}) == accepted


def test_easy_gains_ground_whenever_it_can():
    for match in (match for seed in range(2) for match in turns(GAME, seed)):
        now = match.distance_left(match.position)
        may_gain = any(match.distance_left(move.finished) < now for move in match.moves())
        assert (match.distance_left(GAME.choose(match, "easy", 0).move.finished) < now) == may_gain


def test_easy_takes_small_crews_and_hard_a_full_one():
    def crews(level):
        moves = [GAME.choose(rolled("", 2), level, luck).move for luck in range(20)]
        return {5 - move.finished.count("colony:red", "penguin:red") for move in moves}

    assert (crews("easy"), crews("hard")) == ({1, 2}, {3})


def test_hard_counts_the_cards():
    def sails_to(card):
        advice = GAME.choose(rolled("RR cabana, RRR d2", 2, blue=(card,)), "hard", 0)
        cards = {"blue": card, "orange": "free"}
        after = start_round(rolled("", 1).rules, advice.move.finished, "west", cards).position
        assert after.count(advice.place, "penguin:red") == 3
        return advice.place

    assert sails_to(4) != sails_to(6)


def test_the_order_of_the_decks_is_no_help_and_a_choice_repeats():
    for match in turns(GAME, 5, size=3):
        shuffled = replace(match, undrawn=tuple(deck[::-1] for deck in match.undrawn))
        assert [GAME.choose(shuffled, level, 7) for level in LEVELS] == [
            GAME.choose(match, level, 7) for level in LEVELS
        ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("text", "roll", "reason", "place"),
    [
        ("RRRR cabana, R e11", 2, "wins", "cabana:red"),
        ("RRRR cabana, R a11, Y b11", 1, "pass", ""),
        ("RRRR cabana, R e11", 6, "stays", ""),
    ],
)
def test_plain_cases(level, text, roll, reason, place):
    advice = GAME.choose(rolled(text, roll), level, 0)
    assert (advice.reason, advice.place, advice.piece) == (reason, place, "penguin:red")


def test_a_team_that_is_away_is_still_in_the_way():
    match = rolled("RRRR cabana, R a11, Y b11", 1).left_by("yellow")
    assert GAME.choose(match, "hard", 0).reason == "pass"


def test_with_no_camera_there_is_nothing_to_move():
    match = rolled("", 3).unwatched()
    assert GAME.choose(match, "hard", 0).move == Move(match.position)


def test_a_choice_needs_a_roll_and_a_level():
    with pytest.raises(BadInput, match="nobody has rolled"):
        GAME.choose(replace(rolled("", 1), roll=None), "hard", 0)
    with pytest.raises(BadInput, match="no such level"):
        GAME.choose(rolled("", 1), "expert", 0)


def test_greedy_leaves_the_fewest_steps():
    for match in turns(GAME, 8, size=3):
        fewest = min(match.distance_left(move.finished) for move in match.moves())
        assert match.distance_left(GAME.yardstick(match, True, 0).move.finished) == fewest
