"""Parsing a page's commands: one JSON object each, named by its "do". docs/makers/protocol.md lists them."""

from collections.abc import Callable, Mapping
from typing import Any

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import Game
from boardside.engine.questions import require_choice, require_key, require_name
from boardside.engine.referee import State, menu, overruling
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Chose, Corrected, Input, Oops
from boardside.engine.referee.prompting import believed_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import UserError, _
from boardside.firmware.sim import set_ups, stagehand
from boardside.firmware.sim.room import Room
from boardside.firmware.sim.stagehand import TAP, may_tidy
from boardside.vision.appearance import Point

Command = Mapping[str, Any]
REFEREE_COMMANDS = ("press", "oops", "down", "up", "choose", "correct")
ROOM_COMMANDS = ("move", "flip", "tidy", "board", "set-up", "start", "lamp", "bump", "hand", "toy")
FARTHEST_MM = 10_000


def _parse_move(command: Command, game: Game) -> tuple[str, str | None, str | None, int]:
    """Parse a move as (piece, source, target, count). A place of null is off the board."""
    source, target = (
        None if command.get(key) is None else require_name(command, key, game.places)
        for key in ("from", "to")
    )
    count = require_choice({"count": 1, **command}, "count", range(1, 10))
    return require_name(command, "piece", set(game.pieces) - set(game.implied)), source, target, count


def _parse_list(value: object, count: int) -> list[Any]:
    if not isinstance(value, list) or len(value) != count:
        raise BadInput(f"expected a list of {count}, not {short_repr(value)}")
    return value


def _parse_points(values: list[object]) -> list[Point]:
    pairs = [_parse_list(value, 2) for value in values]
    if not all(type(n) in (int, float) and abs(n) <= FARTHEST_MM for pair in pairs for n in pair):
        raise BadInput(
            f"a point is two numbers of millimetres up to {FARTHEST_MM}, not as in {short_repr(values)}"
        )
    return [(x, y) for x, y in pairs]


def parse_referee_inputs(command: Command, state: State, moment: int) -> tuple[Input, ...]:
    """Turn one of `REFEREE_COMMANDS` into the referee's inputs.

    A choice or a correction is refused unless it was made at the present `moment`.
    """
    match command["do"]:
        case "press":
            return TAP
        case "oops":
            return (Oops(),)
        case "down" | "up":
            return (TAP[command["do"] == "up"],)
    # Two phones that both tap "undo" mean the same turn.
    if require_key(command, "moment") != moment:
        raise UserError(_("The game has moved on. Look again."))
    if command["do"] == "choose":
        items = menu.named_items(state)
        return (Chose(items[require_name(command, "item", items)]),)
    if not overruling.may_correct(state):
        raise UserError(_("There is no game to correct."))
    board = believed_board(state)
    piece, source, target, count = _parse_move(command, state.game)
    if source and board.count(source, piece) < count:
        raise UserError(_("The game has moved on. Look again."))
    board = board.moved(piece, source, target, count)
    if len(board) > 2 * len(state.game.full_set_up):
        raise UserError(_("There are not that many pieces."))
    return (Corrected(board),)


def change_room(command: Command, room: Room, state: State, post: Callable[[Input], None]) -> None:
    """Carry out one of `ROOM_COMMANDS` on the simulator's table."""
    pack, game = room.piece_box.pack, room.piece_box.pack.rules
    match command["do"]:
        case "move" if "at" in command:
            piece, source, target, count = _parse_move(command, game)
            grabbed, *points = _parse_points(
                [require_key(command, "grabbed"), *_parse_list(command["at"], count)]
            )
            room.drop(piece, source, target, grabbed, points)
        case "move":
            room.piece_box.move(*_parse_move(command, game))
        case "flip":
            room.piece_box.flip(
                require_name(command, "place", game.places), stagehand.are_numbers_up(pack, state)
            )
        case "tidy" if may_tidy(room, state):
            stagehand.tidy(room, state)
        case "board":
            room.lay_out(require_name(command, "game", state.games))
        case "start" if (
            require_name(command, "game", state.games) == state.game.name and state.playing is None
        ):
            stagehand.start_game(room, state)
        case "set-up":
            stagehand.lay_set_up(room, state, set_ups.build_set_up(pack, _parse_teams(command, pack)))
            if state.game.name == game.name:
                is_over = state.ruling.stage is Stage.OVER
                for given in TAP if is_over else [Chose(Item(Action.NEW_GAME, True))]:
                    post(given)
        case "lamp":
            room.lamp = require_choice(command, "percent", range(101)) / 100
        case "bump":
            room.bump()
        case "hand":
            room.set_hand(room.hand is None)
        case "toy" if "at" in command:
            room.move_toy(*_parse_points([command["at"]]))
        case "toy":
            room.set_toy(require_choice(command, "count", (0, 1)) > 0)
    if state.ruling.stage in (Stage.SET_UP, Stage.READY) and state.game.name == room.game:
        room.piece_box.rehome_tokens()


def _parse_teams(command: Command, pack: GamePack) -> dict[str, int]:
    """Parse the team size for each seat. The command's "players" is a count, or a list of seats."""
    seats, sizes, players = pack.rules.seats, set_ups.team_sizes(pack), require_key(command, "players")
    if isinstance(players, list) and len(players) >= set_ups.FEWEST_PLAYERS:
        seats = tuple(require_name({"players": each}, "players", seats) for each in players)
    else:
        seats = seats[: require_choice(command, "players", (2, 3, 4))]
    return dict.fromkeys(seats, require_choice({"size": sizes[-1], **command}, "size", sizes))
