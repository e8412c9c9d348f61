"""What a picture of a messy table shows in a game with no die.

One move can change both players' pieces, so whole boards are tried against the picture: the board as it was,
and then that of each line of play. Whatever arrives must show. What is out of sight stays as it was.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod

from boardside.engine.game import Game
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.reading import SURE, Reading
from boardside.engine.referee.tracking.belief import (
    MOST_FITTING,
    Belief,
    find_contradiction,
    judged_pieces,
    lacks_a_piece,
    make_reading,
    narrow_to_place,
)
from boardside.engine.referee.tracking.counts import (
    POSSIBLE,
    STILL_POSSIBLE,
    CountDistribution,
    Counts,
    counts_of,
    position_from_counts,
)
from boardside.engine.referee.tracking.lines import Line, Possibilities
from boardside.engine.referee.tracking.stacks import FlatReading, flatten, flatten_reading
from boardside.engine.referee.tracking.whereabouts import (
    RIVAL,
    Anchor,
    covered_places,
    newly_covered_places,
    places_under_hand,
    sort_by_suspicion,
)


@dataclass(frozen=True)
class _Fit:
    """How well the picture supports the board of one line of play."""

    board: Position
    """The board in plain pieces, with the captured ones that still show."""
    likelihood: float
    unseen: frozenset[str]
    """Places at which a piece would have arrived without showing, or on which the line wholly rests."""
    heaped: Position
    """Its stacks that show only as an overlap."""


@dataclass(frozen=True)
class _Picture:
    """One picture, prepared for trying lines of play against it."""

    game: Game
    flat: FlatReading
    before: Position
    """The board that was last made sense of, in plain pieces."""
    anchor: Anchor | None

    @cached_property
    def distributions(self) -> Mapping[str, CountDistribution]:
        """The distribution of each kind of plain piece."""
        seen_as, raw, anchor = look_alikes(self.game), self.flat.reading, self.anchor
        earlier = flatten_reading(self.game, anchor.raw).reading.evidence if anchor else {}
        showed = flatten(anchor.board, seen_as) if anchor else self.before
        distributions = {}
        for piece in (piece for piece in judged_pieces(self.game) if piece not in seen_as):
            distribution, before = (
                CountDistribution.of(raw.evidence, {}, piece),
                counts_of(self.before, piece),
            )
            # With all of a kind in plain sight, one more among the clutter is a part of that.
            uncluttered = distribution.without(covered_places(raw) - before.keys())
            distribution = uncluttered if uncluttered.total > before.total() - (1 - SURE) else distribution
            distributions[piece] = distribution.keep_in_place(
                CountDistribution.of(earlier, {}, piece), counts_of(showed, piece) & before
            )
        return distributions

    @cached_property
    def sure(self) -> Position:
        """The pieces that certainly show."""
        return position_from_counts(
            {piece: distribution.sure() for piece, distribution in self.distributions.items()}
        )

    @cached_property
    def new_heaps(self) -> frozenset[str]:
        """The overlaps that may be stacks. One that lay on an empty place at the anchor is clutter."""
        if self.anchor is None:
            return self.flat.heaps
        earlier = flatten_reading(self.game, self.anchor.raw).heaps
        return self.flat.heaps - {place for place in earlier if not self.anchor.board.at(place)}

    def find_heaped(self, board: Position) -> Position:
        """The board's stacks that show only as an overlap."""
        seen_as = look_alikes(self.game)
        return Position.of((at, piece) for at, piece in board if at in self.flat.heaps and piece in seen_as)

    def fit(self, line: Line) -> _Fit | None:
        """How well the picture supports a line's board, or `None` if it rules the line out."""
        seen_as, heaps, end = look_alikes(self.game), self.flat.heaps, line.end.position
        spare = {place for place, _ in set(self.sure.placed).difference(flatten(end, seen_as).placed)}
        if len(spare) > len(line.matches[0].position) - len(end):  # more than it captures
            return None
        for capture in line.captures if spare or heaps else ():
            place = capture.source or ""
            if not end.at(place) and (place in spare or (place in heaps and capture.piece in seen_as)):
                end = end.moved(capture.piece, None, place)
        board, fits = flatten(end, seen_as), []
        if self.sure - board or (board != self.before and not all(map(board.at, self.new_heaps))):
            return None
        for piece, distribution in self.distributions.items():
            counts, before = counts_of(board, piece), counts_of(self.before, piece)
            if not (
                fit := distribution.fit(counts, before, STILL_POSSIBLE if counts == before else POSSIBLE)
            ):
                return None
            fits.append(fit)
        heaped = self.find_heaped(end)
        unseen = frozenset(place for fit in fits for place in fit.blind if not heaped.at(place))
        if not board - self.before:  # a piece in somebody's hand looks like one that was jumped back over
            unseen |= covered_places(self.flat.reading).intersection(at for at, _ in self.before - board)
        return _Fit(board, prod(fit.likelihood for fit in fits), unseen, heaped)

    def read_plainly(self) -> Position:
        """The pieces where they show, and as many of the others as may be hidden where they were."""
        return position_from_counts(
            {
                piece: _count_plainly(each, counts_of(self.before, piece))
                for piece, each in self.distributions.items()
            }
        )


def _count_plainly(distribution: CountDistribution, before: Counts) -> Counts:
    shown = distribution.likeliest(before.total(), lambda place, number: number == before[place])
    hidden = [place for place in before - shown if place in distribution.hiding]
    shown.update(hidden[: max(0, before.total() - shown.total())])
    return shown


def _find_fits(picture: _Picture, possible: Possibilities) -> tuple[list[_Fit], frozenset[str]]:
    """The likeliest board and its rivals; and the covered places that a move may have gone to."""
    best, suspects = list[_Fit](), frozenset[str]()
    for group in possible.list_groups():
        if suspects and not best:  # a shorter line fits, but for a piece that has gone under cover
            break
        fits = {fit.board: fit for fit in map(picture.fit, group) if fit}.values()
        suspects = suspects or frozenset(place for fit in fits for place in fit.unseen)
        shown = sorted((fit for fit in fits if not fit.unseen), key=lambda fit: -fit.likelihood)
        if shown and (not best or shown[0].likelihood > best[0].likelihood):
            best = [fit for fit in shown if fit.likelihood >= RIVAL * shown[0].likelihood]
        is_certain = best and best[0].likelihood >= 1
        if is_certain and (
            best[0].board != picture.before or suspects or not covered_places(picture.flat.reading)
        ):
            break
    return best, suspects


def _find_covered_sources(picture: _Picture, possible: Possibilities, board: Position) -> set[str]:
    """Newly covered places from which another move ends where this one does. Either may have been made."""
    before, covered = picture.before, newly_covered_places(picture.flat.reading, picture.anchor)
    arrived, sources = board - before, set[str]()
    for line in possible.list_single_moves() if arrived and covered else ():
        other = flatten(line.end.position, look_alikes(picture.game))
        if other - before == arrived:
            sources |= {place for place, piece in board - other if arrived.places_of(piece)}
    return sources & covered


def believe_without_die(possible: Possibilities, raw: Reading, anchor: Anchor | None) -> Belief:
    """Interpret a picture in a game with no die."""
    game, match = possible.history.game, possible.history.match
    flat = flatten_reading(game, raw)
    before = flatten(next(iter(possible.remembered), possible.unchanged).end.position, look_alikes(game))
    picture, raw = _Picture(game, flat, before, anchor), flat.reading
    fits, suspects = _find_fits(picture, possible)
    board = fits[0].board if fits else picture.read_plainly()
    heaped = fits[0].heaped if fits else picture.find_heaped(match.position)

    arrivals, departures = ({place for place, _ in each} for each in (board - before, before - board))
    under_hand = places_under_hand(raw)
    covers = under_hand or newly_covered_places(raw, anchor)
    contradiction = find_contradiction(game, raw, board, arrivals | departures)
    # Each entry lists places that keep the board from being judged. The first that has any is reported.
    troubles = (
        [contradiction] if contradiction else [],
        arrivals & under_hand,
        arrivals | departures if len(fits) > MOST_FITTING else [],
        _find_covered_sources(picture, possible, board) if fits else suspects,
        covers if covers and not fits and lacks_a_piece(match, board) else [],
        [place for place in flat.heaps if not fits and board.at(place) and not heaped.at(place)],
    )
    if places := next(filter(None, troubles), None):
        return Belief(narrow_to_place(raw, sort_by_suspicion(places, raw, anchor)[0], board))
    hidden = (
        narrow_to_place(raw, sort_by_suspicion(suspects, raw, anchor)[0], board)
        if suspects and board == before
        else None
    )
    shown = flat.restack(board - flatten(heaped, look_alikes(game)) + heaped)
    return Belief(make_reading(game, raw, shown, ()), len(fits) > 1, hidden)
