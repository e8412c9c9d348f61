"""The menu, and the ways in which people outrank the camera and the rules."""

import random
import statistics

import pytest

from boardside.engine import events
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.entry import Entry
from boardside.engine.referee.messages import ButtonDown, ButtonUp, SwitchOff
from boardside.firmware.screens.menu import item_wording
from tests.engine.test_random_games import play
from tests.support.gallery import declined
from tests.support.notation import position
from tests.support.referee import Table, begun, rolled

NO_CAMERA = Reading(Status.CAMERA)


def two_turns_in():
    """Red has moved with a 3 and yellow with a 2; round 2 has brought ship 7, and red has rolled a 6."""
    table = begun(dice=[3, 2, 6], blue=[7], orange=[4]).press().show("RR b3, shark g7").press()
    return table.show("RR b3, Y c3, shark g7").press().do_chores().press()


def test_a_hold_opens_the_menu_on_a_harmless_item_and_it_closes_by_itself():
    table = rolled("", 3).show("R a4").hold()
    assert table.words.startswith("Back to the game")
    assert table.wait(13).state.menu is None
    assert table.facts == ("press", "red", 3, None)


@pytest.mark.parametrize(("may_pair", "phones"), [(False, []), (True, ["Shut phones out"])])
def test_the_menu_has_one_way_to_connect_a_phone_and_ends_with_switch_off(may_pair, phones):
    table = two_turns_in()
    table.state = table.state.with_settings(may_open=True, may_pair=may_pair)
    labels = [
        item_wording(table.pack, table.state, item) for item in table.choose("Sound, phones").state.menu.items
    ]
    assert labels[labels.index("Connect a phone") :] == ["Connect a phone", *phones, "Switch off"]


def test_leaning_on_the_button_does_nothing():
    table = two_turns_in()
    before = list(table.events)
    table.give(ButtonDown())
    for _ in range(60):
        table.wait(0.5)
    table.give(ButtonUp())
    for _ in range(5):
        table.hold()
    assert table.events == before


@pytest.mark.parametrize("item", ["New game", "Switch off"])
def test_whatever_ends_something_asks_twice(item):
    table = two_turns_in().choose(item)
    assert table.words.startswith("Back to the game")
    table.hold()
    assert (table.match.roll, SwitchOff() in table.effects) == (6, False)
    table.choose(item, "Yes")
    assert (
        (SwitchOff() in table.effects) if item == "Switch off" else (table.events[-1] == events.Abandoned())
    )


def test_undo_guides_the_pieces_back_and_gives_the_same_rolls_and_cards():
    table = two_turns_in().choose("Undo", "Undo 2: Red's 3")
    assert table.facts == ("pieces", "red", None, None)
    assert (table.state.ruling.position, "rebuild" in table.words) == (position("shark g7"), True)
    table.rig(dice=[1, 1, 1], blue=[1], orange=[1]).do_chores().press()
    assert table.match.roll == 3
    assert table.show("R a4, shark g7").press().match.roll == 2
    assert table.show("R a4, Y d3, shark g7").press().match.cards == (7, 4)
    assert table.do_chores().press().match.roll == 6
    assert table.replayed().match == table.match


def test_an_undo_survives_a_restart():
    table = Table(two_turns_in().choose("Undo", "Undo 1").replayed()).show("RR b3, shark g7").press()
    assert table.rig(dice=[5]).press().facts == ("move", "yellow", 2, None)


def test_a_win_can_be_undone():
    table = rolled("RRRR cabana, R e11", 1).show("RRRRR cabana").press().choose("Undo", "Undo 1")
    assert (table.match.winner, table.state.ruling.position) == (None, position("RRRR cabana, R e11"))


def test_show_where_everything_belongs():
    table = rolled("RR c4, R a9, blue h5", 2).choose("belongs")
    pages = [table.words] + [table.press().words for _ in range(3)]
    assert [page.replace("\xa0", " ") for page in pages] == [
        "Red a9, c4 x2, colony x2 Press: next",
        "Yellow colony x5 Press: next",
        "The blue ship h5 Press: next",
        "The shark h7 Press: next",
    ]


def test_let_it_stand_is_journalled_as_an_override():
    table = rolled("", 3).show("RR b5").choose("Let it stand")
    assert table.events[-1] == events.Overrode(position("RR b5"))
    assert table.facts == ("press", "yellow", None, None)


def test_an_impossible_board_cannot_stand():
    table = rolled("", 3).show("RRRR b4").choose("Let it stand")
    assert (table.facts, "3 at most" in table.words) == (("move", "red", 3, "M19"), True)


def test_a_lost_penguin_can_be_played_without():
    board = position("shark g7").moved("penguin:yellow", "colony:yellow", "c2")
    table = begun().show(board).choose("Let it stand")
    assert (table.match.position, table.facts) == (board, ("press", "red", None, None))


def test_a_chore_is_confirmed_and_the_same_misreading_does_not_stop_play_again():
    table = Table().rig(first=["red"], blue=[2], orange=["free"], dice=[1, 1]).show("").press()
    table.show("shark g7").choose("camera is wrong")
    assert table.press().wait(5).facts == ("move", "red", 1, None)
    assert table.show("R a2, shark g7").press().facts == ("move", "yellow", 1, None)
    assert table.match.position == position("R a2, shark g7, blue c4")


def test_a_move_is_given_by_piece_and_square():
    blind_to_red = position("RR b3").moved("penguin:red", "b3", None, 2)
    table = rolled("", 3).rig(dice=[1]).show(blind_to_red)
    table.choose("camera is wrong", "2 from colony")
    while table.state.menu:
        table.find("b3" if "Row" not in table.words and table.state.menu.entry.row else "3 ").hold()
    assert (table.state.awaits, table.state.ruling.position) == ("press", position("RR b3"))
    assert table.press().wait(5).facts == ("move", "yellow", 1, None)
    table.show(blind_to_red.moved("penguin:yellow", "colony:yellow", "c2"))
    assert table.state.ruling.position == position("RR b3, Y c2")


def test_a_stain_that_was_excused_once_stays_excused():
    def stained(text):
        return Reading(Status.BLOCKED, "migration", position(text), Hint.STRANGER, ("h2",))

    table = begun(dice=[1]).read(stained("shark g7"), 3)
    assert table.state.problem == "blocked"
    table.choose("camera is wrong").press().read(stained("R a2, shark g7"), 5)
    assert table.facts == ("press", "red", 1, None)


def test_a_square_of_a_pieces_colour_stops_play_only_while_that_piece_is_missing():
    def unclear(board):
        return Reading(Status.UNSURE, "migration", board, Hint.UNCLEAR, ("a3",))

    assert rolled("R a2", 1).read(unclear(position("R b2")), 3).facts == ("press", "red", 1, None)
    table = rolled("R a2", 1).read(unclear(position("R a3").moved("penguin:red", "a3", None)), 6)
    assert table.press().facts == ("move", "red", 1, "missing")
    table.choose("camera is wrong")
    while table.state.menu:
        table.hold()
    assert (table.state.awaits, table.state.ruling.position) == ("press", position("R a3"))


def test_play_goes_on_by_the_players_word_in_the_dark():
    table = rolled("RRRR cabana, R e11", 1).read(declined(Hint.DARK), 3).choose("camera is wrong", "cabana")
    assert table.press().match.winner == "red"


def fewest_presses(entry, wanted):
    """Taps and holds along the shortest way to a board; None if it cannot be given."""
    if isinstance(entry, Position):
        return 0 if entry == wanted else None
    costs = []
    for index, option in enumerate(entry.options()):
        after = entry.pick_option(option)
        if isinstance(after, Position):
            costs += [index + 1] if after == wanted else []
        elif any(after.board - gone + come == wanted for gone, come in after.changes):
            rest = fewest_presses(after, wanted)
            costs += [index + 1 + rest] if rest else []
    return min(costs, default=None)


@pytest.mark.slow
def test_every_move_can_be_given_and_typically_in_a_dozen_presses():
    rng, to_reach_the_item, costs = random.Random(0), 4, []
    for match in play(3, "RYG", greed=0.7):
        if match.roll and match.boards():
            costs += [fewest_presses(Entry.begin(match), rng.choice(list(match.boards()))) for _ in range(3)]
    assert None not in costs
    assert statistics.median(costs) + to_reach_the_item <= 12


def test_house_rules_are_chosen_before_a_game():
    table = Table().show("").choose("House rules", "Swimmers may go back: off")
    assert "Swimmers may go back: on" in table.words
    assert table.find("Back").hold().press().match.rules.swim_any_way
    with pytest.raises(AssertionError, match="no 'Our own die'"):
        table.choose("House rules", "Our own die")


def test_a_player_leaves_and_rejoins():
    table = rolled("", 3, "RYG").choose("leaves", "Red plays").find("Back").hold()
    assert table.facts == ("press", "yellow", None, None)
    table.choose("leaves", "Yellow plays", "Green plays")
    assert table.match.away == {"red", "yellow"}  # the last player cannot leave
    table.find("Red is away").hold().find("Back").hold().rig(dice=[1]).press()
    assert table.show(position("G e2", "RYG")).press().match.waiting == ("red", "green")


def test_the_others_play_on_for_second_place():
    table = rolled("RRRR cabana, R e11, YYYY cabana, Y g11", 1, "RYG")
    table.show(position("RRRRR cabana, YYYY cabana, Y g11", "RYG")).press().choose("Play on for second place")
    table.rig(dice=[1]).press().show(position("RRRRR cabana, YYYYY cabana", "RYG")).press()
    assert (table.state.awaits, table.words) == ("nothing", "Yellow is second! Press to play again")


def test_sound_can_be_turned_off():
    table = begun().choose("Sound is on").find("Back").hold()
    assert not table.state.settings.sound
    assert table.choose("Sound is off").state.settings.sound


def test_dice_and_cards_only_from_the_start():
    table = Table().rig(first=["red"], blue=[3, 4], orange=["free", 1], dice=[4, 2]).read(NO_CAMERA)
    assert (table.state.awaits, table.state.problem) == ("press", "camera")
    table.choose("leaves", "Green", "Purple").find("Back").hold().press()
    assert table.words == "Move ships and shark Blue 3 Orange Free Shark b7"
    assert [table.press().facts for _ in range(2)] == [
        ("press", "red", 4, None),
        ("press", "yellow", 2, None),
    ]
    assert table.press().words == "Move ships and shark Blue 4 Orange 1 Shark c7"
    assert table.replayed().match == table.match


def test_when_the_camera_returns_it_asks_whether_to_take_the_board_as_it_stands():
    table = rolled("R c4", 2).rig(dice=[5]).read(NO_CAMERA, 5).press()
    assert table.facts == ("press", "red", 2, None)
    table.press().show("R h6, Y d8, Y e8").press()
    assert (table.state.ruling.position, table.state.problem) == (position("R h6, Y d8, Y e8"), "unsure")
    table.rig(blue=["free"], orange=["free"]).press().press()
    assert (table.state.history.blind, table.state.awaits) == (False, "pieces")
    assert table.match.position == position("R h6, Y d8, Y e8, shark g7")


def test_a_game_begun_with_no_camera_takes_its_players_from_the_board():
    table = Table().read(NO_CAMERA).press().show(position("G e3, shark b7", "GP"))
    assert table.words == "Are there 5 green and 5 purple? Press for yes"
    table.press().press()
    assert (table.state.history.blind, table.match.away) == (False, {"red", "yellow"})
    assert table.match.turn in ("green", "purple")


def test_a_camera_that_only_blinks_changes_nothing():
    table = rolled("R c4", 2).read(NO_CAMERA, 5).show("R c4")
    assert (table.facts, table.state.history.blind) == (("move", "red", 2, None), False)


def test_a_saved_game_can_go_on_with_no_camera():
    table = Table(rolled("R c4", 2).state.history).read(NO_CAMERA).press().press()
    assert (table.facts, table.state.history.blind) == (("press", "red", 2, None), True)
