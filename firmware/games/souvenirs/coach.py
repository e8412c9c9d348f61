"""Vacation Souvenirs' tips for a first game, and its word for each traveller at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, token
from boardside.engine.match import COOPERATIVE
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.firmware.games.base.coach import Coach, Tip
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.souvenirs.landmarks import Landmarks, count_hops
from boardside.firmware.language import N_, _, ngettext
from boardside.firmware.screens.icons import icon

PICTURE = 36
TIPS = {
    "goal": (N_("Find all 6 tokens with your number"), N_("To win, find all six tokens with your number.")),
    "team-goal": (
        N_("One team: find 6 of one number"),
        N_("We all win together, when we have found six of one of our numbers."),
    ),
    "team-match": (
        N_("Any of our numbers buys one"),
        N_("Each of our numbers buys a souvenir, whoever finds it."),
    ),
    "team-miss": (N_("Not ours? Remember it"), N_("That number stays where it is. Let's all remember it!")),
    "hop": (N_("Hop along the lines"), N_("Hop along the lines, from dot to dot.")),
    "early": (N_("You may stop early"), N_("You may stop early, if you like.")),
    "pass": (
        N_("Hop over others, but don't land on them"),
        N_("You may hop over another traveller, but not land on one."),
    ),
    "turn": (
        N_("Land on a token? Show it to all"),
        N_("When you land on a token, everybody gets to see its number."),
    ),
    "miss": (N_("Not yours? Remember it"), N_("Another number stays where it is. Try to remember it!")),
    "match": (
        N_("Your number buys a souvenir"),
        N_("Each token with your number buys one souvenir from your card."),
    ),
}
"""Each tip by name, as it is written and as it is spoken."""


@dataclass(frozen=True)
class SouvenirsCoach(Coach):
    """Names dots by what is near them, gives a tip as each rule first matters, and praises finds."""

    _board: Board
    _landmarks: Landmarks
    _pictures: Pictures

    def spot(self, place: str, position: Position) -> str:
        return self._landmarks.spoken(place, position)

    def way(self, source: str, target: str) -> str | None:
        return count_hops(self._board.distance(source, target)) if source != target else None

    def back(self, count: int) -> str:
        return ngettext("back one dot", "back {count} dots", count).format(count=count)

    def tips(self, match: SouvenirsMatch, ruling: Ruling) -> Iterator[Tip]:
        if match.turn is None:
            return
        own, shown = token(match.numbers[match.turn]), match.shown[1] if match.shown else None
        is_team = COOPERATIVE in match.options
        candidates: dict[Stage, dict[str, str | None]] = {
            Stage.NEXT: {"goal": own},
            Stage.MOVE: {
                "hop": "hop",
                "goal": own,
                "early": "hop" if match.is_fast else None,
                "pass": match.turn,
            },
            Stage.FINISHING: {"match" if match.buyer(shown) else "miss": shown} if shown else {"turn": BACK},
            Stage.MOVED: {"match": own if len(ruling.position) < len(match.position) else None},
        }
        for name, subject in candidates.get(ruling.stage, {}).items():
            if subject:
                name = f"team-{name}" if is_team and f"team-{name}" in TIPS else name
                picture = (
                    icon(subject, PICTURE) if subject == "hop" else self._pictures.icon(subject, PICTURE)
                )
                yield Tip(name, picture, *map(_, TIPS[name]))

    def praise(self, match: SouvenirsMatch, player: str) -> str:
        if not (count := match.bought.count(player)):
            return super().praise(match, player)
        text = ngettext("{player} takes home a souvenir", "{player} takes home {count} souvenirs", count)
        return text.replace("{count}", str(count))
