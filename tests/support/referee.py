"""The referee alone, with perfect readings in place of a camera."""

from dataclasses import replace

from boardside.engine import referee
from boardside.engine.history import History
from boardside.engine.reading import Reading, Status
from boardside.engine.referee import menu
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.menu_layout import GROUPS, list_offered
from boardside.engine.referee.messages import (
    ButtonDown,
    ButtonUp,
    Chose,
    Draw,
    Drawn,
    Oops,
    Record,
    Seen,
    Think,
    Tick,
)
from boardside.engine.referee.prompting import choose_prompt, gather_menu_facts
from boardside.firmware.games import all_games, game_named
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.screens import scenes
from boardside.firmware.screens.menu import item_label
from tests.support.notation import GAME, position

GAMES = [pack.rules for pack in all_games().values()]


class Table:
    game = GAME
    thinks = True

    def __init__(self, saved=None, options=(), seed=0, computers=None):
        self.state = referee.start(GAMES, [saved] if saved else [], options, computers=computers)
        self.chance = ChanceSource(seed)
        self.now = 0.0
        self.events = []
        self.effects = []

    def give(self, given):
        self.state, effects = referee.step(self.state, given, self.now)
        self.effects += effects
        self.events += [effect.event for effect in effects if isinstance(effect, Record)]
        for effect in effects:
            if isinstance(effect, Draw):
                self.give(Drawn(self.chance.draw(effect.chance)))
        for effect in effects:
            if isinstance(effect, Think) and self.thinks:
                self.give(effect.answer())
        return self

    def wait(self, seconds):
        self.now += seconds
        return self.give(Tick())

    def read(self, reading, wait=0.0):
        return self.give(Seen(Reading(Status.MOVING))).wait(0.2).give(Seen(reading)).wait(wait)

    def show(self, board, wait=0.0):
        board = position(board) if isinstance(board, str) else board
        return self.read(Reading(Status.OK, self.game.name, board), wait)

    def press(self, seconds=0.1, wait=1.0):
        return self.give(ButtonDown()).wait(seconds).give(ButtonUp()).wait(wait)

    def oops(self, wait=1.0):
        return self.give(Oops()).wait(wait)

    def hold(self):
        return self.press(2.1, 0.3)

    def find(self, words):
        """Press until the menu shows these words. From its top, go into the group that has them."""
        facts, is_top = gather_menu_facts(self.state), self.state.menu.parent is None

        def has_them(actions):
            return any(words in item_label(self.pack, facts, Item(action)) for action in actions)

        if is_top and not has_them(item.action for item in self.state.menu.items):
            for group in (each for each in GROUPS if has_them(list_offered(self.state, GROUPS[each]))):
                return self.find(item_label(self.pack, facts, Item(group))).hold().find(words)
        for _ in self.state.menu.items:
            if words in self.words:
                return self
            self.press(wait=0.3)
        raise AssertionError(f"no {words!r} in the menu")

    def choose(self, *path):
        self.hold()
        for words in path:
            self.find(words).hold()
        return self

    def only_this_game(self):
        """So that wandering through the menu cannot change boards."""
        self.state = replace(self.state, games={self.game.name: self.game})
        return self

    def pick_on_the_page(self, number):
        """A computer's seat, a hint, an undo or its withdrawal."""
        wanted = (Action.COMPUTER, Action.HINT, Action.UNDO, Action.REDO)
        items = [item for item in menu.final_items(self.state) if item.action in wanted]
        return self.give(Chose(items[number % len(items)])) if items else self

    def rig(self, **draws):
        for name, values in draws.items():
            self.chance.give(name, values)
        return self

    def do_chores(self):
        return self.show(self.state.ruling.position)

    def replayed(self):
        """The game in play, from its events alone."""
        first = max(n for n, event in enumerate(self.events) if type(event).__name__ == "Started")
        history = History.begin(self.game, self.events[first])
        for event in self.events[first + 1 :]:
            history = history.after(event)
        return history

    @property
    def match(self):
        return self.state.history.match

    @property
    def pack(self):
        return game_named(self.state.game.name)

    @property
    def screen(self):
        return scenes.draw(choose_prompt(self.state), self.pack)

    @property
    def words(self):
        return self.screen.words

    @property
    def facts(self):
        return self.state.awaits, self.match.turn, self.match.roll, self.state.problem


def begun(teams="RY", options=(), **draws):
    """Red to roll in round 1, with both ships in harbour and the shark on g7."""
    table = Table(options=options).rig(first=["red"], blue=["free"], orange=["free"]).rig(**draws)
    return table.show(position(teams=teams)).press().do_chores()


def rolled(text, roll, teams="RY", options=()):
    """Red has rolled, in this position."""
    table, board = begun(teams, options, dice=[roll]), position(text, teams)
    history = table.state.history
    table.state = table.state.with_play(history=replace(history, match=history.match.adopted(board)))
    return table.show(board) if "own_die" in options else table.show(board).press()
