"""Dots by what a child sees there: the pictures around them, and the travellers near them."""

from dataclasses import dataclass

from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.pieces import FIGURES
from boardside.engine.position import Position
from boardside.firmware.games.souvenirs.board_art import list_sights_by
from boardside.firmware.games.souvenirs.words import SouvenirsWords
from boardside.firmware.language import N_, _, format_message, join_with_and, ngettext

SIGHTS = {
    "canoe": N_("the canoe"),
    "tent": N_("the tent"),
    "fish": N_("the fish"),
    "campfire": N_("the campfire"),
    "vase": N_("the vase"),
    "museum": N_("the museum"),
    "dinosaur": N_("the dinosaur"),
    "crown": N_("the crown"),
    "trophy": N_("the trophy"),
    "helmet": N_("the helmet"),
    "snowman": N_("the snowman"),
    "sled": N_("the sled"),
}


def count_hops(count: int) -> str:
    return ngettext("one hop", "{count} hops", count).format(count=count)


@dataclass(frozen=True)
class Landmarks:
    """Names the dots of one board. The dot's own name comes last, for a grown-up."""

    _board: Board
    _words: SouvenirsWords
    _has_sights: bool
    """Whether the built-in board's pictures are printed."""

    def spoken(self, dot: str, position: Position | None = None) -> str:
        """A dot by its pictures, and by the nearest traveller in `position`."""
        facts = []
        if self._has_sights and (sights := list_sights_by(self._board, dot)):
            names = join_with_and([_(SIGHTS[thing]) for thing in sights])
            facts.append(format_message(_("by {sights}"), sights=names))
        travellers = [
            (self._board.distance(dot, at), piece) for at, piece in position or () if piece in FIGURES
        ]
        if travellers:
            hops, piece = min(travellers)
            text, facts = (_("{hops} from {player}"), facts) if hops else (_("where {player} stands"), [])
            facts.append(
                text.format(hops=count_hops(hops), player=self._words.player(piece.partition(":")[2]))
            )
        if not facts:
            return _("dot {dot}").format(dot=dot.upper())
        return _("the dot {where}, {dot}").format(where=", ".join(facts), dot=dot.upper())
