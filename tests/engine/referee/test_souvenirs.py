"""Vacation Souvenirs: the ten worked examples of docs/guide/rules.md, and play at the table."""

import json

import pytest

from boardside.engine import events
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Corrected
from tests.support.gallery import declined
from tests.support.notation import position
from tests.support.referee import Table
from tests.support.running import as_lines, boardside
from tests.support.souvenirs_table import FACE_UP, START, SouvenirsTable, as_seen, board, rolled, set_up


def ask(*questions):
    return boardside("ask", "--game", "souvenirs", stdin=as_lines(questions)).answers


@pytest.mark.parametrize(
    ("text", "roll", "fast", "dots"),
    [
        ("canoe b4", 1, False, "b5 c4"),
        ("canoe d6", 2, False, "b6 c5 c7 d4 d8 e5 e7 f6"),
        ("canoe b4, museum c4", 2, False, "b6 c5 d4"),
        ("canoe b4, museum d4", 2, False, "b6 c5"),
        ("canoe b4", 3, False, "b5 b7 c4 c6 d5 e4"),
        ("canoe b4, museum c4, winter b5", 1, False, ""),
        ("canoe b4, museum c4", 2, True, "b5 b6 c5 d4"),
    ],
    ids=[f"example {number}" for number in range(1, 8)],
)
def test_landings(text, roll, fast, dots):
    question = {"position": board(f"{text}, 3 c5").to_json(), "turn": "canoe", "roll": roll, "fast": fast}
    assert ask(question) == [{"legal": dots.split()}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turn": "winter"}, "not on the board"),
        ({"fast": 1}, "true or false"),
        ({"roll": 0}, "must be one of"),
        ({"position": {"a1": []}}, "no such place"),
        ({"position": board("canoe b4, museum b4").to_json()}, "two travellers are on b4"),
        ({"position": board("canoe b4, canoe c4").to_json()}, "two of traveller:canoe"),
    ],
)
def test_a_bad_question(change, cause):
    (answer,) = ask({"position": board(START).to_json(), "turn": "canoe", "roll": 1, **change})
    assert cause in answer["error"]


NUMBERS = ["number:canoe:2", "number:museum:3", "number:motocross:1", "number:winter:4"]


@pytest.mark.parametrize(
    ("options", "number", "bought"),
    [
        ([], 2, ("canoe",)),
        ([], 3, ()),
        (["cooperative"], 3, ("museum",)),
        (["cooperative"], 1, ()),
        (["cooperative"], 4, ()),
    ],
    ids=["example 8", "example 9", "example 10", "example 10, a 1", "example 10, a 4"],
)
def test_revealing(options, number, bought):
    table = rolled(1, options=[*NUMBERS, *options]).show(f"{number} d4, museum f8")
    finished = board("canoe d4, museum f8" + ", bare d4" * len(bought))
    assert (table.state.awaits, table.state.ruling.position) == ("pieces", finished)
    table.show(finished).press()
    assert (table.match.bought, table.match.position, table.match.turn) == (bought, finished, "museum")


def test_set_up_asks_for_the_youngest_who_then_starts():
    table = SouvenirsTable().show("bare c4, bare d4", 3)
    assert "Lay the tokens. 2 to go" in table.words
    assert "Youngest first" in table.show("").words
    assert "Winter starts" in table.show("winter c4").words
    assert table.show("winter c4, canoe f8, museum b5").words == "winter 4 canoe 1 museum 2 Press to start"
    assert table.press().facts == ("press", "winter", None, None)


@pytest.mark.parametrize(
    ("text", "rule"), [("canoe b4, museum c4", "S4"), (f"{START}, 2 e4", "S2"), (f"{START}, back d6", "S2")]
)
def test_what_is_not_a_set_up(text, rule):
    table = set_up(text).press()
    assert (table.state.awaits, table.state.problem) == ("board", rule)


def test_the_menu_changes_numbers_variations_and_who_starts():
    table = set_up().choose(
        "House rules", "All play together", "Canoe starts", "Canoe is 1", "Museum may stop"
    )
    match = table.find("Back").hold().press().match
    assert (match.turn, match.numbers["canoe"], match.numbers["museum"], match.is_fast) == (
        "museum",
        2,
        1,
        True,
    )
    assert "cooperative" in match.options
    assert table.replayed().match == match


def test_landing_first_and_flipping_after():
    table = rolled(1, 2).show("canoe d4, museum f8", 9)
    assert table.facts == ("token", "canoe", 1, None)
    assert table.press().facts == ("token", "canoe", 1, "S13")
    assert table.show("museum f8", 9).facts == ("move", "canoe", 1, None)
    assert "Seen: 3" in table.show("3 d4, museum f8").words
    assert table.events[-1] == events.Showed("d4", "token:3")
    assert table.show("canoe d4, museum f8").press().facts == ("move", "museum", 2, None)


@pytest.mark.parametrize("canoe", ["", "canoe c4,", "canoe g4,"])
def test_flipping_first_with_the_traveller_anywhere(canoe):
    assert rolled(1).show(f"{canoe} 1 d4, museum f8", 9).facts == ("pieces", "canoe", 1, None)


def test_a_traveller_put_down_between_dots_does_not_hold_up_the_reveal():
    reading = Reading(
        Status.UNSURE,
        "souvenirs",
        as_seen(board("1 d4, museum f8")),
        Hint.ASTRIDE,
        ("b4", "b5"),
        "traveller:canoe",
    )
    assert rolled(1).read(reading).events[-1] == events.Showed("d4", "token:1")


def test_a_plain_dot_ends_the_turn_and_a_token_may_be_left_unturned():
    assert rolled(1).show("canoe b4, museum f8").press().match.turn == "museum"
    table = rolled(1).show("canoe d4, museum f8").choose("unturned")
    assert (table.facts, table.match.bought) == (("press", "museum", None, None), ())


def test_a_reveal_fixes_the_destination_also_after_undo_and_resume():
    table = rolled(1, 2).show("3 d4, museum f8")
    assert table.show("canoe b4, museum f8").press().facts == ("pieces", "canoe", 1, "S10")
    resumed = SouvenirsTable(table.replayed()).show(START).press()
    assert (resumed.state.awaits, resumed.state.ruling.position) == ("pieces", board("canoe d4, museum f8"))
    table.show("canoe d4, museum f8").press().choose("Undo", "Undo 1").show(START).press()
    assert (table.facts, table.match.shown) == (("pieces", "canoe", 1, None), ("d4", "token:3"))
    assert table.replayed().match == table.match


def test_a_face_down_number_is_never_given_away():
    def everything_shown(number):
        table = rolled(1, 2).show(f"{number} d4, museum f8")
        for text in ("museum f8", "canoe c4, museum f8", "canoe d4, museum f8", "bare d4, museum f8"):
            yield (
                table.show(text, 3).screen.image.tobytes(),
                table.words,
                json.dumps(table.state.ruling.position.to_json()),
            )
        table.show("canoe d4, museum f8").press().choose("belongs")
        for _ in table.state.menu.items:
            yield table.press().screen.image.tobytes()

    assert list(everything_shown(3)) == list(everything_shown(4))


@pytest.mark.parametrize(
    ("roll", "text", "rule", "words"),
    [
        (1, "canoe e4, museum f8", "S6", "That was 2. You rolled 1"),
        (2, "canoe d4, museum f8", "S6", "1 more step"),
        (1, f"{START}, 2 g7", "S8", "Turn g7 face down"),
        (1, f"{START}, 2 d4, 1 c5", "S8", "face down"),
        (1, f"{START}, bare d4", "S9", "A token goes on d4"),
        (1, "canoe c4, museum e8", "S5", "Canoe's turn, not museum's"),
        (1, f"{START}, winter b8", "extra", "Too many: winter"),
    ],
)
def test_mistakes(roll, text, rule, words):
    table = rolled(roll).show(text).press()
    assert (table.facts, words in table.words) == (("move", "canoe", roll, rule), True), table.words
    assert not any(isinstance(event, events.Showed) for event in table.events)


def test_an_occupied_dot():
    table = rolled(1, start="canoe c4, museum d4").show("canoe d4, museum d4", 3)
    assert "Somebody is on d4" in table.words


def test_a_token_left_face_up_or_untaken_is_noticed_when_the_traveller_leaves_it():
    table = rolled(1, 1, 1).show("1 d4, museum f8").show("canoe d4, museum f8").press()
    assert "Take the token off d4" in table.show("museum f8", 3).words
    assert "Turn g7 face down" in set_up().press().show(f"{START}, 4 g7", 3).words


def test_a_traveller_that_is_carried_off_keeps_its_dot_and_stops_nobody():
    table = rolled(1, 2, start="canoe c4, museum d4").show("canoe b4", 9)
    assert table.facts == ("press", "canoe", 1, None)
    assert table.press().match.position == board("canoe b4, museum d4")
    assert rolled(1, start="canoe c4, museum d4").show("canoe d4", 3).state.problem == "S6"


def test_with_no_legal_move_a_press_passes_and_otherwise_it_does_not():
    assert rolled(1).press().facts == ("move", "canoe", 1, "S6")
    crowd = "museum d4, motocross c5, winter b5"
    table = rolled(1, 1, 1, 1, 1, start=f"canoe c4, {crowd}")
    table.show(f"canoe b4, {crowd}").press().show("canoe b4, museum c4, motocross c5, winter b5").choose(
        "unturned"
    )
    table.choose("leaves", "Motocross", "Winter").find("Back").hold().press()
    assert (table.words.endswith("No move with 1"), table.press().match.turn) == (True, "museum")


def test_visible_is_found_from_the_board_and_needs_no_flipping():
    assert (FACE_UP["c5"], FACE_UP["d4"]) == (1, 1)
    table = rolled(1, face_up=True).show("canoe d4, museum f8")
    assert ("visible" in table.match.options, "Choose one!" in table.words) == (True, True)
    assert table.press().match.bought == ("canoe",)
    assert rolled(1, face_up=True).show("bare d4, museum f8").state.awaits == "pieces"


def test_visible_needs_all_the_numbers_read():
    table = SouvenirsTable()
    table.face_up = True
    assert "Lift canoe" in table.show(START, 3).words


def test_fast_for_one_player_only():
    table = rolled(3, 3, options=["fast:canoe"])
    assert "up to 3" in table.words
    assert table.show("canoe c5, museum f8").state.awaits == "token"
    table.show("canoe b4, museum f8").press()
    assert table.show("canoe b4, museum e7", 3).state.problem == "S6"


def test_the_camera_is_wrong_about_a_move_and_a_number():
    table = rolled(1).read(declined(Hint.DARK), 3).choose("camera is wrong", "To d4", "It is the 1")
    assert table.press().match.bought == ("canoe",)


def test_the_sixth_souvenir_wins_and_a_count_can_be_put_right():
    table = rolled(1, options=["cooperative"]).choose("count is wrong")
    for _ in range(5):
        table.find("Canoe has").hold()
    table.find("Back").hold().show("1 d4, museum f8").show("canoe d4, museum f8, bare d4").press()
    assert (table.state.awaits, table.match.winner, table.words) == (
        "nothing",
        "canoe",
        "We all win! Press to play again",
    )


def test_dice_only_for_either_game():
    table = Table().rig(dice=[4]).read(Reading(Status.CAMERA)).choose("Another game").press().press()
    assert (table.state.game.name, table.facts) == ("souvenirs", ("press", "canoe", 4, None))


def test_a_swap_of_boards_shelves_one_game_and_offers_the_other():
    table = rolled(3)
    migration = Reading(Status.OK, "migration", position())
    assert table.read(migration).rig(dice=[5]).press().state.game.name == "migration"
    table.show(START).press()
    assert table.facts == ("move", "canoe", 3, None)
    assert table.read(migration).press().state.awaits == "pieces"


def test_a_traveller_that_the_camera_missed_can_leave_its_dot():
    table = rolled(1, 1, 2, start="canoe c4, museum f8")
    table.give(Corrected(board("canoe b4, museum f8"))).press()
    table.show("canoe c4, museum g8").press()
    assert table.show("canoe d4, museum g8").state.awaits == "token"


def test_a_saved_game_with_one_traveller_astray_is_no_new_set_up():
    saved = rolled(2).state.history
    assert SouvenirsTable(saved).show("canoe c4, museum b6").state.ruling.stage is Stage.OFFER
    assert SouvenirsTable(saved).show("canoe g5, museum b6").state.ruling.stage is Stage.READY
