"""Pieces that the players are asked to move, and how far they have got."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from boardside.engine.position import Position


@dataclass(frozen=True)
class Chore:
    """Something that the players are asked to move: a ship to its number, a piece back to its place.

    Attributes:
        piece: Its name.
        count: How many of it.
        source: Where it lies, or `None` if it is off the board.
        target: Where it goes, or `None` to take it off. With the same as `source`, it is turned over.
        rule: The number or name of the rule that asks for it.
        causes: The pieces that made it happen, in order.
        via: Where the first of two causes left it.
    """

    piece: str
    count: int
    source: str | None
    target: str | None
    rule: str = ""
    causes: tuple[str, ...] = ()
    via: str | None = None


def apply_chores(position: Position, chores: Iterable[Chore]) -> Position:
    """The board once these chores are done."""
    for chore in chores:
        position = position.moved(chore.piece, chore.source, chore.target, chore.count)
    return position


def undo_chores(position: Position, chores: Iterable[Chore]) -> Position:
    """The board as it stood before the chores that led to `position`."""
    for chore in reversed(tuple(chores)):
        position = position.moved(chore.piece, chore.target, chore.source, chore.count)
    return position


def find_chores_left(seen: Position, wanted: Position, chores: Iterable[Chore]) -> tuple[Chore, ...]:
    """The chores that `seen` does not show as done, in their own order."""
    chores = tuple(chores)
    spare, lacking = seen - wanted, wanted - seen

    def is_left(chore: Chore) -> bool:
        shared_source = sum((c.piece, c.source) == (chore.piece, chore.source) for c in chores) > 1
        shared_target = sum((c.piece, c.target) == (chore.piece, chore.target) for c in chores) > 1
        is_at_source = chore.source is not None and spare.count(chore.source, chore.piece) > 0
        is_awaited = chore.target is not None and lacking.count(chore.target, chore.piece) > 0
        if shared_source:
            return is_awaited
        return is_at_source if shared_target else is_at_source or is_awaited

    def resume_half_way(chore: Chore) -> Chore:
        rests_half_way = chore.via is not None and spare.count(chore.via, chore.piece) == chore.count
        return (
            replace(chore, source=chore.via, via=None, causes=chore.causes[1:]) if rests_half_way else chore
        )

    return tuple(map(resume_half_way, filter(is_left, chores)))


def is_part_way(seen: Position, wanted: Position, chores: Iterable[Chore]) -> bool:
    """Whether the chores are merely unfinished: each piece that differs is yet to move, or is in a hand."""
    chores = tuple(chores)
    waiting = [
        (place, c.piece) for c in chores for place in (c.source, c.via) if place for _ in range(c.count)
    ]
    arriving = [(c.target, c.piece) for c in chores if c.target for _ in range(c.count)]
    spare, lacking = seen - wanted, wanted - seen
    if spare - Position.of(waiting) or lacking - Position.of(arriving):
        return False
    leaving = Counter(c.piece for c in chores if c.target is None)
    return not Counter(piece for _, piece in spare) - Counter(piece for _, piece in lacking) - leaving


def find_steps_left(seen: Position, before: Position, steps: Sequence[Chore]) -> tuple[Chore, ...] | None:
    """The steps of a move from `before` that `seen` does not show yet.

    Returns `None` if `seen` is not part of the way through the move. A piece may be missing, in a hand.
    """
    singles = [replace(step, count=1) for step in steps for _ in range(step.count)]
    for count in range(len(singles) + 1):
        for done in combinations(singles, count):
            if not seen - apply_chores(before, done):
                return tuple(replace(step, count=n) for step, n in (Counter(singles) - Counter(done)).items())
    return None


def find_repairs(seen: Position, wanted: Position) -> tuple[Chore, ...]:
    """The fewest moves that turn `seen` into `wanted`, by any route. For a player's move, see
    `search.steps_to`."""
    spare, lacking = seen - wanted, wanted - seen
    moves: Counter[tuple[str, str | None, str | None]] = Counter()
    for piece in sorted({piece for _, piece in spare + lacking}):
        sources, targets = list(spare.places_of(piece)), list(lacking.places_of(piece))
        while sources or targets:
            moves[piece, sources.pop(0) if sources else None, targets.pop(0) if targets else None] += 1
    return tuple(Chore(piece, count, source, target) for (piece, source, target), count in moves.items())


def is_diagonal_miscount(
    starts: Iterable[tuple[int, int]], ends: Sequence[tuple[int, int]], roll: int
) -> bool:
    """Whether a move between these cells matches the roll only if a diagonal step counts as one.

    A longer move with a single diagonal step is taken for a plain miscount, which is likelier.
    """
    apart = min((sorted((abs(a - c), abs(b - d))) for a, b in starts for c, d in ends), key=sum)
    return apart[1] == roll and apart[0] >= min(roll, 2)
