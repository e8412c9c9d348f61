"""The 33 worked examples of docs/guide/rules.md."""

import pytest

from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.round_start import start_round
from boardside.engine.games.migration.rules import Rules
from boardside.engine.position import Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Unchanged
from tests.support.notation import BOARD, heading, position

ALL = "RYGP"
F = "free"

ROUND_STARTS = {
    1: ("shark a7>", 1, 8, "blue b4, orange h11, shark b7>"),
    2: ("blue b4, orange b10, shark g7>", F, F, "shark h7<"),
    3: ("RRR e5, YY e4", 2, F, "RRR f3, YY e4, blue c4, shark g7<"),
    4: ("RR a3, Y c4", 1, F, "RR a4, Y c4, blue b4, shark g7<"),
    5: ("R c4", 2, F, "R c3, blue c4, shark g7<"),
    6: ("RRR a6, Y a4", 5, F, "Y a4, blue a5, shark g7<"),
    7: ("RRR c3, R a9", 2, 1, "RRR c3, R a9, blue c4, orange b10, shark g7<"),
    8: ("R c10, Y d10", F, 1, "R c9, Y d10, orange b10, shark g7<"),
    9: ("R b10, Y a9, Y c9, G f9", F, 4, "R a4, Y a9, Y c9, G f9, orange b11, shark g7<"),
    10: ("R b10, Y a11", F, 4, "R a9, Y c9, orange b11, shark g7<"),
    11: ("RR d6, Y d8, G e8, shark c7>", F, F, "RR d5, Y d9, G e8, shark d7>"),
    12: ("R d8, Y d9, GG d6, P d5, shark c7>", F, F, "R d10, Y d9, GG d4, P d5, shark d7>"),
    13: ("R d8, Y d9, G d10, shark c7>", F, F, "R d11, Y d9, G d10, shark d7>"),
    14: ("R d8, Y d9, G d10, P d11, shark c7>", F, F, "R d8, Y d9, G d10, P d11, shark d7>"),
    15: ("RRR a6, Y a8, G a9, shark b7<", 5, 1, "RRR a4, Y c9, G a9, blue a5, orange b10, shark a7>"),
}

TURNS = {
    16: ("R colony", "", 3, ["RRR b4", "RR b3", "R d2"], ["RRRR b4", "R b2", "R b5"]),
    17: ("RR d4", "Y d5", 2, ["RR d6", "RR f4", "RR c5"], ["RR e4", "RR d2", "RR d4", "RR d4, R a3"]),
    18: ("R d4", "Y d5, blue c4", 1, ["R e4"], ["R d5", "R c4", "R d3"]),
    19: ("RRR c3", "", 1, ["RR c3, R c4", "RRR d3", "RRR c3, RR a2"], ["RRR c3"]),
    20: ("RRR c4", "blue f4", 1, ["RRR c5", "RRR d4 -> RRR c3"], []),
    21: ("RRR d6", "", 4, ["RRR d7 -> R c8, R d8, R e8", "R f8, R g8, R h8"], ["RRR d6", "R c8, R d9, R e8"]),
    22: ("RRR a6", "", 1, ["R a8, R b8, R c8", "RRR b6"], ["R b8, R c8, R d8"]),
    23: ("RR d6", "", 1, ["RR d7 -> R c8, R d8", "R d8, R e8"], ["R c8, R e8"]),
    24: ("RRR d5", "Y e8", 5, ["RRR d6", "R b8, R c8, R d8"], ["RRR d7", "R c8, R d8, R f8"]),
    25: ("R d6", "shark d7>", 2, ["R d6", "R c8", "R b6"], ["R d8", "R c6"]),
    26: (
        "R c9, R d9",
        "orange d11",
        1,
        ["R c9, R d10 -> R c9, R f9", "R c10, R d9 -> R c9, R d9", "R c9, R d9"],
        [],
    ),
    27: ("R c8, R d8", "", 5, ["R c11, R d10", "R c8, R f11"], ["R c11, R d9", "RR c10"]),
    28: ("R c9, RR d4", "", 2, ["R c11, RR d4", "R c9, RR d6"], ["R c10, RR d5", "R d8, RR d4"]),
    29: ("R e11, R c8", "", 4, ["R cabana, R c8", "R cabana, R c10", "R cabana, R c11"], ["RR cabana"]),
    30: ("RRRR cabana, R e11", "", 2, ["RRRRR cabana", "RRRR cabana, R e11"], []),
    31: ("RRRR cabana, R e11", "", 3, ["RRRR cabana, R e11", "RRRR cabana, R h11"], ["RRRRR cabana"]),
    32: ("RRR cabana, R e11, R f11", "", 5, ["RRRR cabana, R f11"], ["RRRRR cabana"]),
    33: ("RRRR cabana, R a11", "Y b11", 1, ["RRRR cabana, R a11"], ["RRRR cabana, R a10"]),
}


def red_rolled(board, roll, **house_rules):
    teams = ("red", "yellow")
    return MigrationMatch(
        Rules(BOARD, **house_rules), board, "west", Seating(teams), Position(), True, waiting=teams, roll=roll
    )


def finished(match, seen):
    """The position that a board ends the turn with, or None."""
    verdict = match.judge(seen)
    if isinstance(verdict, Unchanged):
        return seen if Move(seen) in match.moves() else None
    return None if isinstance(verdict, Refusal) else verdict.finished


def after_cards(text, blue, orange, **house_rules):
    cards = {"blue": blue, "orange": orange}
    return start_round(Rules(BOARD, **house_rules), position(text, ALL), heading(text), cards)


def test_every_example_is_here():
    assert [*ROUND_STARTS, *TURNS] == list(range(1, 34))


@pytest.mark.parametrize("number", ROUND_STARTS)
def test_round_start(number):
    before, blue, orange, after = ROUND_STARTS[number]
    result = after_cards(before, blue, orange)
    assert (result.position, result.heading) == (position(after, ALL), heading(after))


@pytest.mark.parametrize("number", TURNS)
def test_turn(number):
    red, others, roll, legal, illegal = TURNS[number]
    match = red_rolled(position(f"{red}, {others}"), roll)
    for text in legal:
        seen, _, end = text.partition(" -> ")
        assert finished(match, position(f"{seen}, {others}")) == position(f"{end or seen}, {others}"), text
    for text in illegal:
        assert finished(match, position(f"{text}, {others}")) is None, text


@pytest.mark.parametrize(
    ("roll", "wins"), [(1, False), (2, True), (3, True), (4, True), (5, False), (6, False)]
)
def test_two_last_penguins_must_use_every_pip(roll, wins):
    match = red_rolled(position("RRR cabana, R e11, R f11"), roll)
    assert (finished(match, position("RRRRR cabana")) is not None) == wins


def test_swimmers_that_swap_have_not_moved():
    match = red_rolled(position("R c8, R d8, RRR cabana"), 2)
    assert finished(match, match.position) is None


@pytest.mark.parametrize(
    ("seen", "end"),
    [("RR d7, R c8", "R c8, R d8, R e8"), ("R d7, R d8, R e8", "R c8, R d8, R e8"), ("RR d7, R f8", None)],
)
def test_a_line_up_may_be_half_done(seen, end):
    assert finished(red_rolled(position("RRR d6"), 1), position(seen)) == (end and position(end))


def test_half_a_line_up_of_two_keeps_the_side_that_was_chosen():
    match = red_rolled(position("RR d6"), 1)
    assert finished(match, position("R d7, R d8")) == position("R c8, R d8")
    assert finished(match, position("R d7, R e8")) == position("R d8, R e8")


def test_a_jump_into_view_is_one_chore_with_both_causes():
    *_, yellow = after_cards("RRR a6, Y a8, G a9, shark b7<", 5, 1).chores
    assert (yellow.source, yellow.via, yellow.target) == ("a8", "a10", "c9")
    assert yellow.causes == ("shark", "ship:orange")


def test_calm_ships_look_only_at_the_round_start():
    match = red_rolled(position("RRR c4, blue f4"), 1, calm_ships=True)
    assert finished(match, position("RRR d4, blue f4")) == position("RRR d4, blue f4")
    assert (
        finished(red_rolled(position("R e4, blue f4"), 1, calm_ships=True), position("R f4, blue f4")) is None
    )
    assert after_cards("RRR d4", 3, F, calm_ships=True).position == position("RRR c3, blue f4, shark g7", ALL)


@pytest.mark.parametrize(
    ("rule", "before", "cards", "usually", "with_rule"),
    [
        ("straight_sight", "RR a3", (1, F), "RR a4, blue b4, shark g7", "RR a3, blue b4, shark g7"),
        (
            "wide_shark",
            "R e6, Y c8, G f6, shark c7>",
            (F, F),
            "R e6, Y c8, G f6, shark d7",
            "R e5, Y c9, G f6, shark d7",
        ),
        ("all_the_way_home", "R c10", (F, 1), "R c9, orange b10, shark g7", "orange b10, shark g7"),
    ],
)
def test_house_rules_of_the_round_start(rule, before, cards, usually, with_rule):
    assert after_cards(before, *cards).position == position(usually, ALL)
    assert after_cards(before, *cards, **{rule: True}).position == position(with_rule, ALL)


def test_swim_any_way_allows_south_but_not_the_equator():
    assert finished(red_rolled(position("R d9"), 1), position("R d8")) is None
    assert finished(red_rolled(position("R d9"), 1, swim_any_way=True), position("R d8")) == position("R d8")
    assert finished(red_rolled(position("R d8"), 1, swim_any_way=True), position("R d7")) is None
    assert finished(red_rolled(position("R d4"), 1, swim_any_way=True), position("R d3")) is None
