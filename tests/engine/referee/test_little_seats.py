"""Help for one child, and rules that change in mid-game."""

from contextlib import closing

import pytest

from boardside import MockTable
from boardside.engine import events
from boardside.engine.errors import BadInput
from boardside.engine.referee import menu
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.menu_items import MENU
from boardside.engine.referee.menu_layout import GROUPS
from boardside.engine.referee.messages import Chose, Renamed
from boardside.firmware.games import game_named
from boardside.firmware.language import LANGUAGES, in_language
from tests.support import souvenirs_table as souvenirs
from tests.support.little_child import COORDINATE, play_a_game
from tests.support.notation import position
from tests.support.referee import begun, rolled

LITTLE = ["little:red"]


def pick(table, name):
    return table.give(Chose(menu.named_items(table.state)[name]))


@pytest.mark.parametrize(("options", "problem"), [(LITTLE, None), (["little:yellow"], "M19")])
def test_only_a_little_seat_may_stop_early(options, problem):
    assert rolled("R d2", 5, options=options).show("R d4", 3).state.problem == problem


def test_a_little_seat_needs_no_exact_roll():
    table = rolled("RRRR cabana, R e11", 6, options=LITTLE).show("RRRRR cabana")
    assert table.press().match.winner == "red"


def test_ships_look_for_a_little_seat_only_when_a_round_starts():
    table = rolled("blue b4", 3, options=LITTLE).rig(dice=[3], blue=[2], orange=["free"])
    table.show("RRR a3, blue b4").press().show("RRR a3, YYY d4, blue b4")
    assert [chore.piece for chore in table.state.ruling.chores] == ["penguin:yellow"]
    table.do_chores().press()
    assert "penguin:red" in [chore.piece for chore in table.match.chores]


def test_a_little_seat_is_led_until_it_has_made_a_whole_move_of_its_own():
    table = rolled("R d2, RRRR cabana", 4, options=LITTLE)
    assert table.words.endswith("Try this way")
    assert table.show("R d3, RRRR cabana").words.endswith("Or stop here")
    assert table.show("R h2, RRRR cabana").words == "Yellow next Press to roll"


def test_a_seat_becomes_little_in_mid_turn_and_stays_so_through_an_undo_and_its_withdrawal():
    table = begun(dice=[2, 3, 4]).press().show("R a3, shark g7").press().show("R a3, Y c2, shark g7", 3)
    assert table.state.problem == "M19"
    assert table.choose("little player", "Yellow").wait(13).state.problem is None
    played = table.press().match
    assert pick(table, "undo:2").match.options == ("little:yellow",)
    assert pick(table, "redo").match.position == played.position
    assert table.replayed().match == table.match
    assert table.match.options == ("little:yellow",)


def test_a_little_seat_is_saved_with_the_game(tmp_path):
    table = MockTable(tmp_path).load_dice(4).set_up("souvenirs").press().choose("little:canoe").restart()
    assert table.press().press().words.endswith("Try this way")
    table.close()


def test_a_house_rule_changes_in_mid_game_if_it_can():
    table = souvenirs.rolled(2).show("canoe b4, museum f8", 3)
    assert table.state.problem == "S6"
    assert pick(table, "house_rules:fast").state.problem is None
    assert {"house_rules:visible", "house_rules:own_die"}.isdisjoint(menu.named_items(table.state))
    with pytest.raises(BadInput, match="'visible' cannot change"):
        table.state.history.after(events.ChangedRules((*table.match.options, "visible")))


def test_the_menu_opens_with_six_items_at_most_and_its_groups_have_them_all():
    tables = begun(), rolled("", 2).show("R a3").press(), rolled("", 2).show("R a6", 3), souvenirs.set_up()
    assert [len(table.hold().state.menu.items) for table in tables] == [6, 6, 6, 5]
    grouped = [action for actions in GROUPS.values() for action in actions]
    assert sorted(grouped, key=str) == sorted(set(MENU) - {Action.BACK, Action.PICK}, key=str)


def test_a_souvenir_is_chosen_once_by_its_buyer_and_goes_back_with_an_undo():
    table = souvenirs.rolled(1, 1).show("1 d4, museum f8").show("canoe d4, bare d4, museum f8")
    assert table.give(Chose(Item(Action.PICK, "museum:vase"))).match.souvenirs == ()
    assert pick(table, "pick:canoe:tent").state.awaits == "press"
    assert not any(name.startswith("pick") for name in menu.named_items(table.state))
    assert table.press().replayed().match.zone("canoe") == ("tent",)
    assert pick(table, "undo:1").match.souvenirs == ()


@pytest.mark.parametrize(
    ("name", "written"), [("Zoë", "Zoë"), ("{0} %s", "{0} %s"), ("小明", "Red"), ("W" * 20, "Red")]
)
def test_the_screen_and_the_voice_use_names(tmp_path, name, written):
    table = MockTable(tmp_path).load_dice(3, first=["red"], blue=["free"], orange=["free"])
    table.set_up("migration", players=2).press().do_chores()
    table._rig.loop.handle(Renamed("red", name), table._rig.clock.now())
    assert table.press().words == f"{written} Move 3 steps"
    assert name in " ".join(table.spoken[-3:])
    table.close()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_squares_are_spoken_alike_even_with_no_coordinate(language):
    pack = game_named("migration")
    with in_language(language):
        names = [COORDINATE.sub("", pack.narration.place(at)) for at in pack.rules.places if ":" not in at]
    assert len(set(names)) == len(names) == 80


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 4))])
@pytest.mark.parametrize("game", ["migration", "souvenirs"])
def test_a_child_who_cannot_read_finishes_a_game(tmp_path, game, seed):
    counts = play_a_game(tmp_path, game, seed)
    assert (counts["games"], counts["slips"] > 0) == (1, True)


def test_a_try_is_warmer_or_colder_than_the_last(tmp_path):
    with closing(MockTable(tmp_path, rules=LITTLE)) as table:
        table.load_dice(5, first=["red"], blue=["free"], orange=["free"]).set_up("migration", players=2)
        table.press().do_chores().press()
        assert "to the seal beside blue number 6" in table.answer["said"]
        tries = [
            table.show(position(f"RRR {at}, shark b7").to_json()).answer["said"] for at in ("a2", "b2", "a2")
        ]
    assert [said.split()[0] for said in tries] == ["Now", "Warmer!", "Colder!"]
