"""The screens of a turn in a game with no die."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.history import History
from boardside.engine.referee.prompts import TakeTurn
from boardside.engine.search import steps_to
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.screens.canvas import MEDIUM, SMALL, WIDTH, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import footer, message
from boardside.firmware.screens.trouble import BESIDE_MAP, describe_first_routes, screen_with_map

SYMBOL = 32
PLAYER_WIDTH = 72


def draw_turn(pack: GamePack, prompt: TakeTurn) -> Screen:
    """Whose turn it is, or a chore that the last move has left."""
    match = prompt.history.match
    if prompt.shows_reminders:
        screen = pack.pictures.chores(match, prompt.reminders)
        footer(screen, _("{player} next").format(player=pack.words.player(match.turn or "")))
        return screen
    return _draw_whose_turn(pack, prompt) if match.turn else _draw_who_starts(prompt.history)


def _draw_who_starts(history: History) -> Screen:
    if history.computers:
        return message(icon("robot", SYMBOL), _("Move first, or let me start"), _("Press: I start"), True)
    return message(icon("people", SYMBOL), _("Either side may start"), _("Make your move"))


def _draw_whose_turn(pack: GamePack, prompt: TakeTurn) -> Screen:
    """The player on turn, beside a tick and the move that was just accepted."""
    match = prompt.history.match
    screen, width = pack.pictures.player(match, match.turn or ""), WIDTH - PLAYER_WIDTH
    if before := prompt.before_last_move:
        screen.picture(icon("tick", 26), PLAYER_WIDTH + width // 2, 14)
        route = describe_first_routes(pack, steps_to(before, match.position))
        screen.text(route, (PLAYER_WIDTH, 29, width, 22), SMALL)
    else:
        screen.picture(pack.pictures.map(), PLAYER_WIDTH + width // 2, 25)
    footer(screen, pack.words.steps(match))
    return screen


def draw_computers_move(pack: GamePack, steps: Sequence[Chore]) -> Screen:
    if not steps:
        return message(icon("robot", SYMBOL), _("Thinking..."))
    screen = screen_with_map(pack, steps)
    screen.picture(icon("robot", 20), 10, 10)
    screen.text(_("Move me"), (22, 0, BESIDE_MAP - 22, 21), MEDIUM)
    screen.picture(pack.pictures.icon(steps[0].piece, 20), 10, 42)
    screen.caption(f"{pack.words.piece(steps[0].piece)}:")
    screen.text(describe_first_routes(pack, steps), (22, 23, BESIDE_MAP - 22, 40), MEDIUM)
    return screen
