"""One line of a script, checked whole and then played on a `Rig`. docs/formats.md lists the keys."""

import json
import logging
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from boardside.engine.errors import BadInput, quoted
from boardside.engine.match import Value
from boardside.engine.position import Position
from boardside.engine.questions import needed, one_of
from boardside.engine.referee import dialogue
from boardside.firmware.games import all_games, checked_options, checked_seats
from boardside.firmware.image_files import load_picture
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.staging import stage_game
from boardside.firmware.storage import recorder
from boardside.firmware.storage.journal import Journal, read_journal
from boardside.firmware.storage.replay_check import ReplayCheck
from boardside.hardware.camera import MockCamera
from boardside.hardware.display import MockDisplay

LONGEST_S = 86_400
KEYS = (
    "note",
    "restart",
    "carry_on",
    "chance",
    "camera",
    "oled",
    "speaker",
    "start",
    "photo",
    "board",
    "move",
    "chores",
    "moving",
    "correct",
    "choose",
    "menu",
    "button",
    "press",
    "oops",
    "wait",
    "shot",
    "expect",
)
"""In the order in which they act."""
PICTURE_KEYS = ("start", "photo", "board", "move", "chores", "moving")
MOVE_KEYS = ("piece", "from", "to", "count")
RESTART_LISTS = ("saved", "rules", "computers")
RESTART_KEYS = (*RESTART_LISTS, "pairing", "opening", "format", "journal")
ITEMS = tuple(action.name.lower() for action in dialogue.Action)

Action = Callable[[], None]

log = logging.getLogger("boardside")


class Unexpected(BadInput):
    """The answer is not as the line expects."""


def play_line(rig: Rig, line: Mapping[str, object], folder: Path) -> None:
    """`folder` is where files are sought first; then the working directory."""
    if unknown := [key for key in line if key not in KEYS]:
        raise BadInput(f"no such key: {quoted(unknown[0])}; choose from {', '.join(KEYS)}")
    if not line:
        raise BadInput(f"the line does nothing; choose from {', '.join(KEYS)}")
    if len(pictures := [json.dumps(key) for key in PICTURE_KEYS if key in line]) > 1:
        raise BadInput(f"give only one of {' and '.join(pictures)}")
    given = {"wait": 0 if set(line) == {"note"} else 1, **line}
    actions = [_action(rig, key, given[key], folder) for key in KEYS if key in given]
    earlier, rig.spoken = rig.spoken, []
    try:
        for action in actions:
            action()
    except BadInput as error:
        if not (rig.spoken or isinstance(error, Unexpected)):  # the line was refused, and has changed nothing
            rig.spoken = earlier
        raise


def _action(rig: Rig, key: str, value: object, folder: Path) -> Action:
    match key:
        case "note":
            return _nothing
        case "move":
            return _move(rig, value)
        case "chores":
            return rig.do_chores if _switch(key, value) else _nothing
        case "shot":
            return partial(_shoot, rig, _path(key, value, Path()))
        case "expect":
            return _expectation(rig, value)
        case "restart":
            return _restart(rig, value, folder)
        case "carry_on":
            return partial(rig.carry_on, _saved_game(key, value, folder))
        case "menu":
            return partial(rig.point_at, _menu_item(key, value))
        case "speaker":
            return partial(rig.plug_speaker, _switch(key, value))
        case "start":
            return _start(rig, value)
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
            return partial(rig.choose, _menu_item(key, value))
        case "moving":
            return partial(rig.stir, _switch(key, value))
        case "oops":  # a number is read as for "press": how long it is held makes no difference
            return rig.oops if value is True or (value is not False and _seconds(key, value)) else _nothing
        case "button":
            return rig.button.down if _switch(key, value) else rig.button.up
    return partial(rig.press if key == "press" else rig.wait, _seconds(key, value))


def _nothing() -> None:
    pass


def _menu_item(key: str, value: object) -> str:
    if not isinstance(value, str) or value.partition(":")[0].lower() not in ITEMS:
        names = ", ".join(ITEMS)
        raise BadInput(f'"{key}" is a menu item such as "undo:1", not {quoted(value)}; choose from {names}')
    return value


def _start(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict) or set(value) != {"position", "turn"}:
        raise BadInput(f'"start" is an object with position and turn, not {quoted(value)}')
    (game, position), settings = _board(rig, value["position"]), rig.loop.state.settings
    pack = rig.library.pack_named(game)
    return partial(
        rig.start_from, stage_game(pack, position, value["turn"], settings.options, settings.computers)
    )


def _move(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict) or not set(value) <= set(MOVE_KEYS):
        raise BadInput(f'"move" is an object with {", ".join(MOVE_KEYS)}, not {quoted(value)}')
    piece, places = needed(value, "piece"), (value.get("from"), value.get("to"))
    if not isinstance(piece, str) or not all(isinstance(at, str | None) for at in places) or not any(places):
        raise BadInput(f'"move" needs the names of a piece and of at least one place, not {quoted(value)}')
    return partial(rig.move, piece, *places, one_of({"count": 1, **value}, "count", range(1, 10)))


def _shoot(rig: Rig, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        rig.loop.screen.image.save(path, "PNG")
    except OSError as error:
        raise BadInput(f"shot {quoted(str(path))}: {error.strerror}") from None


def _expectation(rig: Rig, value: object) -> Action:
    known = rig.answer()
    if not isinstance(value, dict) or not value or not set(value) <= set(known):
        raise BadInput(f'"expect" is an object with some of {", ".join(known)}, not {quoted(value)}')

    def check() -> None:
        answer = rig.answer()
        told = (
            f"expected {key} {json.dumps(wanted)}, but got {json.dumps(answer[key])}"
            for key, wanted in value.items()
            if _comparable(wanted) != _comparable(answer[key])
        )
        if mismatches := "; ".join(told):
            raise Unexpected(mismatches)

    return check


def _comparable(value: object) -> object:
    """In a position, the order of a place's pieces says nothing."""
    if isinstance(value, dict):
        return {
            at: sorted(map(str, each)) if isinstance(each, list) else each
            for at, each in value.items()
            if each != []
        }
    return type(value), value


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


def _saved_game(key: str, name: object, folder: Path) -> Journal:
    if (journal := read_journal(_path(key, name, folder))).history is None:
        raise BadInput(f"saved game {quoted(name)}: {journal.damage or 'it is empty'}")
    return journal


def find_check(line: Mapping[str, object], folder: Path) -> ReplayCheck | None:
    """For a script's first line, if that begins a recording."""
    match line:
        case {"restart": {"journal": name}}:
            return ReplayCheck(_path("journal", name, folder))
        case {"restart": {"rules": _, "pairing": _, "computers": _, "saved": _}, "wait": _}:
            log.warning("This recording has no journal, so nothing checks that it plays as it was recorded.")
    return None


def _restart(rig: Rig, value: object, folder: Path) -> Action:
    if not isinstance(value, dict) or not set(value) <= set(RESTART_KEYS):
        raise BadInput(f'"restart" is an object with perhaps {", ".join(RESTART_KEYS)}, not {quoted(value)}')
    for key, given in value.items():
        if key in RESTART_LISTS and not isinstance(given, list):
            raise BadInput(f'"{key}" is a list, not {quoted(given)}')
    if value.get("format", 1) not in range(1, recorder.FORMAT + 1):
        raise BadInput(f"its format is {quoted(value['format'])}, and this release reads {recorder.FORMAT}")
    saved = tuple(_saved_game("saved", name, folder) for name in value.get("saved", []))
    numbers = [
        rule for rule in value.get("rules", []) if isinstance(rule, str) and rule.startswith("number:")
    ]
    options = checked_options(rule for rule in value.get("rules", []) if rule not in numbers).union(numbers)
    pairing = _switch("pairing", value.get("pairing", False))
    return partial(
        rig.restart,
        saved if "saved" in value else None,
        options,
        pairing,
        checked_seats(value.get("computers", [])),
        _switch("opening", value.get("opening", False)),
    )
