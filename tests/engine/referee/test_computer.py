"""Computer players and hints at the table."""

import re

import pytest

from boardside.engine import events
from boardside.engine.chores import find_repairs
from boardside.engine.errors import BadInput
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Corrected, Think
from boardside.engine.referee.prompting import choose_prompt
from boardside.firmware.storage.journal import encode_event, parse_journal
from boardside.firmware.voice.narrator import Narrator
from tests.support import souvenirs_table as souvenirs
from tests.support.notation import position
from tests.support.referee import Table, begun, rolled
from tests.support.running import PRESS, board, boardside, script


def seated(table, player="Red", holds=3):
    table.choose("Computer players").find(player)
    for _ in range(holds):
        table.hold()
    return table.find("Back").hold()


def said(table):
    return " ".join(Narrator().follow(table.state, choose_prompt(table.state), table.pack).lines)


def test_the_computer_rolls_by_itself_says_its_move_and_takes_only_that():
    table = seated(begun(dice=[3, 2]))
    assert table.wait(1).facts == ("press", "red", None, None)
    assert table.wait(1).wait(1).facts == ("pieces", "red", 3, None)
    wanted = table.state.ruling.position
    (step,) = find_repairs(position("shark g7"), wanted)
    assert f"colony to {step.target}" in table.words
    rolled, asked = Narrator().follow(table.state, choose_prompt(table.state), table.pack).lines
    assert rolled in ("I rolled 3.", "A 3 for me!", "I got 3.")
    assert "red penguin" in asked
    assert re.search(f"from the colony to .*{step.target.upper()}", asked)

    other = next(each for each in table.match.boards() if each.count("d2", "penguin:red") == 1)
    assert table.show(other).press().facts == ("pieces", "red", 3, "computer")
    assert "not my move" in table.words
    part_way = position("shark g7").moved(step.piece, step.source, step.target)
    assert table.show(part_way, 5).facts == ("pieces", "red", 3, None)
    assert table.show(wanted).press().facts == ("move", "yellow", 2, None)
    assert table.match.position == wanted


def test_a_knocked_piece_is_named_on_the_computers_turn():
    table = seated(rolled("", 3)).show("shark c7", 3)
    assert "the shark" in table.words


def test_a_computer_with_no_move_needs_one_press():
    table = seated(rolled("RRRR cabana, R a11, Y b11", 1))
    assert "I stay here" in table.words
    assert table.press().match.turn == "yellow"


def test_no_press_waits_for_the_thinking_and_a_late_answer_is_dropped():
    table = begun(dice=[3, 2])
    table.thinks = False
    seated(table).wait(3).wait(1)
    (question,) = (effect for effect in table.effects if isinstance(effect, Think))
    assert "Thinking" in table.words
    assert table.press().facts == ("pieces", "red", 3, None)
    seated(table, holds=1)
    assert table.give(question.answer()).facts == ("move", "red", 3, None)


def test_undo_and_a_restart_give_the_same_move_and_keep_the_seat():
    table = seated(begun(dice=[4]).press(), holds=1)
    wanted = table.state.ruling.position
    table.show(wanted).press().choose("Undo", "Undo 1").do_chores().wait(2).wait(1)
    assert table.state.ruling.position == wanted

    saved = parse_journal(b"".join(encode_event(event, table.pack) for event in table.events)).history
    again = Table(saved).show(table.match.position).press()
    assert (again.state.seats, again.state.ruling.position) == ({"red": "easy"}, wanted)
    assert Table(saved, computers={"red": "hard"}).press().state.history.computers == {"red": "easy"}


def test_people_outrank_the_computer_and_the_camera():
    table = seated(rolled("", 3))
    wanted = table.state.ruling.position
    assert table.choose("camera is wrong").press().match.position == wanted
    table = seated(rolled("", 3)).show("R d2").choose("Let it stand")
    assert table.match.position == position("R d2")


def test_an_old_misreading_does_not_hide_the_computers_move():
    table = seated(souvenirs.rolled(1), "Canoe")
    wanted, before = table.state.ruling.position, table.match.position
    assert table.show(wanted).give(Corrected(before)).state.ruling.stage is Stage.GUIDED
    assert table.show(before).show(wanted).state.ruling.stage is not Stage.GUIDED


def test_the_computer_does_not_roll_under_a_menu():
    table = seated(begun()).hold().wait(5).wait(5)
    assert table.match.roll is None


def test_in_souvenirs_only_the_computers_own_token_may_be_turned():
    table = seated(souvenirs.rolled(1), "Canoe")
    (goal,) = table.state.ruling.position.places_of("traveller:canoe")
    other = next(dot for dot in ("d4", "c5") if dot != goal)
    table.show(f"1 {other}, canoe c4, museum f8", 3)
    assert table.state.problem
    assert not any(isinstance(event, events.Showed) for event in table.events)
    assert table.show(f"canoe {goal}, museum f8").state.awaits == "token"
    table.show(f"1 {goal}, museum f8").show(f"bare {goal}, canoe {goal}, museum f8").press()
    assert table.match.bought == ("canoe",)


def test_a_hint_gives_the_move_and_its_reason_and_binds_nobody():
    table = rolled("RRRR cabana, R e11", 2).choose("hint")
    assert "This wins the game!" in table.words
    assert "e11 to cabana" in table.words
    assert "This wins the game!" in said(table)
    assert table.facts == ("move", "red", 2, None)
    assert table.show("RRRR cabana, R c11").state.ruling.stage is Stage.MOVED
    assert table.press().state.plan is None


def test_a_souvenirs_hint_recalls_a_token_only_once_it_has_been_shown():
    table = souvenirs.rolled(1, 1, 1, start="canoe c4, museum c6").choose("hint")
    assert "Nobody has seen" in table.words
    table.show("canoe b4, museum c6").press()
    table.show("canoe b4, 1 b6").show("canoe b4, museum b6").press()
    table.rig(dice=[1, 1]).show("canoe b4, 2 b5, museum b6").show("canoe b5, museum b6").press()
    table.show("canoe b5, 3 b7").show("canoe b5, museum b7").press()
    assert "We saw yours on b6" in table.choose("hint").words


def test_a_seat_that_no_game_has_is_damage():
    history = begun().state.history
    for event in (events.Seated("green", "easy"), events.Seated("red", "genius")):
        with pytest.raises(BadInput, match="cannot be played"):
            history.after(event)


def test_the_flag_seats_the_computer_through_the_real_camera(tmp_path):
    lines = [
        {"chance": {"first": ["red"], "dice": [3], "blue": ["free"], "orange": ["free"]}},
        *(board(), PRESS, board("shark g7") | {"wait": 4}),
    ]
    flags = ["--computer", "Red:HARD", "--state", tmp_path / "games", "--record", tmp_path / "kept"]
    answer = script(lines, *flags).answers[-1]
    assert (answer["awaits"], answer["roll"]) == ("pieces", 3)
    assert "red penguin" in answer["said"]
    assert "Red: Computer, hard" in boardside("replay", "--state", tmp_path / "games").out
    assert (
        boardside("play", "--script", tmp_path / "kept/script.jsonl").answers[-1]["position"]
        == answer["position"]
    )
    assert script([], "--computer", "pink").failed_with("no such player")
    assert script([], "--computer", "red:").failed_with("no such level")
