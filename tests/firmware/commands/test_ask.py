import json

import pytest

from tests.support.running import as_lines, board, boardside, process

pytestmark = pytest.mark.usefixtures("perfect_readings")


def at(text):
    return board(text)["board"]


def ask(*lines, game="migration"):
    result = boardside("ask", "--game", game, stdin=as_lines(lines))
    assert (result.code, result.err) == (0, "")
    return result.answers


ROLL = {"position": at(""), "turn": "red", "roll": 1}
CARDS = {"position": at("RRR e5"), "heading": "west", "cards": {"blue": 2, "orange": "free"}}
LEVEL = {**ROLL, "level": "hard", "heading": "west", "left": {"blue": [1, "free"], "orange": []}}
TOKENS = {"b4": ["traveller:canoe"], "c4": ["token:back"], "b5": ["token:back"]}
TRIP = {"position": TOKENS, "turn": "canoe", "roll": 1, "level": "hard"}


def test_legal_moves_are_finished_positions_with_icebergs():
    (answer,) = ask({**ROLL, "position": at("RRR c4, blue f4")})
    wanted = [at(f"RRR {place}, blue f4") for place in ("b4", "c5", "c3")]
    assert sorted(map(json.dumps, answer["legal"])) == sorted(map(json.dumps, wanted))


def test_a_pass_is_the_unchanged_position():
    stuck = at("RRRR cabana, R a11, Y b11")
    assert ask({**ROLL, "position": stuck}) == [{"legal": [stuck]}]


def test_a_round_start():
    assert ask(CARDS) == [{"position": at("RRR f3, blue c4, shark g7"), "heading": "west"}]


def test_house_rules():
    assert ask({**CARDS, "rules": ["all_the_way_home"]})[0]["position"] == at("blue c4, shark g7")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_level_answers_with_one_of_the_legal_positions(level):
    question = {"position": at("RR d4, R c9, Y d5, blue g4"), "roll": 3}
    legal, best = ask({**ROLL, **question}, {**LEVEL, **question, "level": level})
    assert list(best) == ["best"]
    assert best["best"] in legal["legal"]


def test_a_souvenirs_level_goes_by_what_was_shown():
    lines = [{"shown": [["c4", 1]]}, {"shown": [["c4", 2]]}, {"shown": [["c4", 2]], "number": 2}]
    answers = ask(*({**TRIP, **line} for line in lines), game="souvenirs")
    assert answers == [{"best": "c4"}, {"best": "b5"}, {"best": "c4"}]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"level": 3}, '"level" must be one of'),
        ({"number": 5}, '"number" must be one of'),
        ({"cooperative": 1}, "true or false"),
        ({"shown": {"c4": 1}}, '"shown" is a list'),
        ({"shown": [["c4", 5]]}, "a dot and a number"),
        ({"shown": [["d4", 1]]}, "no token lies face down"),
        ({"shown": [["c4", 1], ["c4", 2]]}, "two numbers"),
        ({"position": {**TOKENS, "g4": ["token:back"]}}, "a token too many on g4"),
    ],
)
def test_a_bad_souvenirs_level_question_gets_an_error(keys, cause):
    assert cause in ask({**TRIP, **keys}, game="souvenirs")[0]["error"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"nonsense", "not JSON"),
        (b"\xff\xfe", "not UTF-8"),
        (b'{"roll": ' + b"9" * 5000 + b"}", "too long"),
        (b"{" * 100_000, "longer than"),
        ({}, '"position" is missing'),
        ({**ROLL, "position": []}, "a position is an object"),
        ({**ROLL, "position": {"c4": "shark"}}, "must be a list"),
        ({**ROLL, "position": {"c4": [["shark"]]}}, "no such piece"),
        ({**ROLL, "position": {"c4": ["shark"] * 201}}, "at most 200"),
        ({**ROLL, "roll": 7}, '"roll" must be one of'),
        ({**ROLL, "roll": True}, '"roll" must be one of'),
        ({**ROLL, "turn": "green"}, "green has no penguins"),
        ({**ROLL, "turn": ["red"]}, '"turn" must be one of'),
        ({**ROLL, "rules": ["flying"]}, "no such house rule"),
        ({**ROLL, "level": "hard"}, '"heading" is missing'),
        ({**ROLL, "level": "hard", "heading": "east"}, '"left" is missing'),
        ({**LEVEL, "level": "expert"}, '"level" must be one of'),
        ({**LEVEL, "left": [1]}, '"left" is an object'),
        ({**LEVEL, "left": {"blue": []}}, 'lacks "orange"'),
        ({**LEVEL, "left": {"blue": [], "orange": [], "pink": []}}, "no such deck"),
        ({**LEVEL, "left": {"blue": 1, "orange": []}}, "a list of cards"),
        ({**LEVEL, "left": {"blue": [True], "orange": []}}, "no such blue card"),
        ({**LEVEL, "left": {"blue": [], "orange": [9]}}, "no such orange card"),
        ({**LEVEL, "left": {"blue": [1, 1], "orange": []}}, "more often"),
        ({**LEVEL, "luck": 0.5}, '"luck" is a whole number'),
        ({**CARDS, "level": "easy"}, "not both"),
        ({**ROLL, "position": at("RRRRR cabana")}, "already won"),
        ({**ROLL, "position": at("RRRR c4")}, "M19"),
        ({**ROLL, "position": at("RR c9")}, "M25"),
        ({**ROLL, "position": at("RY c4")}, "M6"),
        ({**ROLL, "position": at("R c7")}, "M22"),
        ({**ROLL, "position": at("R c4, R d4")}, "M20"),
        ({**ROLL, "position": at("blue d4")}, "M9"),
        ({**ROLL, "position": at("shark d4")}, "M10"),
        ({**ROLL, "position": {**at(""), "colony:green": ["penguin:yellow"]}}, "M2"),
        ({**CARDS, "heading": "up"}, '"heading" must be one of'),
        ({**CARDS, "cards": {"blue": 9, "orange": 1}}, '"blue" must be one of'),
        ({**CARDS, "cards": {"blue": 1}}, '"orange" is missing'),
        ({**CARDS, "roll": 1}, "not both"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_line_gets_an_error_and_the_next_is_still_answered(line, cause):
    error, answer = ask(line, ROLL)
    assert cause in error["error"]
    assert len(answer["legal"]) == 6


def test_each_answer_is_flushed():
    with process("ask", "--game", "migration") as child:
        child.stdin.write(as_lines([ROLL]))
        child.stdin.flush()
        assert "legal" in json.loads(child.stdout.readline())
        child.stdin.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "--game", "chess"], "no such game: 'chess'"),
        (["kit", "--game", "chess", "--out", "x"], "no such game"),
        (["kit", "--game", "migration", "--out", f"{__file__}/x"], "Not a directory"),
        (["kit", "--game", "migration", "--paper", "a3", "--out", "x"], "--paper"),
        (["demo", "--game", "a\nb"], "no such game"),
        (["play", "--script", "nowhere"], "nowhere: No such file"),
        (["replay", "7"], "no saved game 7"),
        (["dance"], "invalid choice"),
        ([], "name a command"),
    ],
)
def test_a_command_that_fails_says_why_in_one_line(arguments, cause):
    result = boardside(*arguments)
    assert result.failed_with(cause), result.err
    assert result.out == ""
