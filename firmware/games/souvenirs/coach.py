"""Vacation Souvenirs' tips for a first game, and its word for each traveller at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.pieces import BACK, FIGURES, token
from boardside.engine.position import Position
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.firmware.games.base.coach import Coach, Tip
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.games.souvenirs.words import SouvenirsWords
from boardside.firmware.language import N_, _, ngettext
from boardside.firmware.screens.icons import icon

PICTURE = 36
TIPS = {
    "goal": (N_("Find all 6 tokens with your number"), N_("To win, find all six tokens with your number.")),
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
    """Names dots by the travellers near them, gives a tip as each rule first matters, and praises finds."""

    _board: Board
    _words: SouvenirsWords
    _pictures: Pictures

    def spot(self, place: str, position: Position) -> str:
        near = [p for dot in self._board.neighbours[place] for p in position.at(dot) if p in FIGURES]
        if not near:
            return _("the dot on my screen, {dot}").format(dot=place.upper())
        player = self._words.player(near[0].partition(":")[2])
        return _("the dot next to {player}, {dot}").format(player=player, dot=place.upper())

    def back(self, count: int) -> str:
        return ngettext("back one dot", "back {count} dots", count).format(count=count)

    def tips(self, match: SouvenirsMatch, ruling: Ruling) -> Iterator[Tip]:
        if match.turn is None:
            return
        own, shown = token(match.numbers[match.turn]), match.shown[1] if match.shown else None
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
                picture = (
                    icon(subject, PICTURE) if subject == "hop" else self._pictures.icon(subject, PICTURE)
                )
                yield Tip(name, picture, *map(_, TIPS[name]))

    def praise(self, match: SouvenirsMatch, player: str) -> str:
        if not (count := match.bought.count(player)):
            return super().praise(match, player)
        text = ngettext("{player} takes home a souvenir", "{player} takes home {count} souvenirs", count)
        return text.replace("{count}", str(count))
