"""The screens of the second button, and of an undo that may still be withdrawn."""

from boardside.engine.history import Checkpoint
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.screens.canvas import MEDIUM, SMALL, Screen
from boardside.firmware.screens.icons import icon
from boardside.firmware.screens.layouts import FOOTER_TOP, footer, message
from boardside.firmware.screens.trouble import (
    BESIDE_MAP,
    describe_refusal,
    describe_repair,
    first_repair,
    is_rebuilding,
    screen_with_map,
)


def undo_question(pack: GamePack, point: Checkpoint) -> str:
    """The question that confirms going back to this checkpoint."""
    text = _("Take back {player}'s turn?") if point.roll or point.mover else _("Take back the last change?")
    return text.format(player=pack.words.player(point.mover or point.match.turn or ""))


def draw_offer(pack: GamePack, checkpoint: Checkpoint | None) -> Screen:
    """The answer to the Oops button: whether to undo, or that there is nothing to undo."""
    if checkpoint is None:
        return message(icon("undo", 32), _("Nothing to take back"), _("Press to carry on"), press=True)
    screen = Screen()
    screen.picture(icon("undo", 28), 14, 19)
    screen.text(undo_question(pack, checkpoint), (30, 0, 98, 39), MEDIUM)
    screen.text(_("Yes: Oops again"), (0, 40, 128, FOOTER_TOP - 41), SMALL)
    footer(screen, _("No: press"), press=True)
    return screen


def draw_way_back(pack: GamePack, refusal: Refusal) -> Screen:
    """After an undo, the next piece to put back. A press withdraws the undo."""
    repair = [first_repair(refusal)] if refusal.repair else []
    screen = screen_with_map(pack, repair)
    heading = describe_refusal(pack, refusal, None) if is_rebuilding(refusal) else _("Going back")
    screen.text(heading, (0, 0, BESIDE_MAP, 24), MEDIUM)
    for chore in repair:
        screen.picture(pack.pictures.icon(chore.piece, 20), 10, 38)
        screen.text(describe_repair(pack, chore), (21, 25, BESIDE_MAP - 21, 26), SMALL)
    footer(screen, _("Don't undo"), press=True, width=BESIDE_MAP)
    return screen
