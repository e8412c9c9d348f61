import random
from collections import Counter
from dataclasses import replace

import pytest

from boardside.engine.game import LEVELS
from boardside.engine.games.souvenirs.board_reader import built_in_board
from boardside.engine.games.souvenirs.game import Souvenirs
from boardside.engine.games.souvenirs.memory import recall_tokens
from boardside.engine.verdicts import Reveal

GAME = Souvenirs(built_in_board())


def turns(seed, players=2, options=()):
    """Each roll of a game in which the levels take turns, and what lies under the tokens."""
    rng = random.Random(seed)
    deal = GAME.deal(rng.sample(GAME.seats, players), frozenset(options), None, seed)
    match = deal.match
    while not match.winner:
        match = match.drawn(rng.randint(1, 6))
        yield match, deal.hidden
        match = played(match, GAME.choose(match, rng.choice(LEVELS), seed), deal.hidden)


def played(match, advice, hidden):
    (dot,) = advice.board.places_of(f"traveller:{match.turn}")
    if advice.board != match.position and "token:back" in match.position.at(dot):
        match = match.revealed(Reveal(dot, hidden[dot]))
        return match.played(match.moves()[0])
    return match.played(advice.move)


def is_true(match, advice, hidden):
    (start,), (dot,) = (p.places_of(f"traveller:{match.turn}") for p in (match.position, advice.board))
    after, shown = played(match, advice, hidden), advice.place in dict(match.known)
    gained, apart = after.bought[len(match.bought) :], match.board.distance
    checks = {
        "pass": lambda: not match.boards(),
        "wins": lambda: after.winner,
        "yours": lambda: gained == (match.turn,),
        "friend": lambda: gained not in ((), (match.turn,)),
        "new": lambda: not shown and "token:back" in match.position.at(dot),
        "forgotten": lambda: shown,
        "nearer": lambda: apart(dot, advice.place) < apart(start, advice.place),
        "only": lambda: len(match.moves()) == 1,
        "next-roll": lambda: not gained,
        "nothing": lambda: not gained,
    }
    return checks[advice.reason]() and (advice.reason in ("pass", "nearer") or advice.place == dot)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("options", [(), ("visible",), ("fast",), ("cooperative",), GAME.options[:3]])
def test_every_move_is_legal_and_its_reason_is_true_and_gives_nothing_away(players, options):
    reasons = Counter()
    for match, hidden in turns(1, players, options):
        for level in LEVELS:
            advice = GAME.choose(match, level, match.seating.turns)
            assert advice.move in match.moves()
            assert advice.board == match.position or match.boards()[advice.board] == advice.move
            assert is_true(match, advice, hidden), advice
            assert (advice.place, advice.piece) in {*advice.board, *match.known} or advice.reason == "pass"
            reasons[level, advice.reason] += 1
    assert {reason for _, reason in reasons} <= set(GAME.reasons)
    assert reasons["hard", "yours"] + reasons["hard", "new"] > reasons["hard", "forgotten"] == 0


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_what_is_forgotten_stays_so_until_it_is_shown_again(level):
    forgotten = set()
    for match, _ in turns(2):
        mind = recall_tokens(match, level)
        showings = {(match.turn, *showing): showing[0] in mind for showing in match.shown_at}
        assert not forgotten & {showing for showing, kept in showings.items() if kept}
        forgotten |= {showing for showing, kept in showings.items() if not kept}
    assert len(forgotten) > 5


def test_each_level_remembers_more_than_the_last():
    matches = [match for match, _ in turns(4)]
    easy, medium, hard = (sum(len(recall_tokens(match, level)) for match in matches) for level in LEVELS)
    assert 0 < 2 * easy < medium < hard == sum(len(match.known) for match in matches)


def test_a_token_that_is_turned_up_fixes_the_move():
    match, hidden = next(turns(0))
    dot = next(dot for dot in match.landings() if dot in hidden)
    match = match.revealed(Reveal(dot, f"token:{match.numbers[match.turn]}"))
    for level in LEVELS:
        advice = GAME.choose(match, level, 0)
        assert (advice.move, advice.reason, advice.place) == (match.moves()[0], "yours", dot)


def test_a_traveller_that_is_hemmed_in_passes_though_its_neighbours_are_away():
    match, _ = next(turns(0, 3))
    figures = [f"traveller:{player}" for player in match.players]
    board = match.position.without(*figures)
    for piece, dot in zip(figures, ("b4", "c4", "b5"), strict=True):
        board = board.moved(piece, None, dot)
    advice = GAME.choose(replace(match, position=board, roll=1).left_by(match.players[1]), "hard", 0)
    assert (advice.reason, advice.board, advice.move.finished) == ("pass", board, board)
