"""Why a board cannot end the turn: the first rule that it breaks, and the smallest repair."""

from dataclasses import replace
from itertools import permutations

from engine.chores import repairs
from engine.game import Refusal
from engine.games.migration.moves import crews, line_ups
from engine.games.migration.parties import crowded
from engine.games.migration.pieces import PENGUINS, SHARK, SHIPS, cabana, penguin
from engine.games.migration.rules import Rules
from engine.games.migration.turns import turn_around
from engine.position import Position


def explain(rules: Rules, before: Position, team: str, roll: int, seen: Position) -> Refusal:
    """`seen` is neither `before` nor a board that the roll allows."""
    piece = penguin(team)
    accepted = (before, *turn_around(rules, before, team, roll, seen).boards)
    # The player's own move is kept if it is legal in itself. Otherwise no move is guessed: it goes back.
    wanted = next((b for b in accepted if b.places_of(piece) == seen.places_of(piece)), None)
    fault = _others_fault(wanted or before, seen, piece, own_moved=wanted != before)
    fault = fault or _own_fault(rules, before, seen, team, roll)
    return replace(fault, repair=repairs(seen, wanted or before))


def _others_fault(wanted: Position, seen: Position, own: str, own_moved: bool) -> Refusal | None:
    for piece in (*PENGUINS, *SHIPS, SHARK):
        shortfall = len(wanted.places_of(piece)) - len(seen.places_of(piece))
        if shortfall:
            reason = "missing" if shortfall > 0 else "extra"
            return Refusal(reason, reason, piece, numbers=(abs(shortfall),))
    for piece in (SHARK, *SHIPS, *PENGUINS):
        if piece != own and wanted.places_of(piece) != seen.places_of(piece):
            place = (wanted - seen).places_of(piece)[0]
            if piece not in PENGUINS:
                return Refusal("M10" if piece == SHARK else "M9", "put-back", piece, place)
            return Refusal("M5", "put-back" if own_moved else "not-your-turn", piece, place)
    return None


def _own_fault(rules: Rules, before: Position, seen: Position, team: str, roll: int) -> Refusal:
    board, piece = rules.board, penguin(team)
    left, came = (before - seen).places_of(piece), (seen - before).places_of(piece)
    if cabana(team) in left:
        return Refusal("M26", "stays-home", piece, cabana(team))
    if fault := crowded(board, seen):
        return replace(fault, piece=piece)
    swimmers = [place for place in left if board.is_north(place)]
    if not swimmers:
        return _sailing_fault(rules, before, team, roll, left, came)
    if len(swimmers) < len(left):
        return Refusal("M17", "iceberg-or-swimmers", piece)
    return _swimming_fault(rules, before, team, roll, left, came)


def _sailing_fault(
    rules: Rules, before: Position, team: str, roll: int, left: tuple[str, ...], came: tuple[str, ...]
) -> Refusal:
    board, piece, start, end = rules.board, penguin(team), left[0], came[0]
    if len(set(left)) > 1 or all(start != port for port, _ in crews(board, before, team)):
        return Refusal("M20", "one-iceberg", piece)
    if all(board.row(place) > board.equator for place in came) or board.row(end) == board.equator:
        return _crossing_fault(rules, before, team, roll, start, came)
    if len(set(came)) > 1 or (start, len(left)) not in crews(board, before, team):
        return Refusal("M19", "crew-together", piece)
    if board.row(end) < board.row(start):
        return Refusal("M18", "iceberg-backwards", piece, end)
    if before.at(end):
        return Refusal("M7", "taken", piece, end)
    return _wrong_count("M19", piece, board.distance(start, end), roll)


def _crossing_fault(
    rules: Rules, before: Position, team: str, roll: int, start: str, came: tuple[str, ...]
) -> Refusal:
    board, piece, size = rules.board, penguin(team), len(came)
    if (start, size) not in crews(board, before, team):
        return Refusal("M19", "crew-together", piece)
    columns = [
        column
        for column in range(board.columns)
        if came in line_ups(board, Position(), column, size)
        or set(came) == {board.grid[column, board.equator]}
    ]
    if not columns:
        return Refusal("M23", "line-up", piece, numbers=(board.equator + 1,))
    steps, column = min((board.distance(start, board.grid[c, board.equator]), c) for c in columns)
    if steps > roll:
        return _wrong_count("M19", piece, steps, roll)
    return Refusal("M24", "blocked-crossing", piece, board.grid[column, board.equator])


def _swimming_fault(
    rules: Rules, before: Position, team: str, roll: int, left: tuple[str, ...], came: tuple[str, ...]
) -> Refusal:
    board, piece, home = rules.board, penguin(team), cabana(team)
    if any(board.row(place) <= board.equator for place in came):
        return Refusal("M18", "swimmer-backwards", piece)
    totals = [
        sum(map(board.distance, left, ends))
        for ends in permutations(came)
        if rules.swim_any_way or all(board.row(a) <= board.row(b) for a, b in zip(left, ends, strict=True))
    ]
    if not totals:
        return Refusal("M18", "swimmer-backwards", piece)
    if before.count(home, piece) + came.count(home) == len(before.places_of(piece)):
        return Refusal("M27", "exact-roll", piece, home, (min(totals), roll))
    return _wrong_count("M25", piece, min(totals), roll)


def _wrong_count(rule: str, piece: str, steps: int, roll: int) -> Refusal:
    if steps < roll:
        return Refusal(rule, "steps-left", piece, numbers=(roll - steps,))
    return Refusal(rule, "too-far", piece, numbers=(steps, roll))
