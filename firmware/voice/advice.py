"""A computer player's move, and a hint, aloud."""

from collections.abc import Sequence

from boardside.engine.chores import Chore
from boardside.engine.match import FACES, Match
from boardside.engine.verdicts import Advice
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _
from boardside.firmware.voice.lines import Announcement, Line, announcement, line, verbatim


def _describe_step(pack: GamePack, step: Chore, *wordings: str) -> Line:
    names = pack.narration
    source, target = (names.place(place or "") for place in (step.source, step.target))
    return line(*wordings, piece=names.piece(step.piece, step.count), source=source, target=target)


def computers_turn(pack: GamePack, match: Match) -> Line:
    player = pack.words.player(match.turn or "")
    return line(_("My turn! I play {player}."), _("Now it's my turn."), _("Me next!"), player=player)


def computers_move(pack: GamePack, match: Match, step: Chore, first: bool) -> Announcement:
    """Ask for one step of the computer's move. The `first` step also says its roll."""
    of_one_die = [_("A {count} for me!")] * (match.roll in FACES)  # "a" would not do for 8 or 11
    rolled = line(_("I rolled {count}."), *of_one_die, _("I got {count}."), count=match.roll)
    wordings = (
        _("Please move {piece} from {source} to {target}."),
        _("Can you take {piece} from {source} to {target} for me?"),
    )
    return announcement(rolled if first else None, _describe_step(pack, step, *wordings))


def computer_stays(roll: int | None) -> Announcement:
    return announcement(
        line(_("I rolled {count}, and I'm staying where I am. Press the button."), count=roll)
    )


def hint(pack: GamePack, advice: Advice, steps: Sequence[Chore]) -> Announcement:
    """Suggest a move, and say why it is good."""
    tries = [_describe_step(pack, step, _("Move {piece} from {source} to {target}.")) for step in steps]
    return announcement(line(_("Here's an idea!")), *tries, verbatim(pack.words.reason(advice)))
