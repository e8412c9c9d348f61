"""The screens of a turn in a game with no die."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.events import Moved
from boardside.engine.game import Match, Move
from boardside.engine.history import History
from boardside.engine.referee import State
from boardside.engine.search import steps_to
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.screens import advice, trouble
from boardside.firmware.screens.canvas import MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import footer, message
from boardside.firmware.screens.situation import Situation
from boardside.firmware.screens.trouble import BESIDE_MAP, first_routes, with_map

SYMBOL = 32
PLAYER_WIDTH = 72


def before_last_move(history: History) -> Match | None:
    """The game before its last event, if that was a move."""
    has_moved = history.line and isinstance(history.line[-1], Moved) and not history.taken_back
    return history.checkpoints[-1].match if has_moved else None


def draw_turn(pack: GamePack, state: State, history: History, situation: Situation) -> Screen:
    match, ruling = history.match, state.ruling
    match situation:
        case Situation.UNCERTAIN:
            return trouble.whole_move(pack, ruling.guess, _("Did this come first?"), _("Press for yes"), True)
        case Situation.GUESS:
            return trouble.whole_move(pack, state.guess, _("Is this your move?"), _("Press for yes"), True)
        case Situation.REMINDER:
            screen = pack.pictures.chores(match, ruling.reminders)
            footer(screen, _("{player} next").format(player=pack.words.player(match.turn or "")))
            return screen
        case Situation.GUIDED:
            return _draw_computers_move(pack, ruling.chores)
        case Situation.HINT if hinted := advice.hint_in(state):
            return advice.hint(pack, hinted, advice.hinted_steps(state), None)
        case Situation.ACCEPTED:
            victory = pack.words.victory(match.played(Move(ruling.position)))
            return message(icon("cup", SYMBOL), victory, _("Press to finish"), press=True)
        case Situation.UNFINISHED if ruling.unfinished:
            return pack.pictures.unfinished(match, ruling.unfinished)
    return _draw_whose_turn(pack, history) if match.turn else _draw_who_starts(history)


def _draw_who_starts(history: History) -> Screen:
    if history.computers:
        return message(icon("robot", SYMBOL), _("Move first, or let me start"), _("Press: I start"), True)
    return message(icon("people", SYMBOL), _("Either side may start"), _("Make your move"))


def _draw_whose_turn(pack: GamePack, history: History) -> Screen:
    """Beside the player, a tick and the move that was just taken."""
    match = history.match
    screen, width = pack.pictures.player(match, match.turn or ""), WIDTH - PLAYER_WIDTH
    if before := before_last_move(history):
        screen.picture(icon("tick", 26), PLAYER_WIDTH + width // 2, 14)
        route = first_routes(pack, steps_to(before, match.position))
        screen.text(route, (PLAYER_WIDTH, 29, width, 22), SMALL)
    else:
        screen.picture(pack.pictures.map(), PLAYER_WIDTH + width // 2, 25)
    footer(screen, pack.words.steps(match))
    return screen


def _draw_computers_move(pack: GamePack, steps: Sequence[Chore]) -> Screen:
    if not steps:
        return message(icon("robot", SYMBOL), _("Thinking..."))
    screen = with_map(pack, steps)
    screen.picture(icon("robot", 20), 10, 10)
    screen.text(_("Move me"), (22, 0, BESIDE_MAP - 22, 21), MEDIUM)
    screen.picture(pack.pictures.icon(steps[0].piece, 20), 10, 42)
    screen.caption(f"{pack.words.piece(steps[0].piece)}:")
    screen.text(first_routes(pack, steps), (22, 23, BESIDE_MAP - 22, 40), MEDIUM)
    return screen
