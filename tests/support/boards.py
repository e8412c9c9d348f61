"""Seeded boards of both games, and games on them."""

import random
from contextlib import suppress
from functools import cache

from boardside.engine.errors import BadInput
from boardside.engine.games.migration.board_writer import text_of_marks
from boardside.engine.games.souvenirs.board_writer import text_of_dots
from boardside.engine.verdicts import Unfinished
from boardside.firmware.games.board_files import parse_board, read_board
from tests.support.paths import DATA

KITS = DATA / "own-kits-1"
NAMES = ("tiny", "carnival", "ocean", "maze", "ring")


@cache
def sample(name):
    return read_board(KITS / f"{name}.toml")


def migration(rows, decks=""):
    drawn = "\n".join(row.strip() for row in rows.strip().split("/"))
    return f'format = 1\ngame = "migration"\nmap = """\n{drawn}\n"""\n[decks]\n{decks}\n'


def _homes(rng, teams, columns):
    cuts = [0, *sorted(rng.sample(range(1, columns), len(teams) - 1)), columns]
    row = ["."] * columns
    for team, start, end in zip(rng.sample(teams, len(teams)), cuts, cuts[1:], strict=False):
        first = rng.randrange(start, end)
        last = rng.randint(first + 1, end)
        row[first:last] = [team] * (last - first)
    return row


def _sea(rng, columns, rows, safe, letter):
    cells = ["."] * (columns * rows)
    spots = rng.sample(range(len(cells)), len(cells))
    stops = rng.randint(0, min(12, len(cells)))
    for number, spot in enumerate(spots[:stops], 1):
        cells[spot] = f"{letter}{number}"
    for spot in spots[stops:][: rng.randint(0, len(cells) // 3)]:
        cells[spot] = safe
    return [cells[row * columns : (row + 1) * columns] for row in range(rows)]


def migration_text(seed, columns=None, rows=None):
    """Mostly small, where the odd cases are. Its decks may lack Free cards, so it may be refused."""
    rng = random.Random(seed)
    columns, rows = columns or rng.choice((3, 3, 4, 5, 7, 9, 16)), rows or rng.choice((5, 6, 7, 8, 11, 20))
    teams = rng.sample(["red", "yellow", "green", "purple"], rng.randint(2, min(4, columns)))
    north = rng.randint(1, rows - 4)
    marks = [
        _homes(rng, teams, columns),
        *_sea(rng, columns, north, "ISLE", "O"),
        ["="] * columns,
        *_sea(rng, columns, rows - 3 - north, "BERG", "B"),
        _homes(rng, teams, columns),
    ]
    return text_of_marks(marks).replace(', "free"', "", rng.choice((0, 0, 1, 4)))


def souvenirs_text(seed):
    """A tree of short lines, and some more of any length."""
    rng = random.Random(seed)
    count = rng.choice((24, 26, 30, 45, 60))
    dots = [(rng.uniform(0, 400), rng.uniform(0, 300), n < 24) for n in range(count)]
    joined = [
        (n, min(range(n), key=lambda m: abs(complex(*dots[n][:2]) - complex(*dots[m][:2]))))
        for n in range(1, count)
    ]
    joined += [tuple(rng.sample(range(count), 2)) for _ in range(rng.choice((0, 5, 30)))]
    return text_of_dots(dots, joined)[0]


def valid(make, seed):
    for attempt in range(20):
        with suppress(BadInput):
            return parse_board(make(seed + 1000 * attempt))
    raise AssertionError("no valid board")


def turns(game, seed, options=(), levels=("medium",), size=None):
    """Each roll of a game with every seat taken, and the computer's move for it. The last has a winner."""
    rng = random.Random(seed)
    deal = game.deal(rng.sample(game.seats, len(game.seats)), frozenset(options), size, seed)
    match = deal.match
    while not match.winner:
        assert match.round < 1000
        if match.chance:
            match = match.drawn(rng.choice(match.chance.options))
            continue
        advice = game.choose(match, rng.choice(levels), rng.getrandbits(32))
        yield match, advice
        if deal.hidden and isinstance(verdict := match.judge(advice.board), Unfinished):
            match = match.revealed(next(a for a in verdict.answers if deal.hidden[a.place] == a.piece))
            match = match.played(match.moves()[0])
        else:
            match = match.played(advice.move)
    yield match, None
