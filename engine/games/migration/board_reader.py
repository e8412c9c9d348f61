"""Reading a board file, and finding every mistake in it."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

from boardside.engine.board_file import BoardFile, Row, suggest_word
from boardside.engine.errors import Cause, short_repr
from boardside.engine.games.migration.board import Board, Cell, square
from boardside.engine.games.migration.dead_ends import find_dead_end
from boardside.engine.games.migration.pieces import (
    DECKS,
    FEWEST_TEAMS,
    FREE,
    LARGEST_CREW,
    TEAMS,
    cabana,
    colony,
)
from boardside.engine.match import Value

KIND = "migration"
WATER, EQUATOR, ISLAND, SAFE_ICEBERG = ".", "=", "ISLE", "BERG"
COLUMNS, ROWS = range(LARGEST_CREW, 17), range(5, 21)
LARGEST_NUMBER, LARGEST_DECK = 99, 120
FREE_CARDS = 2

_STOP = re.compile(r"([BO])0*([1-9][0-9]?)")
_SEAS = {"south": (SAFE_ICEBERG, "B"), "north": (ISLAND, "O")}


def parse_board(text: str) -> Board:
    file = BoardFile(text)
    file.game([KIND])
    return board_of(file)


def board_of(file: BoardFile) -> Board:
    """The board that a file describes. Raises `BadBoard`."""
    file.allow([f"decks.{deck}" for deck in DECKS])
    title, rows = file.title(), [Row(line, list(map(_normalise_mark, marks))) for line, marks in file.rows()]
    columns = _check_size(file, rows) if rows else 0
    equator = _find_equator(file, rows) if columns else 0
    if columns:
        _check_homes(file, rows)
        _check_seas(file, rows, equator)
    marks = {(c, len(rows) - r): mark for r, row in enumerate(rows) for c, mark in enumerate(row.marks)}
    stops = {deck: _find_stops(deck, marks) for deck in DECKS}
    decks = {deck: _read_deck(file, deck, list(stops[deck]) if columns else None) for deck in DECKS}
    file.raise_if_mistakes()

    homes = {1: colony, len(rows): cabana}
    grid = {
        cell: homes[cell[1]](mark) if cell[1] in homes else square(*cell)
        for cell, mark in marks.items()
        if cell[1] not in homes or mark != WATER
    }
    icebergs, islands = (
        frozenset(grid[cell] for cell in marks if marks[cell] == safe) for safe in (SAFE_ICEBERG, ISLAND)
    )
    squares = {deck: {card: grid[cell] for card, cell in stops[deck].items()} for deck in DECKS}
    board = Board(columns, len(rows), equator, grid, icebergs, islands, squares, decks, title)
    if cause := find_dead_end(board):
        line = file.line(f"decks.{DECKS[1]}" if file.value(f"decks.{DECKS[1]}") else "map")
        text = f'no game could be finished: {cause}; add "free" cards, or move its squares'
        file.add_mistake(line, Cause.of(cause.reason, text, **cause.facts))
        file.raise_if_mistakes()
    return board


def _normalise_mark(mark: str) -> str:
    if stop := _STOP.fullmatch(mark.upper()):
        return stop[1] + stop[2]
    if mark.lower() in TEAMS:
        return mark.lower()
    return mark.upper() if mark.upper() in (ISLAND, SAFE_ICEBERG) else mark


def _check_size(file: BoardFile, rows: Sequence[Row]) -> int:
    """Check the map's size. Returns its columns, or 0 if it is not worth reading further."""
    columns = file.width(rows)
    for count, allowed, name in ((columns, COLUMNS, "columns"), (len(rows), ROWS, "rows")):
        if count not in allowed:
            file.add_mistake(file.line("map"), f"a map has {allowed[0]} to {allowed[-1]} {name}, not {count}")
    return columns if len(rows) >= 3 and columns * len(rows) <= 2 * COLUMNS[-1] * ROWS[-1] else 0


def _find_equator(file: BoardFile, rows: Sequence[Row]) -> int:
    """The equator's row, or 0 unless the map has exactly one."""
    found = [n for n, (_, marks) in enumerate(rows) if 2 * marks.count(EQUATOR) > len(marks)]
    if not found:
        file.add_mistake(file.line("map"), Cause.of("no-equator", "the map needs one equator: a row of ="))
        return 0
    for n in found[1:]:
        file.add_mistake(rows[n].line, f"the map has one equator, and that is on line {rows[found[0]].line}")
    if not 2 <= found[0] < len(rows) - 2 and len(found) == 1 and len(rows) in ROWS:
        text = "the equator needs a row of sea on each side, and then the homes"
        file.add_mistake(rows[found[0]].line, Cause.of("equator-at-edge", text))
    return len(rows) - found[0] if len(found) == 1 else 0


def _check_homes(file: BoardFile, rows: Sequence[Row]) -> None:
    top, bottom, is_well_spelt = rows[0], rows[-1], True
    numbers = {"cabana": len(rows), "colony": 1}
    for (line, marks), home in ((top, "cabana"), (bottom, "colony")):
        for mark in (mark for mark in marks if mark not in (*TEAMS, WATER)):
            fix = suggest_word(mark, TEAMS, f"write {', '.join(TEAMS)}, or . for nobody's")
            text = f"a {home} needs a team's name, not {short_repr(mark)}; {fix}"
            file.add_mistake(
                line, Cause.of("not-a-home", text, place=_square(marks.index(mark), numbers[home]))
            )
            is_well_spelt = False
        for team in (team for team in TEAMS if team in marks):
            first = marks.index(team)
            if any(mark != team for mark in marks[first : first + marks.count(team)]):
                text = f"{team}'s {home} is in two parts; put its cells side by side"
                file.add_mistake(line, Cause.of("split-home", text, player=team, row=numbers[home]))
    if not is_well_spelt:
        return
    for (line, marks), other, home in ((top, bottom, "cabana"), (bottom, top, "colony")):
        for team in (team for team in TEAMS if team in other.marks and team not in marks):
            text = f"{team} has no {home} in this row"
            file.add_mistake(line, Cause.of("no-home", text, player=team, row=numbers[home]))
    if len({*top.marks, *bottom.marks} - {WATER}) < FEWEST_TEAMS:
        text = f"a board needs {FEWEST_TEAMS} to {len(TEAMS)} teams"
        file.add_mistake(bottom.line, Cause.of("few-teams", text, least=FEWEST_TEAMS))


def _check_seas(file: BoardFile, rows: Sequence[Row], equator: int) -> None:
    first: dict[str, int] = {}
    for number, (line, marks) in enumerate(reversed(rows[1:-1]), 2):
        crossing = 2 * marks.count(EQUATOR) > len(marks)
        wrong_sea = "north" if number < equator else "south" if equator else ""
        for column, mark in enumerate(marks):
            stop, place = _STOP.fullmatch(mark), _square(column, number)
            if crossing or mark == EQUATOR:
                if crossing != (mark == EQUATOR):
                    file.add_mistake(
                        line, f"the equator is a whole row of =, so {short_repr(mark)} cannot be here"
                    )
            elif mark in TEAMS:
                text = f"{mark} belongs in the top and the bottom row, not in the sea"
                file.add_mistake(line, Cause.of("home-at-sea", text, place=place))
            elif not stop and mark not in (WATER, ISLAND, SAFE_ICEBERG):
                text = f"no such mark: {short_repr(mark)}; {_suggest_mark(mark)}"
                file.add_mistake(line, Cause.of("no-such-mark", text, place=place, most=LARGEST_NUMBER))
            elif (stop[1] if stop else mark) in _SEAS.get(wrong_sea, ()):
                text = f"{mark} belongs {wrong_sea} of the equator"
                cause = Cause.of("belongs-north" if number < equator else "belongs-south", text, place=place)
                file.add_mistake(line, cause)
            if stop and mark in first:
                file.add_mistake(line, f"there are two of {mark}: the other is on line {first[mark]}")
            first.setdefault(mark, line)


def _square(column: int, row: int) -> str:
    """A cell's name, or an empty string on a map so wide that the letters may run out."""
    return square(column, row) if column < COLUMNS[-1] else ""


def _suggest_mark(mark: str) -> str:
    if re.fullmatch(r"0[1-9][0-9]?", mark):
        return f"did you mean 'O{mark[1:]}', with the letter O?"
    if mark.lower() in ("island", "iceberg"):
        return f"did you mean {ISLAND if mark.lower() == 'island' else SAFE_ICEBERG!r}?"
    choice = f"write ., {ISLAND}, {SAFE_ICEBERG}, B1 to B{LARGEST_NUMBER}, or O1 to O{LARGEST_NUMBER}"
    return suggest_word(mark, (ISLAND, SAFE_ICEBERG), choice)


def _find_stops(deck: str, marks: dict[Cell, str]) -> dict[Value, Cell]:
    found = ((_STOP.fullmatch(mark), cell) for cell, mark in marks.items())
    return dict(sorted((int(stop[2]), cell) for stop, cell in found if stop and stop[1] == deck[0].upper()))


def _read_deck(file: BoardFile, deck: str, numbers: list[Value] | None) -> tuple[Value, ...]:
    """A deck's cards, sorted. `numbers` are those on the map, if that could be read."""
    key = f"decks.{deck}"
    given, cards = file.value(key), list[Value]()
    if given is None:
        return (*(numbers or ()), *[FREE] * FREE_CARDS)
    if not isinstance(given, list) or not 1 <= len(given) <= LARGEST_DECK:
        file.add_mistake(
            file.line(key), f'the {deck} deck is a list of 1 to {LARGEST_DECK} cards, as in [1, "free"]'
        )
        return ()
    for card in given:
        word = str(card).strip().lower() if type(card) in (int, str) else ""
        if word != FREE and not re.fullmatch("[1-9][0-9]?", word):
            fix = suggest_word(word, [FREE], f'a card is a number from 1 to {LARGEST_NUMBER}, or "free"')
            file.add_mistake(file.line(key, word), f"no such {deck} card: {short_repr(card)}; {fix}")
        elif word != FREE and numbers is not None and int(word) not in numbers:
            lacking = f"{deck} card {word} needs a square {deck[0].upper()}{word} on the map"
            file.add_mistake(file.line(key, word), lacking)
        else:
            cards.append(word if word == FREE else int(word))
    return tuple(sorted(cards, key=lambda card: card if isinstance(card, int) else LARGEST_NUMBER + 1))


@cache
def built_in_board() -> Board:
    return parse_board(resources.files(__package__).joinpath("board.toml").read_text(encoding="utf-8"))
