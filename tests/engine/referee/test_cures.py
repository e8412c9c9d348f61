"""Each common slip gets its own reason, and the smallest cure."""

import pytest

from boardside.engine import events
from boardside.engine.chores import Chore
from boardside.engine.referee.dialogue import Action
from boardside.engine.referee.prompting import choose_prompt
from boardside.firmware.language import format_message
from boardside.firmware.voice.topics import topic_for
from tests.support import souvenirs_table as souvenirs
from tests.support.notation import position
from tests.support.referee import Table, begun, rolled

RED = "penguin:red"


def spoken(table):
    """Each line in its first wording."""
    lines = topic_for(choose_prompt(table.state), table.pack).compose().lines
    return " ".join(format_message(line.wordings[0], *line.numbers, **line.names) for line in lines)


@pytest.mark.parametrize(("crew", "too_many"), [("RRRR", 1), ("RRRRR", 2)])
def test_only_those_too_many_come_off_an_iceberg(crew, too_many):
    table = rolled("", 3).show(f"{crew} a4", 3)
    assert table.state.mistake.repair == (Chore(RED, too_many, "a4", "colony:red"),)
    assert table.words.startswith(f"3 at most. Take {too_many} off")
    assert table.show("RRR a4").state.awaits == "press"


def test_a_fourth_who_joins_a_crew_is_the_one_sent_back():
    table = rolled("RRR d3", 2).show("RRRR d5", 3)
    assert table.state.mistake.repair == (Chore(RED, 1, "d5", "colony:red"),)


def test_a_crew_that_crosses_in_a_heap_is_told_why_not_and_to_take_its_iceberg_off():
    table = rolled("RRR a6", 1).show("RRR a7").press()
    assert "iceberg has melted, so take it off" in spoken(table)
    assert spoken(table.show("RRR a8", 3)).startswith("Each swimmer needs its own square.")
    assert table.state.problem == "M23"


def test_a_move_by_the_wrong_team_before_the_roll():
    table = begun().show("Y c3, shark g7", 3)
    assert table.words.startswith("Wait! Red is next")
    table = souvenirs.set_up().press().show("canoe c4, museum f7", 3)
    assert table.words.startswith("Wait! Canoe is next")


def test_the_way_back_after_an_undo_is_nobodys_move_out_of_turn():
    table = rolled("", 2).show("R a3").press().show("R a3").choose("Undo", "Undo 1").show("R a3, Y c2", 9)
    assert "Wait!" not in table.words


@pytest.mark.parametrize(("roll", "is_told"), [(2, True), (3, False)])
def test_out_and_back(roll, is_told):
    assert ("No hopping back" in souvenirs.rolled(roll).press().words) is is_told


def test_a_pocketed_token_is_asked_after_at_once_and_asked_for_when_its_dot_shows():
    table = souvenirs.rolled(1, 1, 1).show("3 d4, museum f8").show("canoe d4, museum f8")
    assert table.words.startswith("Token stays")
    table.press().show("canoe d4, museum g8").press().show("canoe e4, bare d4, museum g8", 3)
    assert table.words.startswith("That token stays on d4")


def test_a_cooperative_game_speaks_of_one_team_and_a_slip_is_no_peeking():
    table = souvenirs.set_up(options=["cooperative"])
    assert spoken(table).startswith("We are one team, and we look for 1 and 2.")
    table.rig(dice=[1]).press()
    assert [tip.name for tip in table.pack.coach.tips(table.match, table.state.ruling)] == ["team-goal"]
    assert spoken(table.press().show(f"{souvenirs.START}, 2 g5", 3)).startswith("Oops, a number is showing!")


def test_a_hint_over_a_wrong_board_waits_for_the_repair():
    table = rolled("", 2).show("R a6", 3).choose("hint").wait(3)
    assert table.words.startswith("Put this right, then a hint")
    assert type(choose_prompt(table.show("").state)).__name__ == "ShowHint"


def test_forgiving_a_slip_takes_two_holds():
    table = rolled("", 2).show("R a4", 3).hold()
    assert table.state.menu.item.action is Action.LET_STAND
    assert events.Overrode(position("R a4")) in table.hold().events


def test_a_card_that_nobody_may_have_drawn_is_asked_about():
    table = Table(options=["own_cards"]).rig(first=["red"]).show("").press().show("blue b4, shark g7")
    assert table.words == "A Free card for the orange ship? Press for yes"
    assert table.press().words == "Red starts! Press to roll"
    assert [each.name for each in table.events if isinstance(each, events.Drew)] == ["first"]
    assert events.Drew("orange", "free") in table.press().events
