"""A race's tips for a first game, and its word for each player at the end."""

from collections.abc import Iterator

from boardside.engine.games.race.board import BOUNCE, CAPTURE, EXACT
from boardside.engine.games.race.match import RaceMatch
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.firmware.games.base.coach import Coach, Tip
from boardside.firmware.language import N_, _, ngettext
from boardside.firmware.screens.icons import icon

PICTURE = 36
TIPS = {
    "start": (
        N_("Square 1 is your first step"),
        N_("You start off the board, so square 1 is your first step."),
    ),
    "enter": (
        N_("Come out onto your first square"),
        N_("A piece comes out onto its first square, and stops there."),
    ),
    "capture": (
        N_("Land on a piece to send it back"),
        N_("If you land on another player's piece, it goes back to its start."),
    ),
    "bounce": (
        N_("Too much? To the end, then back"),
        N_("If you roll too much, count to the end, and then back."),
    ),
    "exact": (
        N_("Home takes an exact roll"),
        N_("It takes an exact roll. A piece that would go too far cannot move."),
    ),
}
"""Each tip by name, as it is written and as it is spoken."""


class RaceCoach(Coach):
    """Gives a tip as each rule first matters, and says how far each player got."""

    def back(self, count: int) -> str:
        return ngettext("back one square", "back {count} squares", count).format(count=count)

    def tips(self, match: RaceMatch, ruling: Ruling) -> Iterator[Tip]:
        if ruling.stage is not Stage.MOVE or not match.roll:
            return
        rules, choices = match.walks.rules, match.choices
        last = match.walks.track.last_step(choices.player)
        starts = [match.walks.track.steps[choices.player][turn.source] for turn in choices.turns]
        overshoots = any(last - match.roll < step < last for step in choices.by_start)
        candidates = (
            ("start", "hop", 0 in starts and not rules.enter and match.walks.track.is_numbered),
            ("enter", "arrow", 0 in starts and rules.enter),
            ("capture", "undo", rules.meeting == CAPTURE and any(turn.victims for turn in choices.turns)),
            ("bounce", "cup", overshoots and rules.finish == BOUNCE),
            ("exact", "cup", overshoots and rules.finish == EXACT),
        )
        for name, picture, applies in candidates:
            if applies:
                yield Tip(name, icon(picture, PICTURE), *map(_, TIPS[name]))

    def praise(self, match: RaceMatch, player: str) -> str:
        track, steps = match.walks.track, match.steps_of(player)
        if home := sum(track.is_home(player, step) for step in steps):
            text = ngettext("{player} got a piece home", "{player} got {count} pieces home", home)
            return text.replace("{count}", str(home))
        if track.is_numbered and max(steps):
            return _("{player} got as far as square {count}").replace("{count}", str(max(steps)))
        return super().praise(match, player)
