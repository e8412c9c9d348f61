"""Three-year-olds at Vacation Souvenirs: they peek, pocket tokens, wander off with travellers and press."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from boardside.engine import events
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Seen
from boardside.engine.verdicts import Move
from boardside.firmware.storage.journal import encode_event, parse_journal
from tests.support.souvenirs_table import FACE_UP, SOUVENIRS, START, SouvenirsTable, board, set_up

PICK = st.integers(0, 10**6)
DOT = st.sampled_from(sorted(SOUVENIRS.places))


class Toddlers(RuleBasedStateMachine):
    @initialize(options=st.sets(st.sampled_from(SOUVENIRS.options)), seed=PICK)
    def start(self, options, seed):
        self.table = set_up(f"{START}, winter b6", options, "visible" in options).press()
        self.table.only_this_game().chance = type(self.table.chance)(seed)
        self.board, self.history, self.checked = self.table.match.position, None, 0

    def show(self, position):
        self.board = position
        self.table.show(position)

    def rolled(self, pick):
        match = self.table.match
        return match if match.roll else match.drawn(pick % 6 + 1)

    @rule(pushes=st.integers(1, 3))
    def push_oops(self, pushes):
        for _ in range(pushes):
            self.table.oops()
            self.says_what_to_do_next()

    @rule(picks=st.lists(PICK, min_size=1, max_size=5))
    def do_the_right_things(self, picks):
        for pick in picks:
            ruling = self.table.wait(13).state.ruling
            if ruling.unfinished and ruling.unfinished.answers:
                dot = ruling.unfinished.answers[0].place
                cleared = Position.of(item for item in ruling.position if item[0] != dot)
                self.show(cleared.moved(f"token:{FACE_UP[dot]}", None, dot))
            elif ruling.stage is Stage.MOVE and (moves := self.rolled(pick).moves()):
                self.show(moves[pick % len(moves)].finished)
                self.table.press()
            elif ruling.stage is Stage.SET_UP:
                for text in ("", START):
                    self.show(board(text, "visible" in self.table.state.settings.options))
            else:
                self.show(ruling.position)
                self.table.press()

    @rule(which=PICK, where=st.none() | DOT)
    def move_anything_anywhere(self, which, where):
        place, piece = self.board.placed[which % len(self.board)]
        if where or len(self.board) > 1:
            self.show(self.board.moved(piece, place, where))

    @rule(dot=st.sampled_from(sorted(FACE_UP)))
    def turn_a_token(self, dot):
        for old, new in (("token:back", f"token:{FACE_UP[dot]}"), (f"token:{FACE_UP[dot]}", "token:back")):
            if self.board.count(dot, old):
                return self.show(self.board.moved(old, dot, None).moved(new, None, dot))
        return None

    @rule(wait=st.sampled_from([0.1, 1.0, 4.0]))
    def press(self, wait):
        self.table.press(wait=wait)

    @rule(
        reading=st.sampled_from(
            [Reading(Status.BLOCKED, "souvenirs", hint=Hint.COVERED), Reading(Status.CAMERA)]
        )
    )
    def block_the_view(self, reading):
        self.table.give(Seen(reading))

    @rule(taps=st.lists(st.integers(0, 7), min_size=1, max_size=4))
    def wander_through_the_menu(self, taps):
        self.table.hold()
        for count in taps:
            for _ in range(count):
                self.table.press(wait=0.2)
                self.says_what_to_do_next()
            self.table.hold()

    @rule(pick=PICK)
    def meddle_on_the_page(self, pick):
        self.table.pick_on_the_page(pick)

    @rule()
    def pull_the_plug(self):
        old = self.table
        first = max(n for n, event in enumerate(old.events) if isinstance(event, events.Started))
        saved = parse_journal(b"".join(encode_event(event, old.pack) for event in old.events[first:])).history
        assert old.state.history in (None, saved)
        self.table = SouvenirsTable(None if saved.over else saved).only_this_game()
        self.table.events, self.table.chance = old.events, old.chance
        self.show(self.board)

    @invariant()
    def never_accepts_an_illegal_position(self):
        for event in self.table.events[self.checked :]:
            if isinstance(event, events.Moved) and not self.history.blind:
                assert Move(event.position) in self.history.match.moves()
            started = isinstance(event, events.Started)
            self.history = History.begin(SOUVENIRS, event) if started else self.history.after(event)
        self.checked = len(self.table.events)

    @invariant()
    def says_what_to_do_next(self):
        screen = self.table.screen
        assert (bool(screen.words), screen.overflowed) == (True, False), screen.words

    def teardown(self):
        before = len(self.table.events)
        self.do_the_right_things(range(6))
        assert len(self.table.events) > before, self.table.words


Toddlers.TestCase.settings = settings(max_examples=150, stateful_step_count=30)
TestToddlers = pytest.mark.slow(Toddlers.TestCase)
