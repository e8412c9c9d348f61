"""Vacation Migration's tips for a first game, and its word for each team at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.match import MigrationMatch
from boardside.engine.games.migration.pieces import SHARK, SHIPS, cabana, penguin
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.firmware.games.base.coach import Coach, Tip
from boardside.firmware.games.migration.landmarks import Landmarks
from boardside.firmware.games.migration.sprites import sprite
from boardside.firmware.language import N_, _, ngettext
from boardside.firmware.screens.icons import icon

PICTURE = 36
TIPS = {
    "goal": (
        N_("Get all your penguins to their cabana"),
        N_("To win, bring all your penguins to their cabana in Hawaii."),
    ),
    "ships": (
        N_("Each ship sails to its card's number"),
        N_("Each ship draws a card, and sails to that number."),
    ),
    "shark": (
        N_("The shark swims along the equator"),
        N_("The shark swims along the equator, and turns round at the end."),
    ),
    "sail": (
        N_("1, 2 or 3 penguins ride your iceberg"),
        N_("Put one, two or three penguins on your iceberg, and sail!"),
    ),
    "steps": (
        N_("Go forward or sideways, never back"),
        N_("Each step goes forward or sideways. Never back, and never across a corner."),
    ),
    "early": (N_("You may stop early"), N_("You may stop early, if you like.")),
    "afloat": (
        N_("A crew stays together"),
        N_("Your crew stays together. Nobody else sails until it lands."),
    ),
    "melt": (
        N_("Ice melts on the equator"),
        N_("On the equator your iceberg melts, and the penguins line up just past it."),
    ),
    "share": (
        N_("Swimmers may share the roll"),
        N_("Your swimmers may share the steps, but each needs its own square."),
    ),
    "exact": (
        N_("The last one needs an exact roll"),
        N_("Your last penguin needs the exact roll. If it's too big, you may stay."),
    ),
    "jump": (
        N_("Penguins jump away from the shark"),
        N_("Penguins right next to the shark always jump away from it."),
    ),
    "seen": (
        N_("Too near a ship? Back to safety"),
        N_("Ships send back penguins that are too near. A big crew is seen from further away."),
    ),
    "safe": (N_("Ships can't see you here"), N_("On a safe iceberg or an island, no ship can see you.")),
}
"""Each tip by name, as it is written and as it is spoken."""
ICONS = {
    "steps": "ways",
    "early": "ways",
    "melt": "sun",
    "exact": "unknown die",
    "goal": "house",
    "sail": "iceberg",
    "afloat": "iceberg",
    "safe": "iceberg",
}
SPRITES = {"ships": SHIPS[0], "seen": SHIPS[0], "shark": SHARK, "jump": SHARK}


@dataclass(frozen=True)
class MigrationCoach(Coach):
    """Leads the way in steps, gives a tip as each rule first matters, and praises each team."""

    _board: Board
    _landmarks: Landmarks

    def way(self, source: str, target: str) -> str:
        return self._landmarks.way(source, target)

    def back(self, count: int) -> str:
        return ngettext("back one square", "back {count} squares", count).format(count=count)

    def tips(self, match: MigrationMatch, ruling: Ruling) -> Iterator[Tip]:
        for name in self._relevant_tips(match, ruling):
            piece = SPRITES.get(name, penguin(match.turn or ""))
            picture = icon(ICONS[name], PICTURE) if name in ICONS else sprite(piece, PICTURE)
            yield Tip(name, picture, *map(_, TIPS[name]))

    def _relevant_tips(self, match: MigrationMatch, ruling: Ruling) -> list[str]:
        """The names of the tips that apply now, the most pressing first."""
        board, team, first_chore = self._board, match.turn or "", next(iter(ruling.chores), None)
        travelling = [place for place in match.position.places_of(penguin(team)) if place != cabana(team)]
        swimmers = sum(map(board.is_north, travelling))
        sailors = [place for place in travelling if not board.is_north(place)]
        arrivals = (ruling.position - match.position).places_of(penguin(team))
        causes = set(first_chore.causes) if first_chore else set()
        candidates: dict[Stage, dict[str, object]] = {
            Stage.NEXT: {"goal": True},
            Stage.CHORES: {
                "ships": first_chore and first_chore.piece in SHIPS,
                "shark": first_chore and first_chore.piece == SHARK,
                "jump": SHARK in causes,
                "seen": causes.intersection(SHIPS),
            },
            Stage.MOVE: {
                "sail": sailors,
                "steps": True,
                "early": team in match.rules.little,
                "exact": swimmers == len(travelling) == 1 and team not in match.rules.little,
                "share": swimmers > 1,
                "melt": any(board.equator - board.row(place) <= (match.roll or 3) for place in sailors),
                "afloat": any(map(board.is_afloat, travelling)),
                "goal": True,
            },
            Stage.MOVED: {
                "seen": causes.intersection(SHIPS),
                "safe": not first_chore
                and any(board.is_safe(at) and not board.is_home(at) for at in arrivals),
            },
        }
        return [name for name, applies in candidates.get(ruling.stage, {}).items() if applies]

    def praise(self, match: MigrationMatch, player: str) -> str:
        places, spotted = match.position.places_of(penguin(player)), match.spotted[penguin(player)]
        home = places.count(cabana(player))
        if spotted > max(home, 1) and home < len(places):
            text, count = _("{player} was spotted {count} times, and kept going"), spotted
        elif home:
            text = ngettext(
                "{player} got a penguin to Hawaii", "{player} got {count} penguins to Hawaii", home
            )
            count = home
        elif any(map(self._board.is_north, places)):
            return _("{player} made it across the equator")
        else:
            return super().praise(match, player)
        return text.replace("{count}", str(count))
