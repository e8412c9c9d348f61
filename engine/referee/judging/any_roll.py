"""A turn whose roll the referee does not know: the players have their own die, or have not rolled yet."""

from collections.abc import Collection, Mapping
from typing import Any, cast

from boardside.engine import search
from boardside.engine.chores import Chore
from boardside.engine.match import DIE, FACES, Match, Value
from boardside.engine.position import Position
from boardside.engine.verdicts import Move, Refusal, Unchanged, Verdict

MISCOUNTS = ("too-far", "no-diagonals", "exact-roll", "steps-left")
"""Reasons that depend on the roll, the likeliest to be true first. Any other comes before them."""


class AnyRoll:
    """A stand-in for a `Match` that allows whatever some roll allows.

    Every other member is that of the match after the highest roll.
    """

    def __init__(self, unrolled: Match) -> None:
        throws = unrolled.chance.options if unrolled.chance else FACES
        self._rolled = {throw: unrolled.drawn(throw) for throw in dict.fromkeys(throws)}
        self._highest = self._rolled[throws[-1]]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._highest, name)

    def judge(self, seen: Position) -> Verdict:
        refusals, unchanged = list[Refusal](), list[Unchanged]()
        for _face, rolled in self._likeliest_first(seen):
            match verdict := rolled.judge(seen):
                case Refusal():
                    refusals.insert(0, verdict)
                case Unchanged():
                    unchanged.append(verdict)
                case _:
                    return verdict
        if unchanged:
            stays = any(map(search.may_stay, self._rolled.values()))
            return Unchanged(unchanged[0].rule, any(each.may_move for each in unchanged), stays)
        return min(refusals, key=lambda each: (_rank_refusal(each), len(each.repair)))

    def boards(self) -> Mapping[Position, Move]:
        return search.merge_boards([match.boards() for match in self._rolled.values()])

    def boards_around(self, sure: Position, free: Collection[str]) -> Mapping[Position, Move]:
        return search.merge_boards(
            [search.boards_around(match, sure, free) for match in self._rolled.values()]
        )

    def examples(self, lifted: Position, put: Position) -> Mapping[Position, Move]:
        return search.merge_boards([search.examples(match, lifted, put) for match in self._rolled.values()])

    def steps_to(self, board: Position) -> tuple[Chore, ...]:
        return search.steps_to(self._rolled.get(self.roll_for(board) or 0, self._highest), board)

    def roll_for(self, board: Position) -> Value | None:
        """The lowest roll that allows this board."""
        return next((face for face, match in self._likeliest_first(board) if _allows(match, board)), None)

    def _likeliest_first(self, board: Position) -> list[tuple[Value, Match]]:
        """The rolls to try for a board, each with its match.

        One roll's whole move may look like another's with its chores half done, or its send-back done. So if
        the board is a whole move, only its roll is given, and one with no send-back is preferred.
        """
        whole = [
            item for item in self._rolled.items() if board in item[1].boards() and _allows(item[1], board)
        ]
        whole.sort(key=lambda item: any(step.causes for step in search.steps_to(item[1], board)))
        return whole[:1] or list(self._rolled.items())


def _allows(match: Match, board: Position) -> bool:
    verdict = match.judge(board)
    return search.may_stay(match) if isinstance(verdict, Unchanged) else not isinstance(verdict, Refusal)


def _rank_refusal(refusal: Refusal) -> int:
    """A sort key that puts first the refusal which is likeliest to hold for the real roll."""
    return MISCOUNTS.index(refusal.reason) if refusal.reason in MISCOUNTS else -1


def any_roll(match: Match) -> Match:
    """The coming turn as an `AnyRoll`, on the board as it is. Any round start before it is skipped."""
    ready = match
    while ready.chance is not None and ready.chance.name != DIE:
        ready = ready.drawn(ready.chance.options[0])
    return cast(Match, AnyRoll(ready if ready is match else ready.adopted(match.position)))


def roll_for(turn: Match, board: Position) -> Value | None:
    """The lowest roll that allows a board, in a turn that `any_roll` gave."""
    return cast(AnyRoll, turn).roll_for(board)
