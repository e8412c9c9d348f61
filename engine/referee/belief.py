"""What a picture of a messy table shows, to somebody who knows the game.

Every piece is looked for where it was, or where it may go. What else lies about matters only where it could
hide a piece that is wanted and has not been found.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from engine.game import Game, Match, Refusal
from engine.position import Position
from engine.reading import SURE, Hint, Reading, Status
from engine.referee.census import POSSIBLE, STILL_POSSIBLE, Census, Counts, Fit
from engine.search import boards_around

RIVAL = 0.15
"""A legal board that is this likely, beside the likeliest, fits too. Both sides of a line do, within a
millimetre."""
MOST_RIVALS = 3
MOST_SUSPECTS, MOST_COVERED = 12, 1
"""So many covered places are tried for a piece that does not show, unless more than so many of the mover's
own places are covered: then nearly any would do."""
HEAPED, STACKED = 0.3, 0.03
"""The likelihood of each piece that has come to lie unseen among its kind: where something shows that it may,
and in a pile where nothing does. By judgement."""
UNDER_HAND = 0.5
"""With less than this share of its place in sight, a piece may still be held."""


@dataclass(frozen=True)
class Belief:
    reading: Reading
    """Countable, or else about the one place that keeps the board from being judged."""
    guessed: bool = False
    """Another legal board fits nearly as well."""
    hidden: Reading | None = None
    """What is awaited does not show, but may have been done out of sight, here."""


@dataclass(frozen=True)
class Anchor:
    """An earlier picture, and the board that it was taken for."""

    raw: Reading
    board: Position


def counts_of(board: Position, piece: str) -> Counts:
    return Counter(board.places_of(piece))


def placed(counts: Mapping[str, Counts]) -> Position:
    return Position.of((place, piece) for piece, each in counts.items() for place in each.elements())


def judged_pieces(game: Game) -> list[str]:
    return [piece for piece in game.pieces if piece not in game.implied]


def is_movers(piece: str, match: Match) -> bool:
    return bool(match.roll) and piece.endswith(f":{match.turn}")


def cluttered(raw: Reading) -> set[str]:
    return {place for place, said in raw.evidence.items() if said.seen < 1}


def about(raw: Reading, place: str, pieces: Position) -> Reading:
    """The reader's complaint, narrowed to one place."""
    said = raw.evidence[place]
    if raw.hint is not None and not raw.partial:
        return replace(raw, places=(place,))
    hint = (
        Hint.STRANGER
        if said.seen < 1
        else Hint.OVERLAP
        if said.may_hide and pieces.at(place)
        else Hint.DOUBTFUL
    )
    status = Status.BLOCKED if hint is Hint.STRANGER else Status.UNSURE
    return Reading(status, raw.game, pieces, hint, (place,), evidence=raw.evidence)


def cleared(game: Game, raw: Reading, board: Position, heaps: Iterable[str]) -> Reading:
    pieces = board + raw.pieces.without(*judged_pieces(game))
    if heaps := tuple(sorted(heaps)):
        return Reading(Status.UNSURE, raw.game, pieces, Hint.HEAP, heaps, heaps=heaps, evidence=raw.evidence)
    return Reading(Status.OK, raw.game, pieces, evidence=raw.evidence)


def contradicted(game: Game, raw: Reading, board: Position, places: Iterable[str]) -> str | None:
    """A place whose pieces, though each is possible, are not possible together: one may be of either kind."""
    for place in sorted(places):
        said, believed = raw.evidence[place], Counter(board.at(place))
        shown = (
            Counter(piece for piece in pieces if piece not in game.implied)
            for pieces, chance in said.contents
            if chance >= STILL_POSSIBLE * said.contents[0][1]
        )
        if said.contents and not any(each <= believed for each in shown):
            return place
    return None


@dataclass
class _Search:
    """One picture, against one moment of a game."""

    game: Game
    match: Match
    raw: Reading
    anchor: Anchor | None
    advised: Position | None
    stacked: dict[str, Counts] = field(default_factory=dict)
    """Out of sight in the piles, where `View.board` will count them."""
    suspect: str | None = None
    """Where an awaited piece may have gone unseen."""
    rivals: int = 0

    def __post_init__(self) -> None:
        self._now = Census.of(self.raw.evidence, self.game.piles)
        self._then: Callable[[str], Census] = Census.of(self.anchor.raw.evidence if self.anchor else {}, {})

    def whereabouts(self, piece: str, was: Counts) -> Counts:
        wanted = counts_of(self.match.position, piece)
        census = self._census(piece, was)
        goals = self._goals(piece, census, census.open_places(was))
        staying = census.fit(
            was, was, POSSIBLE if is_movers(piece, self.match) or was != wanted else STILL_POSSIBLE
        )
        fits = [
            (fit, goal) for goal in goals if goal != was and (fit := census.fit(goal, was)) and not fit.blind
        ]
        weighed = sorted(
            ((self._weight(piece, fit, census, was), fit, goal) for fit, goal in fits),
            key=lambda each: -each[0],
        )
        if weighed and not (staying and staying.likelihood >= weighed[0][0]):
            best, fit, goal = weighed[0]
            self.rivals += sum(weight >= RIVAL * best for weight, _, _ in weighed[1:])
            return self._taken(piece, goal, fit.kept)
        self.suspect = self.suspect or self._unseen_goal(piece, census, was)
        return (
            self._taken(piece, was, staying.kept)
            if staying
            else self._as_it_shows(piece, census, was, wanted)
        )

    def _weight(self, piece: str, fit: Fit, census: Census, was: Counts) -> float:
        under_others = was - counts_of(self.anchor.board, piece) if self.anchor else was
        newly = sum(number for at, number in (fit.kept - under_others).items() if at not in census.hiding)
        return fit.likelihood * HEAPED ** fit.heaped.total() * STACKED**newly

    def _goals(self, piece: str, census: Census, free: Collection[str]) -> list[Counts]:
        """Where the pieces may legally be, as far as they are on `sure` or `free` places."""
        if not is_movers(piece, self.match):
            return [counts_of(self.match.position, piece)]
        if self.advised is not None:
            return [counts_of(self.advised, piece)]
        boards = boards_around(self.match, placed({piece: census.sure()}), free)
        return [Counter(places) for places in dict.fromkeys(board.places_of(piece) for board in boards)]

    def _unseen_goal(self, piece: str, census: Census, was: Counts) -> str | None:
        """A covered place that would make the board right, if a piece that does not show were there."""
        if census.sure().total() >= len(self.match.position.places_of(piece)):
            return None
        covered = (was - census.sure()).keys() & census.hiding - self.game.piles.keys()
        if len(covered) > MOST_COVERED and is_movers(piece, self.match):
            return self.by_suspicion(covered)[0]
        for place in self.by_suspicion(census.hiding)[:MOST_SUSPECTS]:
            fits = (
                census.fit(goal, was)
                for goal in self._goals(piece, census, census.open_places(was) | {place})
            )
            if any(fit and place in fit.blind for fit in fits):
                return place
        return None

    def _census(self, piece: str, was: Counts) -> Census:
        census, resting = self._now(piece), counts_of(self.anchor.board, piece) & was if self.anchor else was
        # With all of a kind in plain sight, one more among the clutter is a part of that: a biscuit's edge.
        plain = census.without(cluttered(self.raw) - was.keys() - self.match.position.to_json().keys())
        census = plain if plain.total > len(self.match.position.places_of(piece)) - (1 - SURE) else census
        replaced = {place for place in was if self._shows_another(place, piece)}
        return replace(census, hiding=census.hiding - replaced).pinned(self._then(piece), resting)

    def _shows_another(self, place: str, piece: str) -> bool:
        """Something new that does not stand on others, such as a token's other face."""
        contents = self.raw.evidence[place].contents
        known = {piece, *self.match.position.at(place), *self.game.portable, *self.game.implied}
        return bool(contents) and not known.issuperset(contents[0][0])

    def _as_it_shows(self, piece: str, census: Census, was: Counts, wanted: Counts) -> Counts:
        """Neither as it was nor as it should be. Those that do not show stay hidden, or are in a heap."""
        counts = census.likeliest(wanted.total(), lambda place, number: number in (was[place], wanted[place]))
        if piece in self.game.portable and not census.sure() and not is_movers(piece, self.match):
            return Counter()  # put down anywhere, it keeps its place
        kept = Counter[str]()
        for place in sorted((was - counts).elements(), key=lambda place: place not in self.game.piles):
            may_hold = place in census.hiding or place in census.piles
            if may_hold and counts.total() + kept.total() < wanted.total():
                kept[place] += 1
        heaps = sorted(counts.keys() & census.hiding, key=lambda place: (counts[place] <= was[place], place))
        if heaps and piece in self.game.piles.values():
            counts[heaps[0]] += max(0, wanted.total() - counts.total() - kept.total())
        return self._taken(piece, counts + kept, kept)

    def _taken(self, piece: str, counts: Counts, kept: Counts) -> Counts:
        wanted = counts_of(self.match.position, piece)
        self.stacked[piece] = Counter(
            {at: n for at, n in kept.items() if at in self.game.piles and counts[at] <= wanted[at]}
        )
        return counts

    def by_suspicion(self, places: Collection[str]) -> list[str]:
        """First those that have been covered since the board was last as it should be, and the most
        covered."""
        then = self.anchor.raw.evidence if self.anchor else {}
        return sorted(
            places, key=lambda at: (at in then and then[at].may_hide, self.raw.evidence[at].seen, at)
        )


def believe(
    game: Game,
    match: Match,
    raw: Reading,
    was: Position,
    anchor: Anchor | None,
    advised: Position | None = None,
) -> Belief:
    """`was` is the board before the chores that are due, and `advised` the only move that will do."""
    search = _Search(game, match, raw, anchor, advised)
    board = placed({p: search.whereabouts(p, counts_of(was, p)) for p in judged_pieces(game)})
    arrivals, departures = ({place for place, _ in each} for each in (board - was, was - board))
    if place := contradicted(game, raw, board, arrivals | departures):
        return Belief(about(raw, place, board))
    under_hand = {
        at for at, said in raw.evidence.items() if raw.hint is Hint.COVERED and said.seen < UNDER_HAND
    }
    if held := arrivals & under_hand:
        return Belief(about(raw, min(held), board))
    if search.rivals >= MOST_RIVALS:
        return Belief(about(raw, search.by_suspicion(arrivals | departures)[0], board))
    heaps = {place for place in game.piles if raw.evidence[place].may_hide}
    reading = cleared(game, raw, board - placed(search.stacked), heaps)
    hidden = about(raw, search.suspect, board) if search.suspect else None
    verdict = match.judge(match.completed(board)) if match.roll and (hidden or under_hand) else None
    if isinstance(verdict, Refusal) and verdict.reason == "missing":
        return Belief(hidden or about(raw, search.by_suspicion(under_hand)[0], board))
    return Belief(reading, search.rivals > 0, hidden)
