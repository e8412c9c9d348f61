"""What the narrator says, and when."""

import random
import re

import pytest

from boardside.engine.chores import Chore
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.dialogue import OverrideRefused
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Seen
from boardside.engine.referee.prompting import choose_prompt
from boardside.engine.verdicts import Refusal
from boardside.firmware.games import game_named
from boardside.firmware.games.migration import refusals as migration_refusals
from boardside.firmware.games.souvenirs import refusals as souvenirs_refusals
from boardside.firmware.language import LANGUAGES, in_language
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.voice.narrator import Narrator
from tests.support import souvenirs_table as souvenirs
from tests.support.gallery import (
    MISTAKES,
    declined,
    migration_moments,
    played,
    round_start,
    souvenirs_moments,
)
from tests.support.referee import Table, begun, rolled


def listening(table):
    """From now on, the narrator follows each step. The list collects what it says."""
    narrator, heard, give = Narrator(), [], table.give
    narrator.follow(table.state, choose_prompt(table.state), table.pack)

    def followed(given):
        give(given)
        if (
            not table.state.is_drawing
            and (said := narrator.follow(table.state, choose_prompt(table.state), table.pack)) is not None
        ):
            heard.append(said)
        return table

    table.give = followed
    return heard


def words(heard):
    return " ".join(line for said in heard for line in said.lines)


def now_said(state, language="en"):
    with in_language(language):
        return Narrator().follow(state, choose_prompt(state), game_named(state.game.name))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("moments", [migration_moments, souvenirs_moments])
def test_every_screen_has_something_to_hear(moments, language):
    for state in (moment for moment in played(moments) if not callable(moment)):
        said = now_said(state, language)
        assert said.lines or said.sound == "die"
        assert not re.search(r"[{}_\n]|\w:\w|\b(a|de) el\b", words([said])), said


def test_the_roll_is_told_only_when_the_die_has_landed():
    table = begun(dice=[4])
    heard = listening(table)
    table.press(wait=0.5)
    assert heard == [Utterance((), "die")]
    table.wait(0.3).wait(30)
    assert len(heard) == 2
    assert re.search("Red.*4|4.*Red", heard[1].lines[0])


@pytest.mark.parametrize(("before", "roll", "after"), [mistake[:3] for mistake in MISTAKES])
def test_a_mistake_is_told_with_its_repair(before, roll, after):
    state = rolled(before, roll).show(after, 3).state
    said, refusal = now_said(state), state.mistake
    assert said.sound == "oops"
    if refusal.reason == "steps-left":
        assert re.search(r"more step|steps? left", words([said]))
    else:
        place = game_named("migration").narration.place
        assert any(said.lines[1].endswith(f"to {place(chore.target)}.") for chore in refusal.repair)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("table", "piece", "reasons"),
    [
        (lambda: rolled("", 3), "penguin:red", migration_refusals.REFUSALS),
        (
            lambda: souvenirs.rolled(3),
            "traveller:canoe",
            souvenirs_refusals.REFUSALS,
        ),
    ],
)
def test_every_reason_that_the_screen_has_can_be_spoken(table, piece, reasons, language):
    state = table().state
    for reason in reasons:
        refusal = Refusal("", reason, piece, "c4", (5, 3), (Chore(piece, 1, "d4", "c4"),))
        told = now_said(state.with_dialogue(open=OverrideRefused(refusal)), language)
        assert (len(told.lines), "D4" in told.lines[1]) == (2, True)


def test_a_mistake_is_not_repeated_by_itself_but_a_press_asks_for_it():
    table = rolled("RR d4", 2)
    heard = listening(table)
    table.show("RR d2", 3).wait(60)
    assert len(heard) == 1
    for _ in range(5):
        table.show("RR d2", 3)  # a hand comes and goes
    assert [bool(said.lines) for said in heard] == [True, True, False, False, False, False]
    assert "backwards" in words(heard[:1])
    table.press().wait(10)
    assert len(heard) == 7
    assert "backwards" in words(heard[6:])


def test_a_slow_slide_is_not_interrupted():
    table = rolled("RR d2", 2)
    heard = listening(table)
    table.show("RR d3", 1).show("RR d4", 1)
    assert [said.sound for said in heard] == ["good"]


def test_a_press_that_waits_for_a_hand_to_leave_is_not_scolded():
    table = rolled("", 3).rig(dice=[2]).show("RR b3")
    heard = listening(table)
    table.give(Seen(Reading(Status.MOVING))).press(wait=0.5).show("RR b3")
    assert heard == [Utterance((), "die")]


def test_a_ships_view_is_warned_of_before_the_press_and_the_way_back_told_after_it():
    table = rolled("RR c4, blue f4", 2)
    heard = listening(table)
    table.show("RR e4, blue f4")
    assert re.search("[Tt]he blue ship .* your 2 penguins", words(heard))
    table.press()
    assert heard[-1].lines[-1].endswith("to the safe iceberg beside the seal, F3.")


def test_spanish_agrees_and_contracts():
    table = round_start("Y e10, shark d7", "free", 5).show("Y e10, shark e7, orange d11")
    said = words([now_said(table.state, "es")])
    assert "al pingüino amarillo en la medusa" in said
    assert "a la isla justo después de la tortuga, F9" in said


def test_chores_done_out_of_order_do_not_start_the_line_again():
    table = round_start("shark d7", 5, 5)
    heard = listening(table)
    table.show("shark e7")
    assert heard == []
    table.show("shark e7, blue a5")
    assert "orange ship" in words(heard)


def test_with_no_camera_the_round_is_told_all_at_once():
    table = Table().rig(first=["green"], blue=[3], orange=[6]).read(Reading(Status.CAMERA))
    assert "camera" in words([now_said(table.state)])
    said = words([now_said(table.press().state)])
    assert re.search("Round 1.*blue ship.*3.*orange ship.*6.*shark.*Green goes first", said)


def test_an_undo_is_guided_back_without_an_oops():
    table = rolled("", 3).rig(dice=[2]).show("RR b3").press().choose("Undo", "Undo 1")
    said = now_said(table.state)
    assert (said.sound, said.lines[1]) == (
        None,
        "Move the 2 red penguins from the square just before blue number 1, B3 to the colony.",
    )


def test_a_rematch_is_an_invitation_and_no_mistake():
    table = rolled("RRRR cabana, R e11", 1).show("RRRRR cabana").press().wait(10)
    heard = listening(table)
    table.press().wait(10)
    assert heard == [Utterance(("Let's play again! Put everything back at the start.",))]


def test_each_menu_item_is_read_and_play_is_taken_up_again():
    table = rolled("", 3)
    heard = listening(table)
    for _ in table.hold().state.menu.items:
        table.press(wait=0.3)
    assert len({said.lines for said in heard}) == len(table.state.menu.items)
    assert Utterance(("Put something right.",)) in heard
    table.hold()
    assert "3" in heard[-1].lines[0]


def test_with_the_sound_off_the_voice_stops_and_stays_silent():
    table = begun().hold().find("Sound is on")
    heard = listening(table)
    table.hold().find("Back").hold().press().show("R h6", 3).press()
    assert heard == [Utterance()]
    narrator = Narrator()
    narrator.follow(table.state, choose_prompt(table.state), table.pack)
    assert narrator.notice("Disk full") == Utterance()
    table.choose("Sound is off")
    assert heard[1:] == [Utterance(("Sound is on.",))]


def test_a_notice_is_not_lost_under_the_line_that_follows_it():
    narrator = Narrator()
    assert narrator.notice("Settings,\nline 2: remove it") == Utterance(("Settings, line 2: remove it.",))
    table = Table().wait(100)
    assert (
        narrator.follow(table.state, choose_prompt(table.state), table.pack).lines[0]
        == "Settings, line 2: remove it."
    )
    state = table.read(declined(Hint.DARK), 3).state
    assert "Settings" not in words([narrator.follow(state, choose_prompt(state), table.pack)])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_token_is_named_only_when_it_is_rightly_shown(language):
    def heard_with(number):
        table = souvenirs.rolled(1, 1)
        table.show(f"{number} d4, museum f8").show("canoe d4, museum f8").press()
        heard = listening(table)
        with in_language(language):  # the known token lies face down again, and another is peeked at
            table.show(f"canoe d4, museum f8, {number} b5", 3).press()
            table.show("canoe d4, museum f8").show("canoe d4, museum f7").press().hold()
            for _ in range(4):
                table.press(wait=0.3)
        return heard

    assert len(heard_with(3)) > 6
    assert heard_with(3) == heard_with(4)


@pytest.mark.parametrize("seed", range(4))
def test_each_roll_good_move_and_mistake_has_a_sound_in_clumsy_play(seed):
    chance, table = random.Random(seed), (begun("RYG"), souvenirs.set_up().press())[seed % 2]
    table.chance, heard = Table(seed=seed).chance, listening(table)
    for _ in range(120):
        state, told = table.state, len(heard)
        boards = [state.ruling.position, *(table.match.boards() if table.match.roll else ())]
        board = chance.choice(boards)
        if (unfinished := state.ruling.unfinished) and unfinished.answers:
            shown = chance.choice(unfinished.answers)
            board = table.match.position.moved("token:back", shown.place, None).moved(
                shown.piece, None, shown.place
            )
        if (dice := chance.random()) < 0.15:
            place, piece = chance.choice(board.placed)
            table.show(board.moved(piece, place, chance.choice(["c5", "e4", None])), 3)
        elif dice < 0.6:
            table.show(board)
        else:
            table.press()
        after, sounds = table.state, {said.sound for said in heard[told:]} - {None}
        accepted = (state.ruling.stage, after.ruling.stage) == (Stage.MOVE, Stage.MOVED)
        has_rolled = after.playing and state.playing and after.play.rolled_at != state.play.rolled_at
        if accepted or has_rolled or (after.mistake and not state.mistake):
            assert sounds, table.words
    assert {said.sound for said in heard} >= {"die", "good", "oops"}
