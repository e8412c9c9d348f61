"""Refereeing a game with no die."""

import random

import pytest

from boardside.engine.events import AgreedDraw, Moved, Undid, WentFirst
from boardside.engine.game import LEVELS
from boardside.engine.games.draughts.rules import LAYOUTS
from boardside.engine.reading import Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.menu import final_items
from tests.support.draughts import (
    CAMERAS,
    GAME,
    DraughtsTable,
    after,
    as_men,
    begun,
    board,
    messy,
    playing,
    published_boards,
    random_game,
)
from tests.support.messes import with_evidence


def kinds(events):
    return [type(event) for event in events]


@pytest.mark.parametrize("camera", CAMERAS.values(), ids=CAMERAS)
def test_a_published_game_is_followed_to_its_winner_with_two_moves_unseen(camera):
    boards = published_boards()
    table = DraughtsTable().read(camera(boards[0]), 3).press()
    for number in (number for number in range(1, 69) if number not in (5, 21)):
        table.read(camera(boards[number]), 4)
        assert (number, table.state.problem, table.position) == (number, None, boards[number])
        if number in (10, 20, 30):
            assert table.read(camera(boards[number - 3]), 6).state.problem
            table.read(camera(boards[number]), 4)
    assert table.press().match.winner == "black"
    assert [point.match.position for point in table.replayed().checkpoints] == boards[:-1]


@pytest.mark.parametrize("seed", [0, 3, 7])
def test_every_other_move_may_go_unseen_among_toys(seed):
    rng, game = random.Random(seed), random_game(seed, LAYOUTS[seed])
    table = begun(game[0].position).show(game[1].position)
    for first, second, third in zip(game[1::2], game[2::2], game[3::2], strict=False):
        still = [at for at in GAME.places if len({m.position.at(at) for m in (first, second, third)}) == 1]
        table.read(messy(as_men(third.position), toys=rng.sample(still, 3)), 4)
        assert (table.state.problem, table.position) == (None, third.position)


@pytest.mark.parametrize(("move", "turn"), [("c3-d4", "black"), ("f6-e5", "white")])
def test_either_side_starts_with_no_press(move, turn):
    table = begun()
    assert table.facts == ("move", None, None)
    assert table.push(move).facts == ("move", turn, None)


def test_a_move_and_its_capture_are_followed_at_once():
    table = playing("w c3 a1, b e5").show("w a1, b c3")
    assert table.events[-2:] == [Moved(board("w d4 a1, b e5")), Moved(board("w a1, b c3"))]


def test_a_lifted_piece_is_not_taken_for_one_that_was_jumped_back_from_under_a_toy():
    table = playing("w c3 a1, b d4 f6 g7").read(messy(board("w c3 a1, b d4 g7"), toys=["f6"]), 4)
    before = list(table.events)
    table.read(messy(board("w a1, b d4 g7"), toys=["f6"]), 4)
    assert table.events == before


class TestTwoFirstMovesAtOnce:
    def test_the_next_move_shows_who_started(self):
        table = begun().push("c3-d4 h6-g5", 3)
        assert (table.facts, kinds(table.events[1:])) == (("press", None, None), [])
        assert table.push("b6-a5").facts == ("move", "white", None)
        assert [point.mover for point in table.state.history.checkpoints] == ["black", "white", "black"]

    def test_or_the_players_say(self):
        assert begun().push("c3-d4 h6-g5", 3).press().match.turn == "white"
        assert begun().push("c3-d4 h6-g5", 3).choose("another move").press().match.turn == "black"


@pytest.mark.parametrize("camera", [CAMERAS["one man"], CAMERAS["an overlap of 0, with evidence"]])
@pytest.mark.parametrize(
    ("before", "seen", "rule", "words"),
    [
        ("w c3 g1, W a1, b d4", "w c3 h2, W a1, b d4", "D5", "You must jump! c3 can"),
        ("w c3, W a1, b d4 f6", "w e5, W a1, b f6", "D6", "Finish the jump! e5 to g7"),
        ("w c3, W g1, b h8", "w b2, W g1, b h8", "D3", "Only kings go backwards b2 to c3"),
        ("w b6, W a1, b c7 e7 h8", "w f6, W a1, b h8", "D8", "A new king stops on d8 f6 to d8"),
    ],
    ids=["missed capture", "unfinished jump", "backwards", "past the far row"],
)
def test_a_mistake_is_explained_after_a_while_and_nothing_is_journalled(camera, before, seen, rule, words):
    table = playing(before).read(camera(board(seen)))
    assert table.state.problem is None
    assert (table.wait(3).state.problem, kinds(table.events[1:])) == (rule, [])
    assert table.words.startswith(words)
    assert table.press().read(camera(board(before))).facts == ("move", "white", None)


def test_a_captured_man_is_asked_for_and_then_insisted_on():
    table = playing("w c3, b d4 a7").show("w e5, b d4 a7", 9)
    assert (table.facts, table.words) == (("pieces", "white", None), "Take off what you jumped d4")
    assert table.push("a7-b6", 3).facts == ("pieces", "white", "D7")
    assert table.push("xd4").facts == ("move", "white", None)
    assert kinds(table.events[1:]) == [Moved, Moved]


def test_a_circular_jump_is_known_by_the_men_that_come_off():
    table = playing("W c1, b b2 b4 d4 d2 h8").push("xb2", 3)
    assert table.facts == ("pieces", "white", None)
    assert table.push("xb4 xd4 xd2").facts == ("move", "black", None)


class TestKings:
    def test_the_request_to_crown_holds_nothing_up(self):
        table = playing("w c7, b h8").show("w d8, b h8")
        assert (table.facts, table.words[:7]) == (("move", "black", None), "A king!")
        table.push("h8-g7", 3).push("d8-c7", 3)
        assert (table.facts, table.position) == (("move", "black", None), board("W c7, b g7"))

    @pytest.mark.parametrize("crowned", ["w d8 d8, b h8", "W d8, b h8"])
    def test_it_ends_when_the_crown_shows(self, crowned):
        table = playing("w c7, b h8").show("w d8, b h8").show(crowned)
        assert (table.words[:12], kinds(table.events[1:])) == ("Black's turn", [Moved])

    def test_a_restart_knows_them_though_the_camera_does_not(self):
        boards, table = published_boards(), begun(published_boards()[0])
        for position in boards[1:21]:
            table.show(as_men(position))
        table = table.restarted().press().show(as_men(boards[21]))
        assert (table.state.problem, table.position.at("a5")) == (None, ("king:black",))

    @pytest.mark.parametrize("made_out", [(), ("man:white",)])
    def test_a_doubt_whether_a_man_is_one_stops_nothing(self, made_out):
        doubtful = with_evidence(messy(board("w c3 h4, b h8")), c3=(1.0, ((made_out, 0.5),)))
        assert playing("w c3 g3, b h8").read(doubtful, 3).facts == ("move", "black", None)

    def test_one_that_shows_no_colour_is_not_taken_for_the_others(self):
        camera, before = CAMERAS["an overlap of 0, with evidence"], "W a3 e5, B g7"
        table = playing(before, "black").read(camera(board(before))).read(camera(board("W a3 d5, B g7")), 3)
        assert (table.state.problem is None, kinds(table.events[1:])) == (False, [])


class TestChangingOnesMind:
    def test_a_move_may_be_changed_until_the_next(self):
        table = begun().push("c3-d4").push("d4-b4")
        assert table.events[2:] == [Undid(1), Moved(after("c3-b4"))]
        assert table.push("h6-g5").push("b4-c3", 3).facts == ("move", "white", "D3")

    def test_a_press_makes_it_final(self):
        assert begun().push("c3-d4").press().push("d4-b4", 3).facts == ("move", "black", "D2")

    def test_a_winning_move_waits_for_a_press(self):
        table = playing("w c3, b d4").show("w e5", 9)
        assert (table.facts, table.match.winner) == (("press", "white", None), None)
        assert table.press().match.winner == "white"


class TestUndo:
    def test_the_pieces_are_guided_back_and_the_undone_move_is_not_taken_again(self):
        table = begun().push("c3-d4").push("f6-e5").push("d4-f6 xe5").choose("Undo", "Undo 2").wait(9)
        for each in (table, table.restarted().press()):
            assert each.facts[:2] == ("pieces", "black")
            assert each.show(after("c3-d4 f6-e5")).facts[:2] == ("pieces", "black")
            assert each.show(after("c3-d4")).push("f6-e5").facts == ("move", "white", None)

    def test_a_press_withdraws_it(self):
        table = begun().push("c3-d4").oops().oops().press()
        assert (table.facts, table.position) == (("move", "black", None), after("c3-d4"))

    def test_a_crown_goes_back_with_its_move(self):
        table = playing("w c7, b h8").show("w d8 d8, b h8").oops().oops().show("w c7, b h8")
        assert table.push("c7-b8").position == board("W b8, b h8")


def test_moves_made_during_a_power_cut_are_followed():
    table = begun().push("c3-d4").restarted().push("f6-e5 d4-f6 xe5").press()
    assert (table.facts, len(table.state.history.checkpoints)) == (("move", "black", None), 3)


def test_a_board_that_is_let_stand_is_that_players_turn():
    table = playing("w c3 g1, b d4").show("w c3 h2, b d4", 3).choose("Let it stand")
    assert table.facts == ("move", "black", None)


def test_a_move_that_the_camera_misses_is_given_in_the_menu():
    table = playing("w c3, b h8").choose("camera is wrong", "c3 to d4")
    assert (table.facts, table.position) == (("move", "black", None), board("w d4, b h8"))


def test_a_draw_is_agreed_in_the_menu_and_can_be_undone():
    table = begun().push("c3-d4").choose("Agree a draw", "Yes")
    assert (table.events[-1], table.state.awaits, table.match.winner) == (AgreedDraw(), "nothing", None)
    assert table.restarted().state.history.over
    assert table.choose("Undo", "Undo 1").facts == ("move", "black", None)


def test_with_no_camera_there_is_no_playing_with_dice_only():
    table = begun().read(Reading(Status.CAMERA)).press()
    assert (table.facts, kinds(table.events[1:])) == (("move", None, "camera"), [])
    assert {item.name for item in final_items(table.state)}.isdisjoint({"dice_only", "players:white"})


class TestTheComputer:
    def test_it_answers_a_move_and_only_its_own_will_do(self):
        table = begun(computers={"black": "hard"}).push("c3-d4")
        wanted = table.position
        other = next(each for each in table.match.boards() if each != wanted)
        assert table.show(other, 3).facts == ("pieces", "black", "computer")
        assert table.show(wanted).facts == ("move", "white", None)

    def test_a_press_lets_it_start(self):
        table = begun(computers={"black": "easy"}).press()
        assert (table.events[-1], table.state.ruling.stage) == (WentFirst("black"), Stage.GUIDED)

    def test_a_reply_made_for_it_too_soon_leaves_the_persons_move_standing(self):
        table = playing("w c3 a1, b h8 a7", computers={"black": "easy"})
        table.thinks = False
        table.push("c3-d4 h8-g7", 3)
        assert (table.events[1:], table.match.turn) == ([Moved(board("w d4 a1, b h8 a7"))], "black")

    def test_a_hint_is_a_legal_move_that_nobody_has_to_make(self):
        table = playing("w e3 a1, b c5 g5 h8").choose("hint")
        assert table.words == "Nothing can jump you a1 to b2"
        assert table.push("e3-d4").facts == ("move", "black", None)

    @pytest.mark.parametrize("level", LEVELS)
    def test_after_an_undo_or_a_restart_it_wants_the_same_move(self, level):
        table = begun(computers={"black": level}).push("c3-d4")
        wanted = table.position
        assert table.restarted().press().position == wanted
        assert table.show(wanted).oops().oops().show(after("c3-d4")).position == wanted


def test_a_hand_on_a_man_that_could_have_made_the_move_holds_the_verdict():
    table = playing("w f2 h2, b h8").read(messy(board("w f2 h2, b h8")))
    table.read(messy(board("w f2 g3, b h8"), hand=["f2"]), 5)
    assert (table.facts, table.words) == (("move", "white", "blocked"), "I can't see f2, so hands away")
    assert table.read(messy(board("w h2 g3, b h8"))).position == board("w h2 g3, b h8")


def test_a_man_that_goes_under_a_hand_is_not_taken_for_captured():
    before = "W f8, b d8 e5 g5 g7 a7"
    table = playing(before, "black").read(messy(board(before)))
    table.read(messy(board("w f8, b c7 e5 g5 g7 a7"), hand=["c7"]), 5)
    assert table.words == "I can't see c7, so hands away"
