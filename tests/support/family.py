"""A careless but truthful family at a `TrueTable`, with the real loop and its saved games.

They press at every tick without a glance at the board, but answer a question by what truly lies there.
`python -m tests.support.family FIRST LAST` plays an evening of each of `GAMES` for each of those seeds.
"""

import logging
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from boardside.engine import events
from boardside.engine.chores import apply_chores
from boardside.engine.game import LEVELS, pieces_of
from boardside.engine.match import DIE
from boardside.engine.no_die import has_die, is_over, look_alikes
from boardside.engine.position import Position
from boardside.engine.reading import Reading, Status
from boardside.engine.referee import menu
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.judging.stages import Stage, Supposed
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Chose, Oops, Renamed, Seen, Tick
from boardside.engine.referee.prompting import choose_game_prompt
from boardside.engine.referee.tracking.stacks import flatten
from boardside.engine.search import steps_to
from boardside.engine.verdicts import Move
from boardside.firmware.games import game_named
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.sim.set_ups import team_sizes
from boardside.firmware.storage.journal import read_journal
from boardside.firmware.storage.saved_games import Store, saved_games
from boardside.firmware.storage.tally import tally_wins
from boardside.firmware.web import archive
from boardside.firmware.web.arrows import list_arrows
from tests.support.true_table import TrueTable

GAMES = {
    "migration": ("migration", ()),
    "migration-own-die": ("migration", ("own_die",)),
    "migration-little-ones": ("migration", ("little_ones",)),
    "migration-little-seat": ("migration", ("little:red", "little:yellow")),
    "souvenirs": ("souvenirs", ()),
    "souvenirs-together": ("souvenirs", ("cooperative", "fast")),
    "draughts": ("draughts", ()),
    "ludo": ("ludo", ("three_tries",)),
    "ludo-own-die": ("ludo52", ("own_die", "blockades", "one_to_start")),
    "goose": ("goose", ("rescue",)),
    "goose-own-die": ("goose", ("own_die",)),
    "ladders": ("ladders", ("captures", "six_again")),
}
ACTIONS = 150
MOST_STEPS_TO_A_MOVE = 120


class Family:
    def __init__(self, store, name, seed):
        game, self.options = GAMES[name]
        self.store, self.pack, self.rng = store, game_named(game), random.Random(f"{name} {seed}")
        self.game, self.table, self.chance = self.pack.rules, TrueTable(self.pack), ChanceSource(seed)
        self.now, self.counts, self.log, self.journalled = 0.0, Counter(), [], []
        self.faces = dict(
            zip(self.game.places, self.rng.choices(self.pack.secrets or [""], k=400), strict=False)
        )
        self.throws = self.game.draws.get(DIE, ())
        self.miscounted, self.left_lying = None, Position()
        self.restart()

    # The device.

    @property
    def state(self):
        return self.loop.state

    def restart(self):
        nothing = lambda _: None  # noqa: E731
        self.loop = Loop(
            self.store, self.store.open(), self.chance, Library(), nothing, nothing, self.options, self.now
        )
        self.loop.listeners.append(
            lambda item, now: isinstance(item, events.Event) and self.journalled.append(item)
        )
        self.look()

    def give(self, given, wait=0.0):
        before, self.journalled = self.state.history, []
        is_redo = (self.state.may_redo and not isinstance(given, Seen)) or given == Chose(Item(Action.REDO))
        self.loop.handle(given, self.now)
        if wait:
            self.now += wait
            self.loop.handle(Tick(), self.now)
        self.log.append(f"{type(given).__name__}: {self.loop.screen.words} {[*map(type, self.journalled)]}")
        self.check_journal(before, is_redo)

    def look(self, wait=None):
        if self.table.has_camera:
            self.give(Seen(Reading(Status.MOVING)), 0.3)
        self.log.append(f"  {self.table.pieces.to_json()} {self.table.messes} {self.table.lifted}")
        self.give(Seen(self.table.read()), self.rng.choice((0.3, 1, 5)) if wait is None else wait)

    def press(self):
        self.give(ButtonDown(), 0.1)
        self.give(ButtonUp(), 1.0)
        if self.state.dialogue.button.waiting_since is not None:
            self.give(Tick(), 1.1)

    def choose(self, *starts):
        items = [item for name, item in menu.named_items(self.state).items() if name.startswith(starts)]
        if items:
            self.give(Chose(self.rng.choice(items[:2] if starts == ("undo",) else items)), 1)

    # The truth.

    def is_true(self, history, board, truth=None):
        """Whether the table shows a move that ends on `board`."""
        match, truth = history.match, self.table.pieces if truth is None else truth
        if match.roll and truth == self.miscounted:
            return False
        if match.roll and not history.own_die and not match.boards():  # whatever lies there, it is a pass
            return board == match.position
        if not has_die(self.game) and self.is_true_but_for_captures(match, board):
            return True
        if match.roll and history.own_die:  # the journal has only a roll that fits
            match = history.before_roll.match
        movers = pieces_of(match.turn, self.game) if has_die(self.game) else self.game.pieces
        turns = (
            [match] if match.roll or not has_die(self.game) else [match.drawn(face) for face in self.throws]
        )
        lying = match.position.taking(
            truth, *movers, *(piece for piece in self.game.pieces if piece == self.table.cover)
        )
        ends = [lying] + [v.finished for turn in turns if isinstance(v := turn.judge(lying), Move)]
        return any(board.taking(end, *movers) == board for end in ends)

    def is_true_but_for_covers(self, history, board):
        """A piece that slips from under a cover to under another, or into a hand, leaves no sign."""
        truth, before, covered = self.table.pieces, history.match.position, self.table.covered
        were_hidden, under = (Position.of(i for i in each if i[0] in covered) for each in (before, truth))
        for hidden in (under, under + (self.table.lifted - under)):
            kinds = [k for k in self.game.pieces if len(hidden.places_of(k)) == len(were_hidden.places_of(k))]
            looks_like = truth.taking(truth - hidden + were_hidden, *kinds)
            if looks_like != truth and self.is_true(history, board, looks_like):
                return True
        return False

    def is_true_but_for_captures(self, match, board):
        """A captured piece counts as taken off while it is lifted or covered, and a king as a man."""
        table, seen_as = self.table, look_alikes(self.game)
        others = table.pieces.without(*pieces_of(match.turn, self.game))
        others += self.left_lying - others
        hidden = table.lifted + Position.of(item for item in others if item[0] in table.covered)
        return flatten(board, seen_as) == flatten(table.pieces - (hidden - board), seen_as)

    def check_journal(self, before, is_redo):
        """Whatever is journalled as a move lies on the table."""
        history, moves = before, []
        for event in self.journalled:
            if isinstance(event, events.Started | events.Resumed) or history is None:
                return
            if isinstance(event, events.Moved | events.Overrode) and not (
                history.blind and history.match.roll
            ):
                moves.append((history, event))
            history = history.after(event)
        self.counts["turns"] += any(isinstance(event, events.Moved) for event in self.journalled)
        if not moves or is_redo or isinstance(self.journalled[-1], events.Undid):
            return
        history, event = moves[-1]
        if (
            not has_die(self.game) and self.state.ruling.stage is Stage.MOVED
        ):  # a winning reply waits for a press
            history, event = history.after(event), events.Moved(self.state.ruling.position)
        self.counts["moves"] += 1
        if isinstance(event, events.Overrode):
            assert event.position == history.match.completed(self.table.pieces), (
                "a wrong board was taken when the camera came back"
            )
        else:
            is_true = self.is_true(history, event.position)
            is_unseen = not is_true and self.is_true_but_for_covers(history, event.position)
            self.counts["unseen"] += is_unseen
            self.left_lying = self.table.pieces - event.position
            assert is_true or is_unseen, f"{event.position.to_json()} was journalled"
        if history.after(event).match.winner:
            self.counts["wins"] += 1
            own = pieces_of(history.match.turn, self.game)
            won, true = event.position, event.position.taking(self.table.pieces, *own)
            seen_as = look_alikes(self.game)  # a last move may crown a man
            if flatten(won, seen_as) != flatten(true, seen_as):
                true = apply_chores(true, event.chores)  # a counter at the foot of the last ladder has won
            assert flatten(won, seen_as) == flatten(true, seen_as), "a win that is none"

    def answer(self):
        """`None` if nothing is asked."""
        state, truth = self.state, self.table.pieces
        if state.offers_blind_play:
            return self.rng.random() < 0.7
        if doubt := state.doubt:
            if doubt.supposed in (Supposed.TEAMS, Supposed.BOARD):
                return state.history.match.completed(truth) == state.ruling.position
            about, place = doubt.pieces, doubt.pieces.target
            if doubt.supposed is Supposed.SEND_BACK:
                return self.is_true(state.shown, state.ruling.position)
            return (
                (truth - self.table.lifted).count(place, about.piece)
                == about.count
                == truth.count(place, about.piece)
            )
        if (
            state.ruling.stage is Stage.READY and state.view.clear and not state.undo_offer
        ):  # the screen lists the teams
            return state.ruling.position == truth
        if state.guess:
            return self.is_true(state.shown, apply_chores(state.shown.match.position, state.guess))
        if state.asks_to_stay or (state.ruling.shows_next_move and state.ruling.unchanged):
            return self.is_true(state.shown, state.shown.match.position)
        return None

    # What the family does, when it is told to.

    def set_up(self):
        seats = self.rng.sample(self.game.seats, self.rng.randint(2, min(3, len(self.game.seats))))
        size = self.rng.choice((2, 3, team_sizes(self.pack)[-1])) if self.game.piles else None
        self.table.show_all()
        self.table.messes.clear()
        self.table.make(
            self.game.deal(seats, frozenset(self.options), size, self.rng.randrange(99)).match.position
        )

    def carry_out(self, arrow):
        table, piece, source, target = self.table, arrow["piece"], arrow["from"], arrow["to"]
        seen_as = look_alikes(self.game)
        if source == target:
            for lying in (each for each in table.pieces.at(source) if each not in self.game.portable):
                other = self.faces[source] if lying == table.cover else table.cover
                board = table.pieces.moved(lying, source, None).moved(other, None, source)
                table.make(board)
                table.lifted = Position.of(
                    (source, each)
                    for each in board.at(source)
                    if each in self.game.portable and other != table.cover
                )
        elif source is None and len(table.pieces.places_of(piece)) >= len(
            self.state.ruling.position.places_of(piece)
        ):
            table.show_all(piece)
        elif source is None and (kings := [k for _, k in table.lifted if seen_as.get(k) == piece]):
            table.show_all(*kings)  # the man that is missed is in a hand, and has been crowned
        elif source is None or table.pieces.count(source, piece) >= arrow["count"]:
            table.make(table.pieces.moved(piece, source, target, arrow["count"]))
        else:
            self.put_right()

    def put_right(self):
        """The piece that they are told to move is not there, so they ask where everything belongs."""
        self.table.make(self.state.ruling.position)
        self.table.show_all()

    def move(self, legal=True):
        match = self.state.shown.match
        if not match.roll and has_die(self.game):
            match = match.drawn(self.rng.choice(self.throws))
        elif not legal and has_die(self.game):
            match = self.state.shown.before_roll.match.drawn(self.rng.choice(self.throws))
        if not (boards := sorted(match.boards())):
            return self.press()
        self.table.lifted = (
            self.table.lifted.without(*pieces_of(match.turn, self.game))
            if self.game.portable or self.game.has_few_moves
            else self.table.lifted
        )
        boards = self.rng.sample(boards, min(len(boards), 8))
        board = min(boards, key=match.distance_left) if legal else boards[0]
        self.table.make(board)
        # A miscounted move can end where a send-back would have.
        meant = self.state.shown.match
        is_sent_back = (
            meant.roll and board in meant.boards() and any(s.causes for s in steps_to(meant, board))
        )
        self.miscounted = board if is_sent_back and match != meant else None
        return None

    def obey(self):
        """One thing that the screen, the voice or the page's arrows ask for."""
        state, table, answer = self.state, self.table, self.answer()
        if answer is not None:
            self.counts["questions"] += 1
            if answer:
                return self.press()
            if state.offers_blind_play:
                table.has_camera = True
            elif table.lifted or table.messes:
                table.show_all()
                table.messes.clear()
            else:
                table.make(
                    state.shown.match.position
                    if state.playing and not state.playing.blind
                    else state.ruling.position
                )
        elif unseen := state.cannot_see:
            table.has_camera = True
            for place in unseen.places:
                table.messes.pop(place, None)
        elif state.undo_offer is not None or state.ruling.stage in (Stage.READY, Stage.OFFER, Stage.OVER):
            return self.press()
        elif state.ruling.stage is Stage.SET_UP:
            self.set_up()
        elif state.playing.blind:
            return self.play_blind()
        elif state.ruling.stage is Stage.MOVED or state.must_roll:
            return self.press()
        elif state.mistake and state.mistake.reason == "steps-left":
            self.move()
        elif asked := list_arrows(choose_game_prompt(state), self.pack):
            self.carry_out(asked[0])
        elif state.mistake:
            table.show_all(state.mistake.piece)
        elif state.ruling.stage is Stage.FINISHING:
            table.show_all()
        elif state.awaits == "move" and not state.ruling.refusal:
            self.move()
            self.look(5)
            return (
                None if self.state.ruling.stage is not Stage.MOVE or self.answer() is False else self.press()
            )
        elif state.awaits == "press":
            return self.press()
        return self.look(5)

    def play_blind(self):
        """The ships go where they are told, and whoever is in their way goes home."""
        history, table = self.state.playing, self.table
        if self.state.mistake:
            table.show_all()
            return self.look(5)
        teams = self.game.piles.values() or self.game.pieces
        board = history.match.position.taking(table.pieces, *teams)
        if history.match.flaw(board):
            board = history.match.position.taking(history.started.position, *teams)
        table.make(board)
        table.has_camera |= self.rng.random() < 0.4
        self.look(5)
        return None if self.answer() is not None else self.press()

    def get_going(self):
        turns = self.counts["turns"]
        for _ in range(MOST_STEPS_TO_A_MOVE):
            if self.counts["turns"] > turns:
                return
            self.obey()
        raise AssertionError("doing as they are told gets them nowhere")

    # What they do unasked.

    def make_a_mess(self):
        table, rng = self.table, self.rng
        crowded = [place for place, there in table.pieces.to_json().items() if len(there) > len(set(there))]
        near = [place for place, _ in table.pieces] + [*self.game.places]
        mess = rng.choice(("heap", "stack", "toy", "hand") if crowded else ("toy", "hand"))
        table.messes[rng.choice(crowded if mess in ("heap", "stack") else near)] = mess

    def move_messily(self):
        """The next move, if one is soon due: perhaps miscounted, and put down anyhow."""
        table, rng = self.table, self.rng
        for _ in range(8):
            if not self.is_move_due():
                self.obey()
        if not self.is_move_due():
            return
        before, own = table.pieces, pieces_of(self.state.shown.match.turn, self.game)
        if rng.random() < 0.15:
            self.lift(own)
        else:
            self.move(legal=rng.random() < 0.7)
        arrivals, departures = (
            sorted({at for at, _ in each}) for each in (table.pieces - before, before - table.pieces)
        )
        for place in (*arrivals, *arrivals, *departures, *self.game.piles):
            if rng.random() < 0.25:
                table.messes[place] = rng.choice(
                    ("heap",) * 4 + ("stack",) * 4 + ("toy", "hand") * (place not in self.game.piles)
                )
        self.look()
        for _ in range(rng.randrange(3)):
            self.press_unless_untrue()

    def is_move_due(self):
        state = self.state
        return (
            state.playing
            and not state.playing.blind
            and state.ruling.stage is Stage.MOVE
            and not state.problem
        )

    def press_unless_untrue(self):
        if self.answer() is not False:
            self.press()

    def lift(self, kinds=None):
        table = self.table
        kinds = kinds or set(self.game.pieces) - {table.cover, *table.secrets}
        lying = [
            item for item in table.pieces - table.lifted if item[0] not in table.covered and item[1] in kinds
        ]
        table.lifted += Position.of(self.rng.sample(lying, min(1, len(lying))))

    def drop_out(self):
        self.table.has_camera = False
        self.look(self.rng.choice((0.3, 0.3, 7)))
        if self.rng.random() < 0.6 and self.answer() is not False:
            self.press()
        self.table.has_camera = self.rng.random() < 0.8
        self.look()

    def carry_on(self):
        """The game comes back as its journal has it, and the choices for the next game stay."""
        games = saved_games(self.store.folder)
        unfinished = [n for n, path in games.items() if not is_over(read_journal(path).history.match)]
        if not unfinished:
            return
        past, choices = archive.reopen_game(self.store.folder, self.rng.choice(unfinished)), self.choices()
        self.give(past, 1)
        if self.state.is_offered:
            self.table.make(
                self.state.history.match.position
                if not past.history.blind
                else self.state.history.started.position
            )
            self.look(1)
            self.press()
        now, then = self.state.playing, past.history
        assert (now.computers, now.names, now.started) == (then.computers, then.names, then.started)
        assert (saved_games(self.store.folder), self.choices()) == (games, choices)

    def choices(self):
        return (
            self.state.settings.computers,
            self.state.settings.names,
            {o for o in self.state.settings.options if ":" not in o},
        )

    def act(self):
        rng, table = self.rng, self.table
        actions = {
            "obey": (15, self.obey),
            "get going": (5, self.get_going),
            "move": (45, self.move_messily),
            "press": (6, self.press_unless_untrue),
            "mess": (5, lambda: (self.make_a_mess(), self.look())),
            "tidy": (4, lambda: (table.show_all(), table.messes.clear(), self.look())),
            "lift": (3, lambda: (self.lift(), self.look())),
            "drop out": (3, self.drop_out),
            "oops": (2, lambda: [self.give(Oops(), 1) for _ in range(rng.choice((1, 2, 2)))]),
            "undo": (1, lambda: self.choose("undo")),
            "redo": (2, lambda: self.choose("redo")),
            "seat": (1, lambda: self.give_seat(rng.choice((*LEVELS[:2], "person", "person", "person")))),
            "rules": (1.5, lambda: self.state.playing and self.choose("little:", "house_rules:")),
            "souvenir": (1, lambda: self.choose("pick:")),
            "leave": (0.5, lambda: self.choose("players")),
            "name": (
                0.5,
                lambda: self.give(Renamed(rng.choice(self.game.seats), rng.choice(("Ana", "Bo", "")))),
            ),
            "new game": (0.3, lambda: self.choose("new_game")),
            "carry on": (0.7, self.carry_on),
            "restart": (0.5, self.restart),
        }
        (name,) = rng.choices([*actions], [weight for weight, _ in actions.values()])
        self.log.append(name.upper())
        self.counts["actions"] += 1
        actions[name][1]()

    def give_seat(self, level):
        self.choose(f"computer:{self.rng.choice(self.game.seats)}:{level}")

    def check_folder(self):
        """Each game is on the disk as the referee has it, and each win counts once."""
        journals = [read_journal(path) for path in saved_games(self.store.folder).values()]
        assert [journal.damage for journal in journals] == [None] * len(journals)
        assert self.state.history is None or self.state.history in [journal.history for journal in journals]
        winners = [journal.history.won_by for journal in journals if journal.history.won_by]
        people = sum(max(1, sum(name is not None for name in each.values())) for each in winners)
        assert sum(wins.games for wins in tally_wins(self.loop.index)) == people


def play_an_evening(folder, name, seed, actions=ACTIONS):
    with closing(Store(folder)) as store:
        family = Family(store, name, seed)
        try:
            family.set_up()
            family.look(1)
            for _ in range(actions):
                family.act()
            family.check_folder()
        except Exception as error:
            error.add_note("\n".join([f"{name}, seed {seed}:", *family.log[-1500:]]))
            raise
        return family.counts


class _Raise(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


if __name__ == "__main__":
    logging.getLogger("boardside").addHandler(_Raise(logging.ERROR))
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for name in GAMES:
            with tempfile.TemporaryDirectory() as folder:
                total += play_an_evening(Path(folder), name, seed) + Counter(evenings=1)
    print(dict(total))
