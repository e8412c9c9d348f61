"""What the next round start may do to one team, for all that the table knows of the decks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from boardside.engine.games.migration.moves import Ways
from boardside.engine.games.migration.parties import Places, occupied
from boardside.engine.games.migration.pieces import DECKS, SHARK, SHIPS
from boardside.engine.games.migration.round_start import find_landing, next_square, squares_near_shark
from boardside.engine.games.migration.sightings import Lookout
from boardside.engine.games.migration.voyages import card_view, exposure
from boardside.engine.match import Value


class Known(NamedTuple):
    """What everybody can see or count, beyond the position."""

    heading: str
    undrawn: tuple[tuple[Value, ...], ...]
    rivals: tuple[str, ...] = ()
    """The other teams that are playing."""


class Forecast:
    """What the next round start may do to one team, if the other teams stay where they are."""

    def __init__(self, ways: Ways, known: Known) -> None:
        self._rules, board = ways.rules, ways.rules.board
        (shark,) = ways.position.places_of(SHARK)
        self._near_shark = squares_near_shark(
            ways.rules, board.column(next_square(board, shark, known.heading))
        )
        self._taken = occupied(ways.others.without(*SHIPS))
        full = tuple(board.decks[deck] for deck in DECKS)
        decks = tuple(left or cards for left, cards in zip(known.undrawn, full, strict=True))
        self.danger = exposure(ways.rules, decks)
        self.later_danger = exposure(
            ways.rules,
            tuple(left if len(left) > 1 else cards for left, cards in zip(decks, full, strict=True)),
        )
        """At the round start after the next."""
        self._cards = [
            (copies / len(cards), Lookout(ways.rules, ways.team, view, self._taken))
            for deck, cards in zip(DECKS, decks, strict=True)
            for card, copies in sorted(Counter(cards).items(), key=str)
            if (view := card_view(ways.rules, deck, card))
        ]

    def futures(self, places: Places) -> Mapping[Places, float]:
        """Where the team may be after the round start, each with its share of the probability.

        The shares add up to 1. Each deck is counted by itself, so the share for no change may be negative.
        """
        places = self._jump_from_shark(places)
        futures = defaultdict(float, {places: 1.0})
        for chance, lookout in self._cards:
            if (after := lookout.after(places)) is not places:
                futures[after] += chance
                futures[places] -= chance
        return futures

    def sightings(self, places: Places) -> float:
        """How many of the team's parties are seen, on average."""
        places = self._jump_from_shark(places)
        return round(sum(chance * len(lookout.seen(places)) for chance, lookout in self._cards), 9)

    def is_safer(self, places: Places, others: Sequence[Places]) -> bool:
        """Whether fewer sightings are expected on `places` than on each of `others`.

        It is never so where a party jumps, since a ship may change its landing.
        """
        if any(place in self._near_shark for each in (places, *others) for place in each):
            return False
        return self.sightings(places) < min(map(self.sightings, others))

    def is_out_of_reach(self, place: str, size: int) -> bool:
        """Whether neither the shark nor any card that is left can disturb a party here."""
        return place not in self._near_shark and not self.danger[place, size]

    def _jump_from_shark(self, places: Places) -> Places:
        """The team's places once it has jumped away from the shark."""
        for place in self._near_shark:
            if place in places:
                target = find_landing(self._rules.board, place, self._taken.union(places))
                places = tuple(sorted(target if at == place else at for at in places))
        return places
