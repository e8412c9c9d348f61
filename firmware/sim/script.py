"""One line of a script, checked whole and then played on a `Rig`. docs/makers/testing.md lists the keys."""

import json
import logging
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.match import Value
from boardside.engine.position import Position
from boardside.engine.questions import require_choice, require_key
from boardside.engine.referee import dialogue
from boardside.firmware.games import all_games, parse_computer_seats, parse_house_rules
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
    """The answer differs from what the line's "expect" key says."""


def play_line(rig: Rig, line: Mapping[str, object], folder: Path) -> None:
    """Check a whole line, and then play it.

    Files are sought in `folder`, and then in the working directory.
    """
    if unknown := [key for key in line if key not in KEYS]:
        raise BadInput(f"no such key: {short_repr(unknown[0])}; choose from {', '.join(KEYS)}")
    if not line:
        raise BadInput(f"the line does nothing; choose from {', '.join(KEYS)}")
    if len(pictures := [json.dumps(key) for key in PICTURE_KEYS if key in line]) > 1:
        raise BadInput(f"give only one of {' and '.join(pictures)}")
    given = {"wait": 0 if set(line) == {"note"} else 1, **line}
    actions = [_parse_action(rig, key, given[key], folder) for key in KEYS if key in given]
    earlier, rig.spoken = rig.spoken, []
    try:
        for action in actions:
            action()
    except BadInput as error:
        if not (rig.spoken or isinstance(error, Unexpected)):  # the line was refused, and has changed nothing
            rig.spoken = earlier
        raise


def _parse_action(rig: Rig, key: str, value: object, folder: Path) -> Action:
    """Check one key's value, and return the action that it asks for."""
    match key:
        case "note":
            return _do_nothing
        case "move":
            return _parse_move(rig, value)
        case "chores":
            return rig.do_chores if _parse_bool(key, value) else _do_nothing
        case "shot":
            return partial(_save_screenshot, rig, _parse_path(key, value, Path()))
        case "expect":
            return _parse_expectation(rig, value)
        case "restart":
            return _parse_restart(rig, value, folder)
        case "carry_on":
            return partial(rig.carry_on, _read_saved_game(key, value, folder))
        case "menu":
            return partial(rig.point_at, _parse_menu_item(key, value))
        case "speaker":
            return partial(rig.plug_speaker, _parse_bool(key, value))
        case "start":
            return _parse_start(rig, value)
        case "chance":
            return _parse_chance(rig, value)
        case "camera" | "oled":
            device: MockCamera | MockDisplay = rig.camera if key == "camera" else rig.display
            return device.plug if _parse_bool(key, value) else device.unplug
        case "photo":
            path = _parse_path(key, value, folder)
            try:
                return partial(rig.show, load_picture(path))
            except BadInput as error:
                raise BadInput(f"photo {str(value)!r}: {error}") from None
        case "board":
            return partial(rig.show_board, *_parse_board(rig, value))
        case "correct":
            return partial(rig.correct, *_parse_board(rig, value))
        case "choose":
            return partial(rig.choose, _parse_menu_item(key, value))
        case "moving":
            return partial(rig.set_moving, _parse_bool(key, value))
        case "oops":  # a number is read as for "press": how long it is held makes no difference
            return (
                rig.oops
                if value is True or (value is not False and _parse_seconds(key, value))
                else _do_nothing
            )
        case "button":
            return rig.button.down if _parse_bool(key, value) else rig.button.up
    return partial(rig.press if key == "press" else rig.wait, _parse_seconds(key, value))


def _do_nothing() -> None:
    pass


def _parse_menu_item(key: str, value: object) -> str:
    if not isinstance(value, str) or value.partition(":")[0].lower() not in ITEMS:
        names = ", ".join(ITEMS)
        raise BadInput(
            f'"{key}" is a menu item such as "undo:1", not {short_repr(value)}; choose from {names}'
        )
    return value


def _parse_start(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict) or set(value) != {"position", "turn"}:
        raise BadInput(f'"start" is an object with position and turn, not {short_repr(value)}')
    (game, position), settings = _parse_board(rig, value["position"]), rig.loop.state.settings
    pack = rig.library.pack_named(game)
    return partial(
        rig.start_from, stage_game(pack, position, value["turn"], settings.options, settings.computers)
    )


def _parse_move(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict) or not set(value) <= set(MOVE_KEYS):
        raise BadInput(f'"move" is an object with {", ".join(MOVE_KEYS)}, not {short_repr(value)}')
    piece, places = require_key(value, "piece"), (value.get("from"), value.get("to"))
    if not isinstance(piece, str) or not all(isinstance(at, str | None) for at in places) or not any(places):
        raise BadInput(
            f'"move" needs the names of a piece and of at least one place, not {short_repr(value)}'
        )
    return partial(rig.move, piece, *places, require_choice({"count": 1, **value}, "count", range(1, 10)))


def _save_screenshot(rig: Rig, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        rig.loop.screen.image.save(path, "PNG")
    except OSError as error:
        raise BadInput(f"shot {short_repr(str(path))}: {error.strerror}") from None


def _parse_expectation(rig: Rig, value: object) -> Action:
    known = rig.answer()
    if not isinstance(value, dict) or not value or not set(value) <= set(known):
        raise BadInput(f'"expect" is an object with some of {", ".join(known)}, not {short_repr(value)}')

    def check() -> None:
        answer = rig.answer()
        differences = (
            f"expected {key} {json.dumps(wanted)}, but got {json.dumps(answer[key])}"
            for key, wanted in value.items()
            if _comparable(wanted) != _comparable(answer[key])
        )
        if mismatches := "; ".join(differences):
            raise Unexpected(mismatches)

    return check


def _comparable(value: object) -> object:
    """A value in the form in which it is compared: the order of a place's pieces does not count."""
    if isinstance(value, dict):
        return {
            at: sorted(map(str, each)) if isinstance(each, list) else each
            for at, each in value.items()
            if each != []
        }
    return type(value), value


def _parse_seconds(key: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LONGEST_S:
        raise BadInput(f'"{key}" is a number of seconds from 0 to {LONGEST_S}, not {short_repr(value)}')
    return value


def _parse_bool(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f'"{key}" is true or false, not {short_repr(value)}')
    return value


def _parse_path(key: str, value: object, folder: Path) -> Path:
    if not isinstance(value, str) or not value.isprintable():
        raise BadInput(f'"{key}" is the name of a file, not {short_repr(value)}')
    return folder / value if os.path.exists(folder / value) else Path(value)


def _parse_board(rig: Rig, value: object) -> tuple[str, Position]:
    """Parse a position, and name the game whose pieces it has. An empty one is of the game on the table."""
    current, errors = rig.loop.state.game, []
    own = [current] if current.name not in all_games() else []
    given = [rig.library.first.rules] if rig.library.first else []
    for game in (*own, *given, current, *rig.loop.state.games.values()):
        try:
            return game.name, Position.parse(value, game.places, game.pieces)
        except BadInput as error:
            errors.append(error)
    raise errors[0]


def _parse_chance(rig: Rig, value: object) -> Action:
    if not isinstance(value, dict):
        raise BadInput(f'"chance" is an object such as {{"dice": [4, 2]}}, not {short_repr(value)}')
    known: dict[str, tuple[Value, ...]] = {}
    for game in rig.loop.state.games.values():
        known |= {name: (*known.get(name, ()), *values) for name, values in game.draws.items()}
    for name, values in value.items():
        if name not in known:
            raise BadInput(f"no such die or deck: {short_repr(name)}; choose from {', '.join(known)}")
        if not isinstance(values, list):
            raise BadInput(f'"{name}" is a list, not {short_repr(values)}')
        for item in values:
            if type(item) not in (int, str) or item not in known[name]:
                raise BadInput(f'"{name}" cannot give {short_repr(item)}')

    def give() -> None:
        for name, values in value.items():
            rig.chance.give(name, values)

    return give


def _read_saved_game(key: str, name: object, folder: Path) -> Journal:
    if (journal := read_journal(_parse_path(key, name, folder))).history is None:
        raise BadInput(f"saved game {short_repr(name)}: {journal.damage or 'it is empty'}")
    return journal


def find_replay_check(line: Mapping[str, object], folder: Path) -> ReplayCheck | None:
    """If a script's first line begins a recording, the check that it replays as it was recorded."""
    match line:
        case {"restart": {"journal": name}}:
            return ReplayCheck(_parse_path("journal", name, folder))
        case {"restart": {"rules": _, "pairing": _, "computers": _, "saved": _}, "wait": _}:
            log.warning("This recording has no journal, so nothing checks that it plays as it was recorded.")
    return None


def _parse_restart(rig: Rig, value: object, folder: Path) -> Action:
    if not isinstance(value, dict) or not set(value) <= set(RESTART_KEYS):
        raise BadInput(
            f'"restart" is an object with perhaps {", ".join(RESTART_KEYS)}, not {short_repr(value)}'
        )
    for key, given in value.items():
        if key in RESTART_LISTS and not isinstance(given, list):
            raise BadInput(f'"{key}" is a list, not {short_repr(given)}')
    if value.get("format", 1) not in range(1, recorder.FORMAT + 1):
        raise BadInput(
            f"its format is {short_repr(value['format'])}, and this release reads {recorder.FORMAT}"
        )
    saved = tuple(_read_saved_game("saved", name, folder) for name in value.get("saved", []))
    numbers = [
        rule for rule in value.get("rules", []) if isinstance(rule, str) and rule.startswith("number:")
    ]
    options = parse_house_rules(rule for rule in value.get("rules", []) if rule not in numbers).union(numbers)
    pairing = _parse_bool("pairing", value.get("pairing", False))
    return partial(
        rig.restart,
        saved if "saved" in value else None,
        options,
        pairing,
        parse_computer_seats(value.get("computers", [])),
        _parse_bool("opening", value.get("opening", False)),
    )
