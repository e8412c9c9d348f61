"""The reader of taught boards that have no marker cards."""

from collections.abc import Callable, Sequence

import numpy as np

from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.vision.appearance import Portrait, middle
from boardside.vision.checks import quality
from boardside.vision.declined import Declined
from boardside.vision.geometry.atlas import Atlas
from boardside.vision.geometry.by_art.finder import Candidate, Finder, Finding
from boardside.vision.geometry.markers import Pyramid
from boardside.vision.geometry.placement import Placement, Plane
from boardside.vision.reader import BoardReader, Reader, ReadResult, decline

LEAD_IF_MOVED = 2
"""A board that has moved counts as turned if that halves the misfit of its pieces, and lessens it by this
much.
"""
LEAD_IF_STILL = 4
"""A board that has not moved needs more, since one ordinary move makes a misfit of 2."""
FEW_DOUBTS = 2
"""With more places in doubt, the pieces may be those of another game that was taught on the same board."""


class ArtReader(Reader):
    """Finds each board by its own art, and holds only the one in view in memory.

    Attributes:
        portraits: The boards that it may see. Of two that look the same, the earlier counts.
        count_misfits: For a board's name and the pieces on it, how many are not as the game has them. It
            settles which way round a board lies, where the art cannot.
        is_marked: Whether a picture shows the markers of some other board, so that no art need be sought.
    """

    def __init__(self, portraits: Sequence[Portrait]) -> None:
        super().__init__(())
        self.portraits = portraits
        self.count_misfits: Callable[[str, Position], int] = lambda game, pieces: 0
        self.is_marked: Callable[[Pyramid], bool] = lambda pyramid: False
        self._finder = Finder()
        self._current: tuple[Portrait, BoardReader] | None = None
        self._chosen_among = portraits
        self._has_twins = False

    def release(self) -> None:
        """Free the memory of the board that was last in view."""
        self._current, self._kits = None, {}

    def _look(self, pyramid: Pyramid, earlier: Placement | None) -> ReadResult:
        still = self._finder.follow(pyramid) if self.portraits == self._chosen_among else None
        if still and self._current:
            result = self._read(still, self._current[1], earlier)
            if not (self._has_twins and _has_unknown_pieces(result)):
                return self._settle_turn(still, result, LEAD_IF_STILL)
        if self.is_marked(pyramid):
            return decline(Declined(Hint.OTHER_KIT))

        last = self._current[0] if self._current and self.portraits == self._chosen_among else None
        self._chosen_among = self.portraits
        candidates = _drop_outdated(self._finder.find(pyramid, self.portraits))
        if not (chosen := self._choose(candidates, last)):
            return self._explain_loss(pyramid)
        finding, result = chosen
        # All ruled grids are somewhat alike, so what is not theirs must prove to be pieces.
        if finding.portrait is not last and finding.is_tentative and result.reading.hint is Hint.COVERED:
            self.release()
            return decline(Declined(Hint.NO_MARKERS))
        self._finder.remember(finding)
        return self._settle_turn(finding, result, LEAD_IF_MOVED if finding.moved else LEAD_IF_STILL)

    def _choose(
        self, candidates: list[Candidate], last: Portrait | None
    ) -> tuple[Finding, ReadResult] | None:
        """Choose among boards that look the same, or one board that was taught for several games.

        The first whose pieces lie on it wins, or else the one that leaves least in doubt. `last` is tried
        first, and is kept while a hand covers it.
        """
        candidates = sorted(candidates, key=lambda each: each.portrait is not last)
        self._has_twins, doubts = len(candidates) > 1, dict[Finding, float]()
        for finding in filter(None, (each.confirm() for each in candidates)):
            result = self._read(finding, self._load_reader(finding.portrait), None)
            doubts[finding] = _count_doubts(result)
            under_hand = (
                finding.portrait is last and not finding.moved and result.reading.hint is Hint.COVERED
            )
            if under_hand or not _has_unknown_pieces(result):
                return finding, result
        if not doubts:
            return None
        best = min(doubts, key=doubts.__getitem__)
        return best, result if best is finding else self._read(best, self._load_reader(best.portrait), None)

    def _load_reader(self, portrait: Portrait) -> BoardReader:
        """The reader of this board, which replaces any other in memory."""
        if self._current is None or self._current[0] is not portrait:
            self.release()  # so that two are never in memory at once
            reader = BoardReader(portrait.draw())
            self._current, self._kits = (portrait, reader), {reader.atlas: reader}
        return self._current[1]

    def _read(self, finding: Finding, reader: BoardReader, earlier: Placement | None) -> ReadResult:
        """Register and read the board that was found.

        A board that has not moved starts from its earlier placement, which has its curl.
        """
        placement, pyramid = Placement.flat(reader.atlas, finding.fit.board_plane), finding.fit.pyramid
        near = earlier is not None and earlier.atlas is reader.atlas and placement.lies_on(earlier)
        if not near:
            reader.forget()
        placement, flat, _ = reader.registrar.register(
            pyramid, earlier if near and earlier else placement, near
        )
        return reader.read(pyramid, placement, flat, found=np.ones(1, bool))  # the finder has seen to that

    def _settle_turn(self, finding: Finding, result: ReadResult, lead: int) -> ReadResult:
        """Read the board again another way round, if its pieces plainly fit the game better so."""
        reading = result.reading
        if not (finding.turns and reading.game and reading.pieces and self._current):
            return result
        reader = self._current[1]
        misfits = [
            self.count_misfits(reading.game, _rename_places(reading.pieces, reader.atlas, finding, turn))
            for turn in finding.turns
        ]
        as_read, fewest = self.count_misfits(reading.game, reading.pieces), min(misfits)
        if 2 * fewest >= as_read or as_read - fewest < lead:
            return result
        turned = finding.turn_to(finding.turns[misfits.index(fewest)])
        self._finder.remember(turned)
        return self._read(turned, reader, None)

    def _explain_loss(self, pyramid: Pyramid) -> ReadResult:
        """Say why no board could be located. Nothing is read from one whose position is uncertain."""
        hint, fit = quality.diagnose_no_board(pyramid), self._finder.glimpse(pyramid)
        if hint is Hint.NO_MARKERS and fit and self._current and self._current[0] is fit.template.portrait:
            return decline(Declined(Hint.COVERED), Placement.flat(self._current[1].atlas, fit.board_plane))
        return decline(Declined(hint))


def _drop_outdated(candidates: list[Candidate]) -> list[Candidate]:
    """Of the boards of each kind, keep only those with the same name as the first."""
    names = {each.portrait.kind: each.portrait.name for each in reversed(candidates)}
    return [each for each in candidates if each.portrait.name == names[each.portrait.kind]]


def _has_unknown_pieces(result: ReadResult) -> bool:
    """Whether it may be another board, which was taught in other colours or with other pieces."""
    return _count_doubts(result) > FEW_DOUBTS


def _count_doubts(result: ReadResult) -> float:
    reading = result.reading
    return len(reading.places) if reading.surveyed else np.inf


def _rename_places(pieces: Position, atlas: Atlas, finding: Finding, turn: Plane) -> Position:
    """The same pieces, on the places that are under them if the board lies as `turn`."""
    now, turned = finding.fit.board_plane, finding.fit.template.in_millimetres(turn)
    middles = np.array([middle(atlas.appearance.places[place]) for place, _ in pieces])
    places = (atlas.place_at(x, y) for x, y in turned.to_board(now.to_picture(middles)))
    return Position.of((place or "", piece) for place, (_, piece) in zip(places, pieces, strict=True))
