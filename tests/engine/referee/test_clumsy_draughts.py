"""Draughts with children who move anything anywhere, press at any time, and pull the plug."""

import random
import re

import pytest

from boardside.engine import events
from boardside.engine.games.draughts.rules import LAYOUTS, SQUARES, distance
from boardside.engine.history import History
from boardside.engine.no_die import is_over
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee import menu
from boardside.engine.referee.dialogue import Action
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Chose, Corrected, Seen
from boardside.engine.referee.prompting import choose_game_prompt, choose_prompt
from boardside.firmware.language import LANGUAGES, in_language
from boardside.firmware.storage.journal import encode_event, parse_journal
from boardside.firmware.transcript import describe_event
from boardside.firmware.voice.narrator import Narrator
from boardside.firmware.web.arrows import list_arrows
from tests.support.draughts import CAMERAS, GAME, PACK, DraughtsTable, as_men, messy, random_game

ACTS = 60
OF_A_DIE = re.compile(r"\b(roll\w*|die|dice|dado|tira\w*|None)\b|[{}]", re.IGNORECASE)


class Children:
    """Each public method is something that they may do."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.camera, self.narrator = rng.choice(list(CAMERAS.values())), Narrator()
        game = random_game(seed, rng.choice(LAYOUTS))
        played = game[: rng.choice([1, rng.randrange(1, len(game)), len(game) - 3])]
        self.table = DraughtsTable().only_this_game()
        self._show(played[0].position).press()
        for match in played[1:]:
            self._show(match.position)
        self.history, self.checked = None, 0

    def _show(self, board, wait=0.0):
        self.board = board
        return self.table.read(self.camera(board), wait)

    def _next_board(self, match):
        return match.position if is_over(match) else self.rng.choice(sorted(match.boards()))

    def do_the_right_thing(self):
        state = self.table.wait(13).state
        if state.ruling.stage is Stage.MOVE and not state.ruling.refusal and not state.ruling.guess:
            self._show(self._next_board(self.table.match))
        else:
            self._show(state.ruling.position or GAME.full_set_up, 3)
        if self.table.state.awaits in ("press", "nothing"):
            self.table.press()

    def play_two_moves_unseen(self):
        if (history := self.table.state.playing) and not history.over:
            after = history.after(events.Moved(self._next_board(history.match)))
            self._show(self._next_board(after.match), 3)

    def leave_the_captured_pieces(self):
        if (history := self.table.state.playing) and not history.over:
            board = self._next_board(match := history.match)
            left = [(step.source, step.piece) for step in match.steps_to(board) if not step.target]
            self._show(board + Position.of(left), 3)

    def move_any_piece_anywhere(self):
        if self.board:
            place, piece = self.rng.choice(self.board.placed)
            near = [at for at in SQUARES if distance(at, place) <= 2]
            self._show(self.board.moved(piece, place, self.rng.choice([None, *near])), 3)

    def add_a_spare(self):
        self._show(self.board.moved(self.rng.choice(GAME.pieces), None, self.rng.choice([*SQUARES])), 3)

    def sweep_the_board(self):
        self._show(Position(), 3)

    def make_a_mess(self):
        mess = {self.rng.choice(["toys", "hand", "scribbles"]): self.rng.sample([*SQUARES], 4)}
        self.table.read(messy(as_men(self.board), **mess), 5)

    def block_the_view(self):
        covered = Reading(Status.BLOCKED, GAME.name, hint=Hint.COVERED)
        self.table.give(Seen(self.rng.choice([covered, Reading(Status.MOVING), Reading(Status.CAMERA)])))

    def press(self):
        self.table.press(wait=self.rng.choice([0.3, 1, 4]))

    def push_oops(self):
        for _ in range(self.rng.randint(1, 3)):
            self.table.oops()
            self._check_words()

    def wander_through_the_menu(self):
        for taps in (0, self.rng.randrange(9), self.rng.randrange(3)):
            for _ in range(taps):
                self.table.press(wait=0.2)
                self._check_words()
            self.table.hold()

    def meddle_on_the_page(self):
        items = [item for item in menu.final_items(self.table.state) if item.action is not Action.UNDO]
        self.table.give(Chose(self.rng.choice(items)))

    def correct_the_camera(self):
        if history := self.table.state.playing:
            self.table.give(Corrected(self.rng.choice([self.board, self._next_board(history.match)])))

    def pull_the_plug(self):
        old = self.table
        first = max(n for n, event in enumerate(old.events) if isinstance(event, events.Started))
        saved = parse_journal(b"".join(encode_event(event, PACK) for event in old.events[first:])).history
        assert old.state.history in (None, saved)
        self.table = DraughtsTable(None if saved.over else saved).only_this_game()
        self.table.events = old.events
        self._show(self.board).press()

    def _check_journal(self):
        for event in self.table.events[self.checked :]:
            before = self.history
            if isinstance(event, events.Started):
                self.history = History.begin(GAME, event)
                continue
            assert not isinstance(event, events.Moved) or event.position in before.match.boards()
            self.history = before.after(event)
            assert not OF_A_DIE.search(" ".join(describe_event(before, event, self.history, PACK)))
        self.checked = len(self.table.events)

    def _check_words(self):
        state, screen = self.table.state, self.table.screen
        said = self.narrator.follow(state, choose_prompt(state), PACK)
        assert screen.words
        assert not screen.overflowed, screen.words
        assert not OF_A_DIE.search(" ".join([screen.words, *(said.lines if said else ())]))
        assert state.roll is None
        list_arrows(choose_game_prompt(state), PACK)


@pytest.mark.parametrize("seed", range(4))
def test_only_legal_moves_are_journalled_and_doing_as_told_moves_play_on(seed):
    children = Children(seed)
    acts = [act for name, act in vars(Children).items() if not name.startswith("_")]
    with in_language([*LANGUAGES][seed % 2]):
        for act in children.rng.choices(acts + [Children.do_the_right_thing] * 6, k=ACTS):
            act(children)
            children._check_journal()
            children._check_words()
    before = len(children.table.events)
    for _ in range(6):
        children.do_the_right_thing()
    assert len(children.table.events) > before, children.table.words
