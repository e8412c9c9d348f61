"""The rules of race games."""

import json
import random
from collections import Counter

import pytest

from boardside.engine.chores import apply_chores
from boardside.engine.errors import BadInput
from boardside.engine.game import LEVELS
from boardside.engine.games.race.house_rules import CHANGES
from boardside.engine.position import Position
from boardside.engine.verdicts import Move, Refusal
from boardside.firmware.screens.trouble import describe_refusal
from tests.support.races import SMALLEST, board, match_of, pack_of
from tests.support.running import boardside


def ends(game, text, throw, *options):
    return {move.finished for move in match_of(game, text, options).drawn(throw).moves()}


def play(match, *throws):
    """Each throw is played with the first of its moves. Gives the match, and who rolled each."""
    rollers = []
    for throw in throws:
        rollers.append(match.turn)
        match = (rolled := match.drawn(throw)).played(rolled.moves()[0])
    return match, rollers


@pytest.mark.parametrize(
    ("game", "before", "throw", "after"),
    [
        (SMALLEST, "red, blue", 3, "red 3"),
        (SMALLEST, "red, blue", 4, "red 14"),
        (SMALLEST, "red 1, blue 3", 2, "red 3, blue 3"),
        (SMALLEST, "red 55, blue", 5, "red 54"),
        (SMALLEST, "red 55, blue", 4, "red 55"),
        (SMALLEST + "53 = 9", "red 55, blue", 6, "red 9"),
        (SMALLEST + "14 = 40", "red, blue", 4, "red 3"),
        (SMALLEST.replace('"bounce" ', '"exact" '), "red 55, blue", 5, "red 55"),
        (SMALLEST.replace('"bounce" ', '"any" '), "red 55, blue", 5, "red 57"),
        ("squares = 20\nenter = [1, 6]", "red, blue", 6, "red 1"),
        ("squares = 20\nenter = [1, 6]", "red, blue", 5, ""),
        ("squares = 20\nmeeting = 'capture'\nsafe = [4]", "red 1, blue 3", 2, "red 3"),
        ("squares = 20\nmeeting = 'capture'\nsafe = [4]", "red 1, blue 4", 3, "red 4, blue 4"),
        ("squares = 20\nrepeats = [17]", "red 13, blue", 4, "red 17"),
        ("goose", "red 1, blue", "2+2", "red 13"),
        ("goose", "red, blue", "3+6", "red 26"),
        ("goose", "red, blue", "4+5", "red 53"),
        ("goose", "red 60, blue", "3+4", "red 52"),
        ("goose", "red 50, blue", "2+2", ""),
        ("goose", "red 2, blue 12", "1+3", "red 12, blue 2"),
        ("goose", "red, blue 7", "3+4", "red 7"),
        ("ludo", "red yard, blue e1", 6, "red e1, blue yard"),
        ("ludo", "red g1, blue yard", 3, "red f3, blue yard"),
        ("ludo", "red g2 f3, blue yard yard", 4, "red g2 f3, blue yard yard"),
        ("ludo", "red f2 g2, blue yard yard", 5, "red f2 f4, blue yard yard"),
        ("ludo52", "red h1 home, blue yard yard", 6, "red home home, blue yard yard"),
        ("ludo52", "red g2 home, blue g4 g4", 2, "red g4 home, blue yard yard"),
    ],
)
def test_a_throw_has_one_outcome(game, before, throw, after):
    assert ends(game, before, throw) == {board(after)}


@pytest.mark.parametrize(
    ("game", "before", "throw", "rule", "after"),
    [
        ("ludo", "red yard, blue yard", 1, "one_to_start", "red e1, blue yard"),
        ("ludo", "red yard e3, blue yard yard", 6, "must_enter", "red e1 e3, blue yard yard"),
        ("ludo", "red a6, blue a7", 1, "safe_starts", "red a7, blue a7"),
        ("ludo", "red e1, blue e2", 1, "friendly", "red e2, blue e2"),
        ("ludo52", "red d7, blue c7", 1, "safe_stars", "red c7, blue c7"),
        ("ludo52", "red g2 home, blue g4 g4", 3, "blockades", "red g2 home, blue g4 g4"),
        ("ludo52", "red h6, blue yard", 3, "any_finish", "red home, blue yard"),
        ("ludo52", "red h6, blue yard", 3, "bounce_back", "red h5, blue yard"),
        ("ladders", "red 99, blue", 4, "exact_finish", "red 99"),
        ("ladders", "red, blue", 6, "six_to_start", "red 1"),
        ("ladders", "red 1, blue 23", 2, "captures", "red 23"),
    ],
)
def test_a_house_rule_changes_the_outcome(game, before, throw, rule, after):
    assert ends(game, before, throw, rule) == {board(after)} != ends(game, before, throw)


@pytest.mark.parametrize(
    ("game", "text", "options", "throws", "rollers"),
    [
        ("ladders", "red, blue", [], (6, 1), "red blue"),
        ("ladders", "red, blue", ["six_again"], (6, 6, 6, 1, 1), "red red red red blue"),
        ("goose", "red, blue", ["doubles_again"], ("1+1", "2+3", "1+2"), "red red blue"),
        ("ludo", "red e1, blue yard", ["lose_third"], (6, 6, 6, 1), "red red red blue"),
        ("ludo", "red f1, blue yard", [], (6, 6, 5, 1), "red red red blue"),
        (
            "ludo",
            "red yard, blue e2",
            ["three_tries"],
            (1, 2, 3, 1, 1, 6, 1, 1),
            "red red red blue red red red blue",
        ),
        ("ludo", "red yard f5, blue yard yard", ["three_tries"], (1, 1), "red red"),
        ("ludo", "red yard f4, blue yard yard", ["three_tries"], (5, 1), "red blue"),
        ("squares = 20\nrerolls = [3]", "red, blue", [], (3, 1, 1), "red red blue"),
        ("squares = 30\n[waits]\n3 = 2", "red, blue", [], (3, 1, 1, 2, 1), "red blue blue blue red"),
        ("squares = 30\n[waits]\n3 = 1", "red, blue", [], (3, 3, 1, 1), "red blue red blue"),
        ("squares = 30\nagain = [6]\n[waits]\n6 = 1", "red, blue", [], (6, 1, 1, 1), "red blue blue red"),
    ],
)
def test_who_rolls_next(game, text, options, throws, rollers):
    played, order = play(match_of(game, text, options), *throws)
    assert (order, played.winner) == (rollers.split(), None)


def test_the_third_six_is_not_played():
    match, _ = play(match_of("ludo", "red e1, blue yard", ["lose_third"]), 6, 6)
    assert match.drawn(6).moves() == (Move(match.position),) != match.drawn(5).moves()


def test_a_trap_holds_until_somebody_lands_there_or_everybody_is_trapped():
    trapped, _ = play(match_of("goose", "red 28, blue 10", ["rescue"]), "1+2")
    assert play(trapped, "1+2", "1+2", "2+2", "2+2")[1] == ["blue"] * 4
    rescued, _ = play(trapped.adopted(board("red 31, blue 29")), "1+1")
    assert (rescued.turn, rescued.position, rescued.resting) == ("red", board("red 29, blue 31"), ("blue",))
    both, _ = play(trapped.adopted(board("red 31, blue 49")), "1+2")
    assert (both.turn, both.resting) == ("red", ("blue",))


def test_a_house_rule_that_would_strand_a_piece_is_not_offered():
    """With two dice, nothing leads exactly from the last square but one."""
    assert "exact_finish" in pack_of("ladders").rules.options
    assert "exact_finish" not in pack_of("goose").rules.options
    offered = {
        rule for game in ("ludo", "ludo52", "goose", "ladders") for rule in pack_of(game).rules.options
    }
    assert offered == {"own_die", *CHANGES}


def test_of_two_rules_for_the_finish_the_later_choice_holds():
    game = pack_of("ladders").rules
    assert game.chosen(frozenset({"any_finish", "captures"}), "exact_finish", ()) == {
        "exact_finish",
        "captures",
    }


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        ("ladders", "red 1", "too-few"),
        ("ladders", "red 1, blue 5", "to-start"),
        ("ladders", "red 1 2, blue 3", "extra"),
        ("ludo", "red yard, blue a7", "to-start"),
        ("ludo", "red yard yard yard yard yard, blue yard", "extra"),
    ],
)
def test_what_is_no_set_up(game, text, reason):
    assert pack_of(game).rules.start(board(text), frozenset()).reason == reason


@pytest.mark.parametrize(
    "game", ["ludo", "ludo52", "goose", "ladders", "squares = 30\npieces = 2\nmeeting = 'swap'"]
)
def test_any_board_is_a_legal_move_or_has_a_repair_that_leads_to_one(game):
    pack, rng = pack_of(game), random.Random(1)
    rules, places = pack.rules, [None, *pack.rules.places]
    match = rules.deal(rules.seats, frozenset(rng.sample(rules.options, 3)), None, 0).match
    for _ in range(300):
        if match.winner:
            break
        if match.chance:
            match = match.drawn(rng.choice(match.chance.options))
            continue
        seen = rng.choice([match.position, *match.boards()])
        for _slip in range(rng.randint(1, 2)):
            source, piece = rng.choice([*seen, (None, rng.choice(rules.pieces))])
            seen = seen.moved(piece, source, rng.choice(places))
        if isinstance(verdict := match.judge(seen), Refusal):
            assert not isinstance(match.judge(apply_chores(seen, verdict.repair)), Refusal)
            assert describe_refusal(pack, verdict, match.turn)
        else:
            assert seen == match.position or verdict.finished in {move.finished for move in match.moves()}
        match = match.played(rules.choose(match, rng.choice(LEVELS), 0).move)


@pytest.mark.parametrize(
    ("text", "roll", "after", "reason"),
    [
        ("red e1 b7, blue yard e3", 2, "red e3 b7, blue yard yard", "captures"),
        ("red yard e2, blue yard yard", 6, "red e1 e2, blue yard yard", "enters"),
        ("red g2 e2, blue yard yard", 3, "red f2 e2, blue yard yard", "home"),
        ("red e2 k7, blue yard i7", 5, "red e2 h5, blue yard i7", "escapes"),
    ],
)
def test_the_hint_and_its_reason(text, roll, after, reason):
    advice = pack_of("ludo").rules.choose(match_of("ludo", text).drawn(roll), "hard", 0)
    assert (advice.move.finished, advice.reason) == (board(after), reason)


@pytest.mark.slow
def test_simulate_agrees_with_the_exact_length_of_a_game():
    """A lone counter is a Markov chain. A game lasts until the first of two has finished."""
    jumps = {int(a): int(b) for a, b in pack_of("ladders").rules.board.rules.jumps.items()}
    chances, mean, mean_square = Counter({0: 1.0}), 0.0, 0.0
    for rounds in range(1000):
        neither_has_won = sum(chances.values()) ** 2
        mean, mean_square = mean + neither_has_won, mean_square + (2 * rounds + 1) * neither_has_won
        after = Counter()
        for square, chance in chances.items():
            for landing in (100 - abs(100 - square - roll) for roll in range(1, 7)):
                after[jumps.get(landing, landing)] += chance / 6
        chances = Counter({square: chance for square, chance in after.items() if square < 100})
    games = 300
    flags = "--game", "ladders", "--players", 2, "--games", games, "--jobs", 1, "--json"
    simulated = boardside("simulate", *flags).answers[0]["runs"][0]["rounds"]["mean"]
    assert abs(simulated - mean) < 3 * ((mean_square - mean**2) / games) ** 0.5


def ask(game, **question):
    (answer,) = boardside("ask", "--game", game, stdin=json.dumps(question).encode()).answers
    return answer


def test_questions_are_answered():
    assert ask("ladders", position={}, turn="red", roll=3) == {"legal": [board("red 23").to_json()]}
    for roll in (9, "6+3"):
        assert ask("goose", position={"1": ["counter:red"]}, turn="red", roll=roll) == {
            "legal": [board("red 10").to_json()]
        }
    position = board("red e1 b7, blue e3").to_json()
    assert len(ask("ludo", position=position, turn="red", roll=2, rules=["friendly"])["legal"]) == 2
    best = ask("ludo", position=position, turn="red", roll=2, level="medium")
    assert best == {"best": board("red e3 b7, blue yard").to_json()}


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("ladders", {"roll": 7}, '"roll" is 1 to 6'),
        ("ladders", {"roll": True}, '"roll" is 1 to 6'),
        ("goose", {"roll": 1}, "2 to 12"),
        ("ladders", {"rules": ["blockades"]}, '"rules" is a list of own_die'),
        ("ladders", {"position": board("red 1 2").to_json()}, "impossible position"),
        ("ladders", {"position": board("blue 100").to_json()}, "blue has won"),
        ("ludo", {}, "red has no piece"),
        ("ludo", {"position": board("red b6").to_json()}, "off-route"),
    ],
)
def test_a_bad_question_is_named(game, changes, cause):
    assert cause in ask(game, **{"position": {}, "turn": "red", "roll": 2} | changes)["error"]


def test_no_game_goes_on_from_an_impossible_board():
    with pytest.raises(BadInput):
        match_of("ludo", "red yard, blue yard").adopted(Position())
