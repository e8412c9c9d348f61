"""A child in a little seat, who cannot read. They know only what the voice says, and what lies on the table.

Coordinates are struck out of every line before the child hears it. The child finds a place by the pictures
that the voice names, miscounts now and then, and never uses the menu. A big sister takes the other seat and
moves the ships. `python -m tests.support.little_child GAMES` plays that many games of each kind.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from boardside.engine.chores import find_repairs
from boardside.engine.games.migration.pieces import colony
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.games import game_named
from boardside.firmware.games.migration.squares import creature_on
from boardside.firmware.games.souvenirs.board_art import list_sights_by
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.storage.saved_games import Store
from tests.support.perfect_rig import PerfectRig

SLIP = 0.25
MOST_ACTS_A_TURN = 40
COORDINATE = re.compile(r",? \b[A-Z]\d+\b")
COUNT = r"(one|\d+) (?:step|hop)s?"
MOVE = re.compile(r"Take (?:the )?(\d*).*? from (.*?)\. Go (.*?), to (.*?)\.")
PUT = re.compile(r"Put .*? on (.*?)\.")
PRESS = re.compile(r"[Pp]ress|Your turn|turn\.|Over to you|is next")


def number(word):
    return 1 if word in ("one", "") else int(word)


class Child:
    """What a child does in either game. `table` is what truly lies there."""

    def __init__(self, rig, rng):
        self.rig, self.rng, self.counts = rig, rng, Counter()
        self.board = game_named(self.game).rules.board
        self.table, self.heard = Position(), ""

    def after(self, act):
        self.rig.said.clear()
        act()
        self.rig.wait(3)
        if said := [each for each in self.rig.said if each.lines]:
            self.heard = COORDINATE.sub("", " ".join(said[-1].lines))

    def lay(self, table):
        self.table = table
        self.after(lambda: self.rig.show_board(self.game, table))

    def press(self):
        self.after(self.rig.press)

    def slips(self):
        is_slip = self.rng.random() < SLIP
        self.counts["slips"] += is_slip
        return is_slip

    def play(self):
        self.set_up()
        acts, turns = 0, 0
        while (state := self.rig.loop.state).ruling.stage is not Stage.OVER:
            assert state.menu is None
            if state.playing and len(state.playing.checkpoints) != turns:
                acts, turns = 0, len(state.playing.checkpoints)
            acts += 1
            assert acts < MOST_ACTS_A_TURN, f"the child is lost at: {self.heard}"
            if self.is_the_childs_go(state):
                self.counts["acts"] += 1
                self.counts.update(word for word in ("Warmer", "Colder") if word in self.heard)
                self.act()
            else:
                self.let_the_sister_act(state)
        self.counts.update(games=1, wins=state.playing.match.winner == self.seat)
        return self.counts

    def is_the_childs_go(self, state):
        """The child moves their own pieces, their line-ups and send-backs too."""
        if state.playing is None:
            return False
        if state.ruling.stage is Stage.CHORES:
            left = state.ruling.refusal.repair if state.ruling.refusal else state.ruling.chores
            return left[0].piece == self.piece or self.game == "souvenirs"
        return state.playing.match.turn == self.seat and state.ruling.stage is not Stage.NEXT

    def let_the_sister_act(self, state):
        ruling = state.ruling
        if ruling.stage is Stage.CHORES:
            first = (ruling.chores or find_repairs(self.table, ruling.position))[0]
            self.lay(self.table.moved(first.piece, first.source, first.target, first.count))
        elif ruling.unfinished:
            self.finish_the_sisters_move(ruling)
        elif ruling.stage is Stage.MOVE and ruling.unchanged.may_move:
            self.lay(state.game.choose(state.playing.match, "easy", self.rng.randrange(999)).board)
            if self.rig.loop.state.ruling.stage is Stage.MOVE:  # she stays
                self.press()
        else:
            self.press()


class PenguinChild(Child):
    game, seat, piece = "migration", "red", "penguin:red"

    def set_up(self):
        teams = [(colony(team), f"penguin:{team}") for team in ("red", "yellow")] * 3
        self.lay(Position.of([*teams, ("a7", "shark")]))

    def printed_on(self, place):
        board = self.board
        if place is None or board.is_home(place):
            return place and f"the {place.partition(':')[0]}"
        if board.is_safe(place):
            return "the island" if place in board.islands else "the safe iceberg"
        if board.row(place) == board.equator:
            return "the equator"
        for deck, stops in board.stops.items():
            if cards := [card for card, square in stops.items() if square == place]:
                return f"{deck} number {cards[0]}"
        life = ("whale", "fish", "seal") if board.is_south(place) else ("turtle", "fish", "jellyfish")
        kind = creature_on(board, place)
        return "the square" if kind is None else f"the {life[kind]}"

    def fits(self, place, words):
        """Whether the words are true of a place, going by its pictures."""
        own = self.printed_on(place)
        if not words.startswith(own):
            return False
        if self.board.is_home(place):
            return place.endswith(self.seat)
        (column, row), rest = self.board.cells[place][0], words.removeprefix(own)
        around = {"just past": [(0, -1)], "just before": [(0, 1)], "beside": [(-1, 0), (1, 0)]}
        for relation, thing in re.findall(r"(just past|just before|beside) (.*?)(?= and |,|$)", rest):
            near = (self.board.grid.get((column + x, row + y)) for x, y in around[relation])
            if thing not in map(self.printed_on, near):
                return False
        found = re.search(rf"{COUNT} (past|before) the equator", rest)
        if found and row - self.board.equator != number(found[1]) * (1 if found[2] == "past" else -1):
            return False
        if found := re.search(rf"(?:{COUNT} in from|(edge) on|on) the (\w+) colony's side", rest):
            inwards = column if found[3] == "red" else self.board.columns - 1 - column
            if found[1] or found[2]:
                return inwards == (number(found[1]) if found[1] else 0)
            return inwards < self.board.columns / 2
        return True

    def find(self, words):
        (place,) = (at for at in self.board.cells if self.fits(at, words.strip()))
        return place

    def carry(self, source, target, count):
        if self.slips() and not self.board.is_home(target):
            column, row = self.board.cells[target][0]
            near = [self.board.grid.get((column + x, row + y)) for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))]
            target = self.rng.choice([at for at in near if at and not self.board.is_home(at)])
        self.last_put = target
        self.lay(
            self.table.moved(self.piece, source, target, min(count, self.table.count(source, self.piece)))
        )

    def act(self):
        heard, own = self.heard, self.table.places_of(self.piece)
        afloat = [at for at in own if self.board.row(at) == self.board.equator]
        if "Or stop there" in heard and self.rng.random() < 0.3:
            self.press()
        elif onward := re.search(r"Now go .*?, to (.*?)\.", heard):
            self.carry(self.last_put, self.find(onward[1]), 3)
        elif move := MOVE.search(heard):
            self.carry(self.find(move[2]), self.find(move[4]), number(move[1]))
        elif "just past the equator" in heard and "Splash" in heard and afloat:
            column = self.board.column(afloat[0])
            row = [self.board.grid.get((column + x, self.board.equator + 1)) for x in (0, -1, 1, -2, 2)]
            self.carry(afloat[0], next(at for at in row if at and not self.table.at(at)), 1)
        elif back := re.search(r"(\w+) ship.* (?:it|them|goes|go) to (.*?)\.", heard):
            (ship,) = self.table.places_of(f"ship:{back[1]}")
            at_sea = [at for at in own if not self.board.is_safe(at)]
            self.carry(min(at_sea, key=lambda at: self.board.distance(at, ship)), self.find(back[2]), 3)
        elif jump := re.search(r"shark.* jumps? (?:away, )?to (.*?)\.", heard):
            (shark,) = self.table.places_of("shark")
            frightened = [at for at in own if self.board.distance(at, shark) == 1]
            target = self.find(jump[1])
            self.carry(min(frightened, key=lambda at: self.board.distance(at, target)), target, 3)
        elif PRESS.search(heard) or self.rng.random() < 0.5:  # a press has the last line said again
            self.press()
        else:
            self.carry(source := self.rng.choice(own), source, 1)


class TravellerChild(Child):
    game, seat, piece = "souvenirs", "canoe", "traveller:canoe"

    def set_up(self):
        rules, dots = game_named(self.game).rules, sorted(self.board.token_dots)
        self.faces = dict(zip(dots, self.rng.sample([1, 2, 3, 4] * 6, 24), strict=True))
        self.lay(rules.full_set_up.without("traveller:motocross", "traveller:winter"))

    def lay(self, table):
        """A traveller is lifted while the token under it shows its number."""
        showing = {at for at, piece in table if piece[-1].isdigit()}
        lifted = Position.of(item for item in table if item[0] in showing and item[1].startswith("traveller"))
        self.table = table
        self.after(lambda: self.rig.show_board(self.game, table - lifted))

    def turn_over(self, dot):
        face = f"token:{self.faces[dot]}"
        up, down = ("token:back", face) if self.table.count(dot, face) else (face, "token:back")
        self.lay(self.table.moved(down, dot, None).moved(up, None, dot))

    def finish_the_sisters_move(self, ruling):
        if ruling.unfinished.answers:
            self.turn_over(ruling.unfinished.answers[0].place)
        else:
            self.lay(ruling.position)

    def find(self, words):
        """Any dot that the words are true of."""
        sights = set(re.findall(r"the (\w+)", words)) - {"dot"}
        dots = [at for at in self.board.cells if not sights or set(list_sights_by(self.board, at)) == sights]
        if found := re.search(rf"{COUNT} from (\w+)|where (\w+) stands", words):
            (there,) = self.table.places_of(f"traveller:{(found[2] or found[3]).lower()}")
            hops = number(found[1]) if found[1] else 0
            dots = [at for at in dots if self.board.distance(at, there) == hops] or dots
        return self.rng.choice(dots)

    def act(self):
        heard, (here,) = self.heard, self.table.places_of(self.piece)
        showing = [(at, piece) for at, piece in self.table if piece[-1].isdigit()]
        if showing and "shop" in heard:
            self.lay(self.table.moved(showing[0][1], showing[0][0], None))
        elif showing and re.search(r"[Tt]urn (it|that token) back", heard):
            self.turn_over(showing[0][0])
        elif re.search(r"(the token|it) over|Show me", heard) and self.table.count(here, "token:back"):
            others = [at for at in self.board.neighbours[here] if self.table.at(at) == ("token:back",)]
            self.turn_over(self.rng.choice(others) if others and self.slips() else here)
        elif move := MOVE.search(heard):
            target = self.find(move[4])
            target = self.rng.choice(sorted(self.board.neighbours[target])) if self.slips() else target
            self.lay(self.table.moved(self.piece, here, target))
        elif re.search("stand your traveller on that dot|put your traveller there", heard):
            self.lay(self.table.moved(self.piece, here, self.last_turned))
        else:
            self.press()
        self.last_turned = showing[0][0] if showing else getattr(self, "last_turned", here)


CHILDREN = {child.game: child for child in (PenguinChild, TravellerChild)}


def play_a_game(folder, game, seed):
    child = CHILDREN[game]
    with closing(Store(folder)) as store:
        rig = PerfectRig(store, ChanceSource(seed), options=[f"little:{child.seat}"])
        return child(rig, random.Random(seed)).play()


if __name__ == "__main__":
    for name in CHILDREN:
        total = Counter()
        for each in range(int(sys.argv[1])):
            with tempfile.TemporaryDirectory() as temporary:
                total += play_a_game(Path(temporary), name, each)
        print(name, dict(total), flush=True)
