"""Judging one board by a matching gives what listing every board gives, and tells the move truly."""

import random
from dataclasses import replace

import pytest

from boardside.engine import events
from boardside.engine.chores import apply_chores, undo_chores
from boardside.engine.game import LEVELS
from boardside.engine.games.migration import moves
from boardside.engine.games.migration.board_reader import parse_board
from boardside.engine.games.migration.moves import legal_turn
from boardside.engine.games.migration.routes import routes
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.entry import Entry, Pick
from boardside.engine.referee.messages import Chose
from boardside.engine.referee.prompting import choose_prompt
from boardside.engine.search import may_stay, steps_to
from boardside.engine.verdicts import Move, Refusal
from boardside.firmware import transcript
from tests.engine.test_random_games import play
from tests.support.notation import BOARD, position
from tests.support.paths import ROOT
from tests.support.referee import begun, rolled

OPTIONS = [(), ("swim_any_way",), ("all_the_way_home", "straight_sight"), ("calm_ships",)]
BIG = parse_board((ROOT / "benchmarks" / "big.toml").read_text(encoding="utf-8"))


def rolls(seed):
    return (match for match in play(seed, "RYG", 5, OPTIONS[seed % len(OPTIONS)], greed=0.75) if match.roll)


def listed(match):
    return legal_turn(match.rules, match.position, match.turn, match.roll)


@pytest.mark.parametrize("seed", range(4))
def test_a_board_is_looked_up_as_it_is_listed(seed):
    rng = random.Random(seed)
    for match in rolls(seed):
        turn = listed(match)
        assert may_stay(match) == (Move(match.position) in turn.moves)
        boards = rng.choices([match.position, *turn.boards], k=6)
        boards += [
            apply_chores(undo_chores(m.finished, m.chores), m.chores[:1]) for m in turn.with_chores[:4]
        ]
        for board in boards:
            source = rng.choice(board.places_of(f"penguin:{match.turn}"))
            for seen in (
                board,
                board.moved(f"penguin:{match.turn}", source, rng.choice(sorted(BOARD.cells))),
            ):
                assert match.boards().get(seen) == turn.boards.get(seen)
                if seen != match.position:
                    verdict, whole = (
                        match.judge(seen),
                        turn.boards.get(seen) or match._find_move_under_way(turn, seen),
                    )
                    assert verdict == whole or (whole is None and isinstance(verdict, Refusal))


def is_legal_as_told(match, steps):
    """The swimmers' own steps, each by a real route, use the roll; a crew's all start from one place."""
    own = [step for step in steps if not step.rule]
    if apply_chores(match.position, own) not in (match.position, *listed(match).boards):
        return False
    if not any(BOARD.is_north(step.source) for step in own):
        return len({step.source for step in own}) <= 1
    totals = {0}
    for step in own:
        lengths = {pips for end, pips in routes(match.rules, match.turn, step.source) if end == step.target}
        totals = {total + pips for total in totals for pips in lengths}
    home = any(BOARD.is_home(step.target) for step in own)
    return match.roll in totals or (home and min(totals, default=99) <= match.roll)


@pytest.mark.parametrize("seed", range(4))
def test_every_move_that_is_told_or_drawn_is_legal_as_told(seed):
    rng, table, shared = random.Random(seed), begun(), 0
    words = table.pack.words
    for match in rolls(seed):
        for board, move in rng.choices(list(listed(match).boards.items()), k=3) if match.boards() else ():
            before, event = (
                replace(table.state.history, match=match),
                events.Moved(move.finished, move.chores),
            )
            steps = steps_to(match, board)
            assert (apply_chores(match.position, steps), is_legal_as_told(match, steps)) == (board, True)
            told = [
                line.strip()
                for line in transcript.describe_event(before, event, before.after(event), table.pack)
            ]
            assert told[: len(steps)] == list(map(words.chore, steps))
            shared += len({step.source for step in steps}) > 1
        table.state = table.state.with_play(history=replace(table.state.history, match=match), plan=None)
        table.show(match.position).give(Chose(Item(Action.HINT)))
        assert is_legal_as_told(match, choose_prompt(table.state).steps)
        seated = replace(table.state.history, computers={match.turn: rng.choice(LEVELS)})
        table.state = table.state.with_play(history=seated)
        assert is_legal_as_told(match, table.show(match.position).state.ruling.chores)
        table.state = table.state.with_play(history=replace(seated, computers={}))
    assert shared > 10


def test_the_story_of_a_journal_says_which_swimmer_went_where():
    table = rolled("R d8, R e9", 3)
    before, event = table.state.history, events.Moved(position("R c9, R e8"))
    told = transcript.describe_event(before, event, History.after(before, event), table.pack)
    assert [line[-8:] for line in told] == ["d8 to e8", "e9 to c9"]


def test_a_send_back_that_was_done_before_the_press_is_told_as_one():
    match = rolled("RRR c4, blue f4", 1).match
    sent = match.boards()[position("RRR d4, blue f4")].finished
    assert [(step.source, step.rule) for step in steps_to(match, sent)] == [("c4", ""), ("d4", "M15")]


def given(entry, wanted, before):
    """The board that somebody ends on who picks only what belongs to the wanted one."""
    while isinstance(entry, Entry):
        gone, come = entry.board - wanted, wanted - entry.board
        fitting = [
            option
            for option in entry.options()
            if (option.pick is Pick.PIECE and gone.count(option.places[0], option.piece) == option.count)
            or (option.pick in (Pick.ROW, Pick.SQUARE) and any(come.at(place) for place in option.places))
            or (option.pick is Pick.DONE and entry.board == wanted)
        ]
        entry = entry.pick_option(fitting[0])
    return entry


def test_every_move_can_be_given_by_button_without_listing_them():
    rng = random.Random(1)
    for match in rolls(0):
        ways = match.ways()
        for places in rng.choices(sorted(made), k=2) if (made := ways.list_moves() - {ways.before}) else ():
            assert given(Entry.by_search(match), ways.board(places), match.position) == ways.board(places)


def test_a_turn_on_a_big_board_lists_nothing(monkeypatch):
    def red(*places):
        return Position.of([*((at, "penguin:red") for at in places), ("b3", "shark")])

    match = replace(rolled("", 6).match, position=red("d7", "h9", "l7", "f13", "k13"))
    match = replace(match, rules=replace(match.rules, board=BIG, swim_any_way=True))
    monkeypatch.setattr(moves.Ways, "swims", None)
    legal = red("e7", "h8", "l9", "g13", "k12")
    assert match.judge(legal) == Move(legal)
    assert match.judge(red("e7", "h8", "l9", "g13", "k11")).reason == "too-far"
    assert (match.judge(match.position).may_move, may_stay(match)) == (True, False)
    assert len(steps_to(match, legal)) == 5
    assert given(Entry.by_search(match), legal, match.position) == legal
