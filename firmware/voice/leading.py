"""Leading a child in a little seat: by steps and by what is printed, and by "warmer" and "colder"."""

from typing import NamedTuple

from boardside.engine.chores import Chore
from boardside.engine.position import Position
from boardside.engine.referee.prompts import Lead
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.screens.trouble import count_cells_apart
from boardside.firmware.voice import play
from boardside.firmware.voice.lines import Announcement, Line, announcement, line


class Gap(NamedTuple):
    """How many steps a piece is from the place that it is asked to go to."""

    target: str
    steps: int


def measure_gap(pack: GamePack, step: Chore) -> Gap | None:
    """`None` for a piece that comes from off the board or goes there, and on a board with no grid."""
    apart = count_cells_apart(pack, step)
    return None if apart is None else Gap(step.target or "", apart)


def describe_progress(before: Gap | None, now: Gap | None) -> Line | None:
    """Whether the child's last try was nearer than the one before."""
    if before is None or now is None or before.target != now.target or before.steps == now.steps:
        return None
    return line(_("Warmer!") if now.steps < before.steps else _("Colder!"))


def describe_way(pack: GamePack, step: Chore, around: Position, goes_on: bool = False) -> Line | None:
    """Ask for one step, and say how to get there. `None` if the game cannot say that.

    If the piece `goes_on` from where it has just been put, nobody needs to be told where that is.
    """
    if not (step.source and step.target) or not (way := pack.coach.way(step.source, step.target)):
        return None
    source, target = (
        pack.coach.spot(at, around) or pack.narration.place(at) for at in (step.source, step.target)
    )
    piece = pack.narration.piece(step.piece, step.count)
    text = (
        _("Now go {way}, to {target}.")
        if goes_on
        else _("Take {piece} from {source}. Go {way}, to {target}.")
    )
    return line(text, piece=piece, source=source, way=way, target=target)


def lead(pack: GamePack, prompt: Lead) -> Announcement:
    """Say the roll and a way to spend it, or how to go on from where the child has stopped."""
    step, match = prompt.steps[0], prompt.history.match
    goes_on = not match.position.count(step.source or "", step.piece)
    way = describe_way(pack, step, match.position.without(step.piece), goes_on)
    if prompt.may_stop:
        return announcement(way, line(_("Or stop there, and press the button.")))
    rolled = play.roll(pack, prompt.history, is_stuck=False, follows_press=prompt.follows_press)
    return announcement(*rolled.lines, line(_("Here's a way to go."), _("You could try this.")), way)
