"""`own_die`, `own_cards` and `little_ones`."""

import random

import pytest

from boardside.engine.referee.messages import Draw
from boardside.engine.search import steps_to
from boardside.engine.verdicts import Move
from tests.support import souvenirs_table as souvenirs
from tests.support.messes import messy
from tests.support.notation import GAME, position
from tests.support.referee import Table, begun, rolled

OWN_DIE, BOTH, LITTLE = ["own_die"], ["own_die", "own_cards"], ["little_ones"]


def turns(table):
    return [point.match.turn for point in table.state.history.checkpoints]


def drawn(table):
    return {effect.chance.name for effect in table.effects if isinstance(effect, Draw)}


def test_with_their_own_die_nobody_presses_and_a_move_is_final_when_the_next_one_moves():
    table = begun("RYG", OWN_DIE)
    assert (table.facts, table.words) == (("move", "red", None, None), "Red Roll your die, and move")
    for board in ("R a2", "R b6", "RR b3"):
        assert table.show(position(f"{board}, shark g7", "RYG")).state.awaits == "press"
    assert turns(table) == []
    table.show(position("RR b3, Y d5, shark g7", "RYG"))
    assert (turns(table), table.match.position) == (["red"], position("RR b3, shark g7", "RYG"))
    assert (table.press().facts, "dice" in drawn(table)) == (("move", "green", None, None), False)
    assert table.replayed() == table.state.history


def test_a_whole_move_of_a_high_roll_is_not_taken_for_half_of_a_low_ones():
    table = rolled("R d9, R f9, orange e11", None, options=OWN_DIE).show("R f9, R f10, orange e11")
    assert [(chore.source, chore.target) for chore in table.state.ruling.chores] == [("f10", "h9")]


def test_two_moves_that_the_camera_sees_at_once_are_both_followed():
    table = begun("RYG", OWN_DIE).show(position("R b3, Y d5, G f2, shark g7", "RYG"))
    assert (turns(table), table.state.awaits) == (["red", "yellow"], "press")


@pytest.mark.parametrize(
    ("board", "rule", "words"),
    [
        ("R d6", "M19", "Too far for one roll Back one square"),
        ("Y c2", "M5", "Red's turn"),
        ("RRRR b2", "M19", "3 at most"),
    ],
)
def test_a_move_that_no_roll_allows_is_refused(board, rule, words):
    table = begun(options=OWN_DIE).show(f"{board}, shark g7", 3).press()
    assert (table.state.problem, words in table.words, turns(table)) == (rule, True, [])


def test_a_press_with_no_move_ends_no_turn_unless_some_roll_allows_staying():
    assert turns(begun(options=OWN_DIE).press().press()) == []
    table = rolled("RRRR cabana, R e11", None, options=OWN_DIE)
    assert "Stay here?" in table.press().words
    assert turns(table.press()) == ["red"]


def test_when_the_next_player_moves_past_one_who_may_stay_the_referee_asks():
    table = rolled("RRRR cabana, R e11", None, options=OWN_DIE).show("RRRR cabana, R e11, Y d3", 3)
    assert (table.words, turns(table)) == ("Does Red stay? Press for yes", [])
    assert (turns(table.press()), table.state.awaits) == (["red"], "press")


def test_the_own_die_works_at_a_messy_table():
    table = rolled("R c4, Y f4", None, options=OWN_DIE)
    assert table.read(messy("R d5, Y f4", hand=["h10", "h11"]), 3).facts == ("press", "red", None, None)
    assert turns(table.read(messy("R d5, Y f6", hand=["h10", "h11"]), 3)) == ["red"]


def test_oops_takes_back_the_move_that_has_just_had_its_tick():
    table = begun(options=OWN_DIE).show("R a4, shark g7").oops()
    assert "Red's turn" in table.words
    assert table.oops().state.awaits == "pieces"
    assert table.show("shark g7").show("R b6, shark g7").press().facts == ("move", "yellow", None, None)


def test_the_computer_has_the_referees_die():
    table = Table(options=OWN_DIE, computers={"yellow": "easy"}).rig(first=["red"], dice=[5])
    table.show(position()).press().do_chores()
    assert table.show(table.match.position.moved("penguin:red", "colony:red", "a2")).press().state.roll == 5


def dealing():
    return Table(options=BOTH).rig(first=["red"]).show("shark h7").press()


def test_with_their_own_cards_the_ships_are_read_from_the_board():
    table = dealing()
    assert (table.state.awaits, table.words.startswith("Draw the cards")) == ("pieces", True)
    assert table.show("shark h7, blue c4").state.awaits == "pieces"
    assert table.show("shark g7, blue c4").show("shark g7, blue f4, orange b10").state.awaits == "move"
    table.show("shark g7, blue f4, orange b10, RRR b4").press()
    assert (table.match.cards, table.match.round, drawn(table)) == ((3, 1), 1, {"first"})


def test_moving_the_ships_makes_the_last_move_final_and_the_send_backs_follow():
    table = Table(options=BOTH).rig(first=["red"]).show(position("shark h7", "RG")).press()
    for board in (
        "shark g7",
        "shark g7, RRR b4",
        "shark g7, RRR b4, G f6",
        "shark f7, RRR b4, G f6, blue c4",
    ):
        table.show(position(board, "RG"))
    chores = [(chore.source, chore.target, chore.rule) for chore in table.state.ruling.chores]
    assert (turns(table), chores) == (["red", "green"], [("f6", "f5", "M11"), ("b4", "a4", "M15")])
    assert table.press().state.problem == "M11"
    assert table.show(position("shark f7, RRR a4, G f5, blue c4", "RG")).state.awaits == "move"


def test_the_first_move_after_their_own_cards_is_judged_like_any_other():
    table = dealing().show("shark g7")
    assert table.show("shark g7, R d6", 3).state.mistake.reason == "too-far"
    assert turns(table.show("shark g7, R a4, Y d3")) == ["red"]


def test_a_crew_that_has_jumped_may_sail_straight_back():
    table = Table(options=BOTH).rig(first=["red"]).show("shark a7").press()
    for board in ("b7", "b7, R b6", "b7, R b6, Y c2", "c7, R b6, Y c2", "c7, R d6, Y c2", "c7, R d6, Y c3"):
        table.show(f"shark {board}")
    assert table.show("shark d7, R d6, Y c3").state.awaits == "pieces"
    assert table.show("shark d7, R d5, Y c3").show("shark d7, R d6, Y c3").state.awaits == "press"


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize("rules", [BOTH, [*BOTH, *LITTLE]], ids=["plain", "little ones"])
def test_a_round_start_may_send_back_the_penguin_whose_move_is_not_final_yet(rules, at_once):
    table = Table(options=rules).rig(first=["red"]).show("shark h7").press()
    sharks, yellow = ["g7"] * 3 if "little_ones" in rules else ["g7", "f7", "e7"], ""
    for shark, before, red, then in zip(
        sharks, ("", "R a2", "R a3"), ("a2", "a3", "a4"), ("c2", "c4", "b5"), strict=True
    ):
        for reds in (before, f"R {red}"):
            table.show(f"shark {shark}, {reds}, {yellow}")
        table.show(f"shark {shark}, R {red}, {(yellow := f'Y {then}')}")
    swum = "f7" if "little_ones" in rules else "d7"
    if not at_once:
        assert table.show(f"shark {swum}, R a4, Y b5, blue b5").state.ruling.chores[0].target == "c3"
    assert table.show(f"shark {swum}, R a4, Y c3, blue b5", 3).facts == ("move", "red", None, None)
    assert table.match.position == position(f"shark {sharks[-1]}, R a4, Y b5")


def test_a_ship_off_its_numbers_is_no_card():
    assert dealing().show("shark g7, blue d4", 3).state.mistake.reason == "ship-on-number"


def test_own_cards_with_the_referees_die():
    table = Table(options=["own_cards"]).rig(first=["red"], dice=[4]).show("shark h7").press()
    table.show("shark g7, orange b10").press().press()  # the first says that blue drew Free
    assert (table.facts, table.match.cards) == (("move", "red", 4, None), ("free", 1))


def test_a_token_shown_with_their_own_die_fixes_the_move():
    table = souvenirs.set_up(options=OWN_DIE).press().show("canoe e4, museum f8")
    assert table.state.awaits == "token"
    table.show("1 e4, museum f8").show("bare e4, canoe e4, museum f8")
    assert (table.state.awaits, table.state.roll) == ("press", None)
    table.show("bare e4, canoe e4, museum f8, 3 e8")
    assert (table.match.bought, table.match.shown) == (("canoe",), ("e8", "token:3"))


def test_the_next_travellers_token_is_not_taken_for_the_movers():
    table = souvenirs.set_up(options=OWN_DIE).press().show("canoe b4, museum f8")
    assert table.state.awaits == "press"
    table.show("canoe b4, 2 d4")  # the museum traveller is in a hand, and both could reach d4
    assert (table.match.turn, table.match.shown) == ("museum", ("d4", "token:2"))


def little(blue=2):
    return Table(options=LITTLE).rig(first=["red"], blue=[blue], orange=["free"]).show("shark h7").press()


def test_for_little_ones_the_ships_sail_in_every_third_round():
    match, sailings = little().match, []
    while match.round < 8:
        if match.roll:
            match = match.played(match.moves()[0])
        else:
            sailings += [match.round + 1] * (match.chance.name == "blue")
            match = match.drawn(match.chance.options[0])
    assert sailings == [4, 7]


@pytest.mark.parametrize("board", ["shark h7", "shark g7, blue a5", "shark a2, blue c4"])
def test_for_little_ones_a_forgotten_or_borrowed_ship_or_shark_stops_nothing(board):
    table = little().rig(dice=[1, 1])
    assert table.state.awaits == "pieces"
    table.show(board, 3).press().show(f"{board}, R b2", 3)
    assert table.facts == ("press", "red", 1, None)
    assert table.press().match.position == position("R b2, blue c4, shark g7")


def test_for_little_ones_a_forgotten_ship_is_asked_for_where_it_is_in_the_way():
    table = little().rig(dice=[4]).press().show("shark h7, R c4", 3)
    assert (table.state.mistake.reason, table.words) == ("belongs-there", "c4 is for the blue ship Put on c4")


def test_for_little_ones_travellers_may_stop_early():
    assert souvenirs.rolled(5, options=LITTLE).show("canoe b4, museum f8").state.awaits == "press"


@pytest.mark.parametrize("seed", range(6))
def test_a_family_that_plays_by_itself_is_followed_and_never_stopped(seed):
    """They keep their own game, and press only to stay or to be sent back."""
    rng, rules, board = random.Random(seed), [*BOTH, *LITTLE * (seed % 3 == 0)], position(teams="RYG")
    table = Table(options=rules).rig(first=["red"]).show(board).press()
    truth = GAME.start(board, frozenset(rules)).drawn("red")
    while truth.round < 10:
        truth = truth.drawn(rng.choice(truth.chance.options))
        if truth.chores:
            assert table.show(truth.position, 3).state.problem is None
        if truth.roll:
            boards = [
                each for each in truth.boards().items() if not any(s.causes for s in steps_to(truth, each[0]))
            ]
            board, move = rng.choice(boards)
            assert table.show(board, 3).facts == ("press", truth.turn, None, None)
            assert table.state.ruling.position == move.finished
            truth = truth.played(Move(move.finished))
            if move.chores:
                table.press().show(move.finished)
