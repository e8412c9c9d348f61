"""Races for tests: positions in short, and a table at which one is being played."""

from dataclasses import replace

from boardside.engine import referee
from boardside.engine.position import Position
from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board
from tests.support.referee import Table

SMALLEST = """format = 1
game = "race"
squares = 57        # counters start off the board, before square 1
finish = "bounce"   # or "exact", which stays put, or "any"

[jumps]
4 = 14
40 = 3
"""


def pack_of(game):
    """A game by its name, or by the keys of its file."""
    return (
        parse_board(game if "format" in game else f'format = 1\ngame = "race"\n{game}')
        if "=" in game
        else game_named(game)
    )


def board(text):
    """Such as "red 4, blue yard e5". A colour with no place has no piece on the board."""
    teams = (part.split() for part in text.split(",") if part.strip())
    return Position.of(
        (f"yard:{who}" if at == "yard" else at, f"counter:{who}") for who, *places in teams for at in places
    )


def match_of(game, text, options=()):
    """The players are those of the text, and the first is about to roll."""
    rules, players = pack_of(game).rules, [part.split()[0] for part in text.split(",")]
    size = None if rules.board.track.is_numbered else len(text.split(",")[0].split()) - 1
    return rules.deal(players, frozenset(options), size, 0).match.drawn(players[0]).adopted(board(text))


class RaceTable(Table):
    pack = None

    def __init__(self, game, options=(), computers=None):
        super().__init__()
        self.pack = pack_of(game)
        self.game, self.state = (
            self.pack.rules,
            referee.start([self.pack.rules], [], options, computers=computers),
        )

    def show(self, position, wait=0.0):
        return super().show(board(position) if isinstance(position, str) else position, wait)


def playing(game, text, *rolls, options=(), computers=None):
    """In the middle of a game, whose journal does not lead there. With `rolls`, the first has been made."""
    table, match = RaceTable(game, options, computers), match_of(game, text, options)
    table.show(table.game.set_up_for(match.players, match.teams[match.players[0]])).press()
    table.state = table.state.with_play(history=replace(table.state.history, match=match))
    table.show(text).rig(dice=rolls)
    return table.press() if rolls else table
