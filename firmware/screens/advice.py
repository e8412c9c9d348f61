"""The screens of a computer's move, of a hint, and of the lead that a little seat gets."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.game import EASY, HARD, MEDIUM
from boardside.engine.referee.prompts import Lead
from boardside.engine.verdicts import Advice
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import N_, _
from boardside.firmware.screens import canvas
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.screens.icons import die, icon
from boardside.firmware.screens.layouts import SMALL_DIE, footer, message
from boardside.firmware.screens.trouble import (
    BESIDE_MAP,
    describe_first_routes,
    describe_route,
    screen_with_map,
)

SEATS = {EASY: N_("Computer, easy"), MEDIUM: N_("Computer, medium"), HARD: N_("Computer, hard")}
PERSON = N_("A person")
ICON, LEAD_DIE = 32, 23


def seat_name(level: str) -> str:
    """What the menu calls a computer player of this level."""
    return _(SEATS[level])


def draw_computers_move(pack: GamePack, steps: Sequence[Chore], roll: int) -> Screen:
    """The next step of the computer's move, with a symbol for each piece that goes."""
    if not steps:
        return message(icon("robot", ICON), _("Thinking..."), roll=roll)
    step, screen = steps[0], screen_with_map(pack, steps[:1])
    screen.picture(icon("robot", 20), 10, 10)
    screen.text(_("Move me"), (21, 0, BESIDE_MAP - 23 - SMALL_DIE, 21), canvas.SMALL)
    screen.picture(die(roll, SMALL_DIE), BESIDE_MAP - 9, 10)
    for index in range(step.count):
        x = BESIDE_MAP // 2 + 21 * index - 21 * (step.count - 1) // 2
        screen.picture(pack.pictures.icon(step.piece, 20), x, 32)
    screen.caption(f"{pack.words.piece(step.piece, step.count)}:")
    screen.text(describe_route(pack, [step]), (0, 44, BESIDE_MAP, 20))
    return screen


def draw_move_hint(pack: GamePack, advice: Advice, steps: Sequence[Chore], roll: int | None) -> Screen:
    """A suggested move on the map, with the reason for it above its first routes."""
    reason = pack.words.reason(advice)
    if not steps:
        return message(icon("lamp", ICON), reason, _("Press"), press=True, roll=roll)
    screen = screen_with_map(pack, steps)
    screen.text(reason, (0, 0, BESIDE_MAP, 39), canvas.MEDIUM)
    screen.picture(die(roll, SMALL_DIE) if roll else icon("lamp", SMALL_DIE + 1), 8, 54)
    screen.text(describe_first_routes(pack, steps), (17, 43, BESIDE_MAP - 17, 21), canvas.SMALL)
    return screen


def draw_lead(pack: GamePack, prompt: Lead) -> Screen:
    """For a little seat: who is to go, the roll, and the way on the map."""
    step, screen = prompt.steps[0], screen_with_map(pack, prompt.steps[:1])
    screen.text(pack.words.player(prompt.history.match.turn or ""), (0, 0, BESIDE_MAP, 14), canvas.MEDIUM)
    for index in range(step.count):
        screen.picture(pack.pictures.icon(step.piece, 18), 9 + 18 * index + 9 * (3 - step.count), 33)
    screen.caption(f"{pack.words.piece(step.piece, step.count)}: {describe_route(pack, [step])}")
    screen.picture(die(prompt.roll or 0, LEAD_DIE), BESIDE_MAP - LEAD_DIE // 2 - 2, 33)
    footer(screen, _("Or stop here") if prompt.may_stop else _("Try this way"), prompt.may_stop, BESIDE_MAP)
    return screen
