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
from boardside.engine.reading import SURE, Hint, Reading
from boardside.engine.referee.tracking.belief import (
    MOST_FITTING,
    Belief,
    about,
    cleared,
    contradicted,
    judged_pieces,
    lacks_a_piece,
)
from boardside.engine.referee.tracking.counts import (
    POSSIBLE,
    STILL_POSSIBLE,
    CountDistribution,
    Counts,
    counts_of,
    placed,
)
from boardside.engine.referee.tracking.lines import Line, Possibilities
from boardside.engine.referee.tracking.stacks import FlatReading, flatten, flatten_reading
from boardside.engine.referee.tracking.whereabouts import (
    RIVAL,
    UNDER_HAND,
    Anchor,
    by_suspicion,
    cluttered,
    newly_covered,
)


@dataclass(frozen=True)
class _Fit:
    """How the picture bears out the board of one line."""

    board: Position
    """Of plain pieces, with the captured ones that still show."""
    likelihood: float
    unseen: frozenset[str]
    """Places at which a piece would have arrived without showing."""
    heaped: Position
    """Its stacks that show only as an overlap."""


@dataclass(frozen=True)
class _Picture:
    game: Game
    flat: FlatReading
    was: Position
    """The board that was last made sense of, in plain pieces."""
    anchor: Anchor | None

    @cached_property
    def censuses(self) -> Mapping[str, CountDistribution]:
        seen_as, raw, anchor = look_alikes(self.game), self.flat.reading, self.anchor
        earlier = flatten_reading(self.game, anchor.raw).reading.evidence if anchor else {}
        showed = flatten(anchor.board, seen_as) if anchor else self.was
        censuses = {}
        for piece in (piece for piece in judged_pieces(self.game) if piece not in seen_as):
            census, was = CountDistribution.of(raw.evidence, {}, piece), counts_of(self.was, piece)
            # With all of a kind in plain sight, one more among the clutter is a part of that.
            plain = census.without(cluttered(raw) - was.keys())
            census = plain if plain.total > was.total() - (1 - SURE) else census
            censuses[piece] = census.pinned(
                CountDistribution.of(earlier, {}, piece), counts_of(showed, piece) & was
            )
        return censuses

    @cached_property
    def sure(self) -> Position:
        return placed({piece: census.sure() for piece, census in self.censuses.items()})

    @cached_property
    def new_heaps(self) -> frozenset[str]:
        """Those that may be stacks of any colour. One that lay beside the pieces at the anchor is clutter."""
        if self.anchor is None:
            return self.flat.heaps
        earlier = flatten_reading(self.game, self.anchor.raw).heaps
        return self.flat.heaps - {place for place in earlier if not self.anchor.board.at(place)}

    def find_heaped(self, board: Position) -> Position:
        """The board's stacks that show only as an overlap."""
        seen_as = look_alikes(self.game)
        return Position.of((at, piece) for at, piece in board if at in self.flat.heaps and piece in seen_as)

    def fit(self, line: Line) -> _Fit | None:
        """`None` if the picture rules the line out."""
        seen_as, heaps, end = look_alikes(self.game), self.flat.heaps, line.end.position
        spare = {place for place, _ in set(self.sure.placed).difference(flatten(end, seen_as).placed)}
        if len(spare) > len(line.matches[0].position) - len(end):  # more than it captures
            return None
        for capture in line.captures if spare or heaps else ():
            place = capture.source or ""
            if not end.at(place) and (place in spare or (place in heaps and capture.piece in seen_as)):
                end = end.moved(capture.piece, None, place)
        board, fits = flatten(end, seen_as), []
        if self.sure - board or (board != self.was and not all(map(board.at, self.new_heaps))):
            return None
        for piece, census in self.censuses.items():
            counts, was = counts_of(board, piece), counts_of(self.was, piece)
            if not (fit := census.fit(counts, was, STILL_POSSIBLE if counts == was else POSSIBLE)):
                return None
            fits.append(fit)
        heaped = self.find_heaped(end)
        unseen = frozenset(place for fit in fits for place in fit.blind if not heaped.at(place))
        return _Fit(board, prod(fit.likelihood for fit in fits), unseen, heaped)

    def read_plainly(self) -> Position:
        """The pieces where they show, and as many of the others as may be hidden where they were."""
        return placed(
            {piece: _count_plainly(each, counts_of(self.was, piece)) for piece, each in self.censuses.items()}
        )


def _count_plainly(census: CountDistribution, was: Counts) -> Counts:
    shown = census.likeliest(was.total(), lambda place, number: number == was[place])
    hidden = [place for place in was - shown if place in census.hiding]
    shown.update(hidden[: max(0, was.total() - shown.total())])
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
        if is_certain and (best[0].board != picture.was or suspects or not cluttered(picture.flat.reading)):
            break
    return best, suspects


def _find_covered_sources(picture: _Picture, possible: Possibilities, board: Position) -> set[str]:
    """Newly covered places from which another move ends where this one does. Either may have been made."""
    was, covered = picture.was, newly_covered(picture.flat.reading, picture.anchor)
    arrived, sources = board - was, set[str]()
    for line in possible.list_single_moves() if arrived and covered else ():
        other = flatten(line.end.position, look_alikes(picture.game))
        if other - was == arrived:
            sources |= {place for place, piece in board - other if arrived.places_of(piece)}
    return sources & covered


def believe_without_die(possible: Possibilities, raw: Reading, anchor: Anchor | None) -> Belief:
    game, match = possible.history.game, possible.history.match
    flat = flatten_reading(game, raw)
    was = flatten(next(iter(possible.remembered), possible.unchanged).end.position, look_alikes(game))
    picture, raw = _Picture(game, flat, was, anchor), flat.reading
    fits, suspects = _find_fits(picture, possible)
    board = fits[0].board if fits else picture.read_plainly()
    heaped = fits[0].heaped if fits else picture.find_heaped(match.position)

    arrivals, departures = ({place for place, _ in each} for each in (board - was, was - board))
    under_hand = {
        at for at, said in raw.evidence.items() if raw.hint is Hint.COVERED and said.seen < UNDER_HAND
    }
    covers = under_hand or newly_covered(raw, anchor)
    doubt = contradicted(game, raw, board, arrivals | departures)
    troubles = (
        [doubt] if doubt else [],
        arrivals & under_hand,
        arrivals | departures if len(fits) > MOST_FITTING else [],
        _find_covered_sources(picture, possible, board) if fits else suspects,
        covers if covers and not fits and lacks_a_piece(match, board) else [],
        [place for place in flat.heaps if not fits and board.at(place) and not heaped.at(place)],
    )
    if places := next(filter(None, troubles), None):
        return Belief(about(raw, by_suspicion(places, raw, anchor)[0], board))
    hidden = about(raw, by_suspicion(suspects, raw, anchor)[0], board) if suspects and board == was else None
    shown = flat.restack(board - flatten(heaped, look_alikes(game)) + heaped)
    return Belief(cleared(game, raw, shown, ()), len(fits) > 1, hidden)
