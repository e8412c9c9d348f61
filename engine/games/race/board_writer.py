"""A race's board as a file again, and the digests that name it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from boardside.engine.board_file import digest, format_heading
from boardside.engine.games.race.board import Board, Rules
from boardside.engine.games.race.board_reader import SQUARE_LISTS, TABLES
from boardside.engine.games.race.track import HOME, Track, name_cell, yard


def format_file(kind: str, title: str, values: Mapping[str, object]) -> str:
    """A board file with these keys. An empty table is written as an empty list."""
    tables = {key: value for key, value in values.items() if isinstance(value, dict) and value}
    lines = format_heading(kind, title)
    lines += [f"{key} = {_format(value)}" for key, value in values.items() if key not in tables]
    for table, entries in tables.items():
        lines += ["", f"[{table}]", *(f'"{name}" = {_format(value or 0)}' for name, value in entries.items())]
    return "\n".join([*lines, ""])


def _format(value: object) -> str:
    """JSON writes these values as TOML does. A long list gets a line for each item."""
    text = json.dumps([] if value == {} else value)
    return json.dumps(value, indent=2) if len(text) > 100 else text


def _describe_track(track: Track) -> Iterator[tuple[str, object]]:
    def area(place: str) -> str:
        return f"{name_cell(min(track.cells[place]))}-{name_cell(max(track.cells[place]))}"

    def run(player: str) -> str:
        cells = [track.cells[place][0] for place in track.routes[player][1:] if place and place != HOME]
        if HOME in track.cells:  # it is entered at the cell that is nearest
            column, row = cells[-1]
            cells.append(min(track.cells[HOME], key=lambda at: abs(at[0] - column) + abs(at[1] - row)))
        return "-".join(map(name_cell, cells))

    yield "players", track.players
    if track.is_numbered:
        yield from {"squares": len(track.cells), "shape": track.shape, "columns": track.size[0]}.items()
        return
    yield "routes", [run(player) for player in track.players]
    yield "yards", [area(yard(player)) for player in track.players]
    yield ("home", area(HOME)) if HOME in track.cells else ("home_squares", track.home_squares)


def _describe_rules(rules: Rules) -> dict[str, object]:
    values = asdict(rules)
    return values | {
        table: {str(k): v for k, v in sorted(values[table].items(), key=str)} for table in TABLES
    }


def text_of_board(board: Board) -> str:
    """A file that gives this board again, with nothing left to its preset."""
    return format_file(
        board.kind, board.title, dict(_describe_track(board.track)) | _describe_rules(board.rules)
    )


def rules_digest(board: Board) -> str:
    """A digest of all that play depends on. A key with its default is left out, so that keys can be added."""
    usual = _describe_rules(Rules())
    changed = {key: value for key, value in _describe_rules(board.rules).items() if value != usual[key]}
    return digest(dict(_describe_track(board.track)), changed)


def print_digest(board: Board) -> str:
    """A digest of all that the kit's board shows."""
    rules = _describe_rules(board.rules)
    marks = {key: rules[key] for key in (*SQUARE_LISTS, "jumps", "waits")}
    return digest(board.kind, dict(_describe_track(board.track)), marks)
