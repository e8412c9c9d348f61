"""One moment of a game: the board, the zones, and whose turn it is (S5-S17).

A token that lies face down is `token:back` in every position, also when its number is known.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from boardside.engine.chores import Chore, find_repairs, is_diagonal_miscount
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.games.souvenirs import choices
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.mistakes import (
    tokens_on,
    validate_position,
    validate_tokens,
    validate_travellers,
)
from boardside.engine.games.souvenirs.pieces import (
    BACK,
    FACES_UP,
    FIGURES,
    SOUVENIRS,
    TOKENS,
    ZONE_SIZE,
    token,
    traveller,
)
from boardside.engine.match import COOPERATIVE, LITTLE, LITTLE_ONES, Match
from boardside.engine.position import Placed, Position
from boardside.engine.seating import Seating
from boardside.engine.verdicts import Move, Refusal, Reveal, Unchanged, Unfinished, Verdict


@dataclass(frozen=True)
class SouvenirsMatch(Match):
    """One moment of a game of Vacation Souvenirs."""

    board: Board
    position: Position
    seating: Seating
    options: tuple[str, ...] = ()
    roll: int | None = None
    shown: Placed | None = None
    """The token that was turned up in this turn. It fixes the destination (S12)."""
    known: frozenset[Placed] = frozenset()
    """Every token that everybody has been shown."""
    bought: tuple[str, ...] = ()
    """The owner of each souvenir, in the order of buying."""
    chores: tuple[Chore, ...] = ()
    shown_at: frozenset[tuple[str, int]] = frozenset()
    """For each dot of `known`, the turn in which it was last shown."""
    souvenirs: tuple[str, ...] = ()
    """The souvenirs that have been chosen by name, in order. At a real table, nobody need say."""

    @property
    def winner(self) -> str | None:
        """Who has a full zone. In a cooperative game, everybody wins with them."""
        return next(
            (p for p in self.players if p not in self.finishers and self.bought.count(p) >= ZONE_SIZE), None
        )

    @property
    def may_play_on(self) -> bool:
        return super().may_play_on and COOPERATIVE not in self.options

    @property
    def is_fast(self) -> bool:
        """Whether the player on turn may stop short of the roll."""
        allowing = {choices.FAST, f"{choices.FAST}:{self.turn}", LITTLE_ONES, f"{LITTLE}{self.turn}"}
        return not allowing.isdisjoint(self.options)

    @property
    def could_hop_back(self) -> bool:
        """Whether the roll would take a traveller out and back again, were that allowed."""
        return self.roll is not None and self.roll > 1 and (self.is_fast or self.roll % 2 == 0)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return choices.numbers(frozenset(self.options))

    def buyer(self, face: str) -> str | None:
        """Whose zone gains a souvenir if the player on turn finds this token (S9, S17)."""
        owner = next((player for player in self.players if token(self.numbers[player]) == face), None)
        return owner if owner == self.turn or COOPERATIVE in self.options else None

    def mover(self) -> tuple[str, str]:
        """The traveller on turn, and its dot."""
        piece = traveller(self.turn or "")
        return piece, self.position.places_of(piece)[0]

    def landings(self) -> list[str]:
        """The dots on which this turn can end."""
        if self.roll is None:
            raise BadInput("nobody has rolled")
        if self.shown:
            return [self.shown[0]]
        occupied = [dot for dot, piece in self.position if piece in FIGURES]
        return self.board.landings(self.mover()[1], self.roll, self.is_fast, occupied)

    def finished(self, dot: str) -> Position:
        """The board once the mover has landed on a dot, and any token that buys a souvenir is taken off."""
        piece, start = self.mover()
        position = self.position.moved(piece, start, dot)
        for lying in tokens_on(position, dot):
            if self.buyer(self.shown[1] if self.shown else lying):
                position = position.moved(lying, dot, None)
        return position

    def boards(self) -> Mapping[Position, Move]:
        landings, (piece, start) = self.landings(), self.mover()
        return {self.position.moved(piece, start, dot): Move(self.finished(dot)) for dot in landings}

    def moves(self) -> tuple[Move, ...]:
        return tuple(self.boards().values()) or (Move(self.position),)

    def completed(self, seen: Position) -> Position:
        """Add what is out of sight: the token under a traveller (S12), and one carried off (S14)."""
        covered = {dot for dot, piece in seen if piece in FIGURES and not tokens_on(seen, dot)}
        return seen + Position.of(
            (dot, piece)
            for dot, piece in self.position
            if (dot in covered if piece in TOKENS else not seen.places_of(piece))
        )

    def objection(self, seen: Position) -> Refusal | None:
        return self._validate_tokens(seen) or validate_travellers(self.position, seen)

    def _validate_tokens(self, seen: Position, but: str | None = None) -> Refusal | None:
        """A token that is gone after it was shown to be somebody else's has been pocketed."""
        fault = validate_tokens(self.board, self.position, seen, but)
        is_pocketed = fault and fault.reason == "token-taken" and fault.place in dict(self.known)
        return replace(fault, reason="token-pocketed") if fault and is_pocketed else fault

    def judge(self, seen: Position) -> Verdict:
        landings, (piece, start) = self.landings(), self.mover()
        may_move = [piece] if len(seen.places_of(piece)) == 1 else []
        if fault := validate_travellers(self.position, seen, but=may_move):
            is_out_of_turn = fault.reason == "put-back" and seen.count(start, piece)
            return replace(fault, reason="not-your-turn") if is_out_of_turn else fault
        (here,) = seen.places_of(piece)
        goal = self.shown[0] if self.shown else self._find_touched_landing(seen, landings)
        if fault := self._validate_tokens(seen, but=goal):
            return fault
        if goal is not None:
            return self._judge_at(goal, here, seen)
        if here == start:
            return Unchanged("S6", may_move=bool(landings))
        if here not in landings:
            fault = self._explain_miscount(start, here)
            back = [start] if fault.reason == "steps-left" else [*self._furthest_first(start), start]
            return replace(
                fault, repair=(Chore(piece, 1, here, min(back, key=self.board.steps[here].__getitem__)),)
            )
        finished = self.finished(here)
        if tokens_on(self.position, here) != (BACK,):
            return Move(finished)
        answers = tuple(Reveal(here, face) for face in FACES_UP)
        return Unfinished("S13", finished, (Chore(BACK, 1, here, here),), answers, skip=Move(finished))

    def _find_touched_landing(self, seen: Position, landings: list[str]) -> str | None:
        """The one landing whose token has been turned up, or, lying face up anyway, rightly taken."""
        found = []
        for dot in landings:
            before, now = tokens_on(self.position, dot), tokens_on(seen, dot)
            turned = before == (BACK,) and len(now) == 1 and now[0] in FACES_UP
            if turned or (before and not now and self.buyer(before[0])):
                found.append(dot)
        return found[0] if len(found) == 1 else None

    def _judge_at(self, goal: str, here: str, seen: Position) -> Verdict:
        """Rule on a turn whose token has fixed its destination at `goal`. The traveller is `here`."""
        lying = tokens_on(seen, goal)
        if self.shown is None and lying:
            return Reveal(goal, lying[0])
        finished = self.finished(goal)
        if here == goal and lying in ((), tokens_on(self.position, goal)):
            return Move(finished)
        return Unfinished(
            "S10" if tokens_on(finished, goal) else "S9", finished, find_repairs(seen, finished)
        )

    def _furthest_first(self, start: str) -> list[str]:
        return sorted(self.landings(), key=lambda dot: -self.board.distance(start, dot))

    def _explain_miscount(self, start: str, end: str) -> Refusal:
        """Why the roll cannot take the traveller to `end`."""
        piece, steps, roll = self.mover()[0], self.board.distance(start, end), self.roll or 0
        if set(self.position.at(end)) & set(FIGURES):
            return Refusal("S6", "taken", piece, end)
        if steps < roll:
            return Refusal("S6", "steps-left", piece, numbers=(roll - steps,))
        if is_diagonal_miscount([self.board.cells[start]], [self.board.cells[end]], roll):
            return Refusal("S6", "no-diagonals", piece, end)
        return Refusal("S6", "too-far", piece, numbers=(steps, roll))

    def revealed(self, reveal: Reveal) -> "SouvenirsMatch":
        item = reveal.place, reveal.piece
        lies_hidden = tokens_on(self.position, reveal.place) == (BACK,) and reveal.piece in FACES_UP
        if self.shown or not lies_hidden or reveal.place not in self.landings():
            raise BadInput(f"no token on {reveal.place} can be turned up now")
        known = dict(self.known) | {reveal.place: reveal.piece}
        shown_at = dict(self.shown_at) | {reveal.place: self.seating.turns}
        return replace(self, shown=item, known=frozenset(known.items()), shown_at=frozenset(shown_at.items()))

    def played(self, move: Move) -> "SouvenirsMatch":
        faces = dict(self.known)
        gone = [faces.get(dot, piece) for dot, piece in self.position - move.finished if piece in TOKENS]
        bought = tuple(buyer for face in gone if (buyer := self.buyer(face)))
        return replace(super().played(Move(move.finished)), bought=self.bought + bought)

    def reseated(self, seating: Seating, ends_turn: bool = False) -> "SouvenirsMatch":
        return replace(super().reseated(seating, ends_turn), shown=None if ends_turn else self.shown)

    def distance_left(self, position: Position) -> int:
        """A rank for the mover's dot, by all tokens shown so far.

        It is 0 on a token that buys a souvenir, 1 on an unknown token, and otherwise 2 more than the steps to
        the nearest of those.
        """
        (dot,) = position.places_of(self.mover()[0])
        faces = {at: dict(self.known).get(at, piece) for at, piece in self.position if piece in TOKENS}
        worth = {
            at: 0 if self.buyer(face) else 1 for at, face in faces.items() if face == BACK or self.buyer(face)
        }
        return worth.get(dot, 2 + min((self.board.distance(dot, at) for at in worth), default=0))

    def flaw(self, position: Position) -> Refusal | None:
        playing = set(map(traveller, self.players))
        for piece in FIGURES:
            if bool(places := position.places_of(piece)) != (piece in playing):
                reason = "extra" if places else "missing"
                return Refusal(reason, reason, piece, numbers=(1,))
        return validate_position(self.board, position, choices.VISIBLE in self.options)

    def zone(self, player: str) -> tuple[str, ...]:
        """Those of a player's souvenirs that have been chosen by name."""
        return tuple(each for each in self.souvenirs if each in SOUVENIRS[player])[
            : self.bought.count(player)
        ]

    def prizes_to_pick(self, player: str) -> tuple[str, ...]:
        if len(self.zone(player)) == self.bought.count(player):
            return ()
        return tuple(each for each in SOUVENIRS[player] if each not in self.souvenirs)

    def picked(self, player: str, prize: str) -> "SouvenirsMatch":
        if player not in self.players or prize not in SOUVENIRS[player] or prize in self.souvenirs:
            raise BadInput(f"{short_repr(player)} cannot choose {short_repr(prize)}")
        return replace(self, souvenirs=(*self.souvenirs, prize))

    @property
    def tallies(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.finishers)

    def recounted(self, tally: str) -> "SouvenirsMatch":
        """Add one souvenir to a zone. After five it goes back to none, so a recount never wins the game."""
        if tally not in self.tallies or self.winner:
            raise BadInput(f"{short_repr(tally)} has no zone to count")
        count = (self.bought.count(tally) + 1) % ZONE_SIZE
        return replace(self, bought=(*(owner for owner in self.bought if owner != tally), *[tally] * count))
