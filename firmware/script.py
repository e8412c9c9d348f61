"""One line of a script, checked whole and then played on a `Rig`. docs/formats.md lists the keys."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from engine.errors import BadInput, quoted
from engine.game import Value
from engine.position import Position
from engine.referee import state
from firmware.games import all_games, checked_options, checked_seats
from firmware.journal import read_journal
from firmware.pictures import load_picture
from firmware.rig import Rig
from hardware.camera import MockCamera
from hardware.display import MockDisplay

LONGEST_S = 86_400
KEYS = (
    "restart",
    "chance",
    "camera",
    "oled",
    "photo",
    "board",
    "moving",
    "correct",
    "choose",
    "button",
    "press",
    "wait",
)
"""In the order in which they act."""
RESTART_KEYS = ("saved", "rules", "computers", "pairing")
ITEMS = tuple(action.name for action in state.Action)

Action = Callable[[], None]


def play_line(rig: Rig, line: Mapping[str, object], folder: Path) -> None:
    """`folder` is where files are sought first; then the working directory."""
    if unknown := [key for key in line if key not in KEYS]:
        raise BadInput(f"no such key: {quoted(unknown[0])}; choose from {', '.join(KEYS)}")
    if not line:
        raise BadInput(f"the line does nothing; choose from {', '.join(KEYS)}")
    if sum(key in line for key in ("photo", "board", "moving")) > 1:
        raise BadInput('give only one of "photo", "board" and "moving"')
    given = {"wait": 1, **line}
    for action in [_action(rig, key, given[key], folder) for key in KEYS if key in given]:
        action()


def _action(rig: Rig, key: str, value: object, folder: Path) -> Action:
    match key:
        case "restart":
            return _restart(rig, value, folder)
        case "chance":
            return _chance(rig, value)
        case "camera" | "oled":
            device: MockCamera | MockDisplay = rig.camera if key == "camera" else rig.display
            return device.plug if _switch(key, value) else device.unplug
        case "photo":
            path = _path(key, value, folder)
            try:
                return partial(rig.show, load_picture(path))
            except BadInput as error:
                raise BadInput(f"photo {str(value)!r}: {error}") from None
        case "board":
            return partial(rig.show_board, *_board(rig, value))
        case "correct":
            return partial(rig.correct, *_board(rig, value))
        case "choose":
            if not isinstance(value, str) or value.partition(":")[0].upper() not in ITEMS:
                raise BadInput(f'"choose" is a menu item such as "undo:1", not {quoted(value)}')
            return partial(rig.choose, value)
        case "moving":
            return partial(rig.stir, _switch(key, value))
        case "button":
            return rig.button.down if _switch(key, value) else rig.button.up
    return partial(rig.press if key == "press" else rig.wait, _seconds(key, value))


def _seconds(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LONGEST_S:
        raise BadInput(f'"{key}" is a number of seconds from 0 to {LONGEST_S}, not {quoted(value)}')
    return value


def _switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f'"{key}" is true or false, not {quoted(value)}')
    return value


def _path(key: str, value: object, folder: Path) -> Path:
    if not isinstance(value, str) or not value.isprintable():
        raise BadInput(f'"{key}" is the name of a file, not {quoted(value)}')
    return folder / value if os.path.exists(folder / value) else Path(value)


def _board(rig: Rig, value: object) -> tuple[str, Position]:
    """The game that these pieces belong to; for an empty board, the one on the table."""
    current, errors = rig.loop.state.game, []
    own = [current] if current.name not in all_games() else []
    given = [rig.library.first.rules] if rig.library.first else []
    for game in (*own, *given, current, *rig.loop.state.games.values()):
        try:
            return game.name, Position.parse(value, game.places, game.pieces)
        except BadInput as error:
            errors.append(error)
    raise errors[0]


def _chance(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict):
        raise BadInput(f'"chance" is an object such as {{"dice": [4, 2]}}, not {quoted(value)}')
    known: dict[str, tuple[Value, ...]] = {}
    for game in rig.loop.state.games.values():
        known |= {name: (*known.get(name, ()), *values) for name, values in game.draws.items()}
    for name, values in value.items():
        if name not in known:
            raise BadInput(f"no such die or deck: {quoted(name)}; choose from {', '.join(known)}")
        if not isinstance(values, list):
            raise BadInput(f'"{name}" is a list, not {quoted(values)}')
        for item in values:
            if type(item) not in (int, str) or item not in known[name]:
                raise BadInput(f'"{name}" cannot give {quoted(item)}')

    def give() -> None:
        for name, values in value.items():
            rig.chance.give(name, values)

    return give


def _restart(rig: Rig, value: object, folder: Path) -> Action:
    if not isinstance(value, dict) or not set(value) <= set(RESTART_KEYS):
        raise BadInput(f'"restart" is an object with perhaps {", ".join(RESTART_KEYS)}, not {quoted(value)}')
    for key, given in value.items():
        if key != "pairing" and not isinstance(given, list):
            raise BadInput(f'"{key}" is a list, not {quoted(given)}')
    saved = tuple(read_journal(_path("saved", name, folder)) for name in value.get("saved", []))
    for name, journal in zip(value.get("saved", []), saved, strict=True):
        if journal.history is None:
            raise BadInput(f"saved game {quoted(name)}: {journal.damage or 'it is empty'}")
    options, pairing = (
        checked_options(value.get("rules", [])),
        _switch("pairing", value.get("pairing", False)),
    )
    return partial(
        rig.restart,
        saved if "saved" in value else None,
        options,
        pairing,
        checked_seats(value.get("computers", [])),
    )
