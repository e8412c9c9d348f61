"""Draughts' tips for a first game, and its word for each player at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardside.engine.games.draughts.rules import (
    KING,
    MAN,
    MEN_A_SIDE,
    OPPONENT,
    DraughtsMatch,
    count_pieces_of,
)
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.firmware.games.base.coach import Coach, Tip
from boardside.firmware.games.base.pictures import Pictures
from boardside.firmware.language import N_, _, ngettext
from boardside.firmware.screens.icons import icon

PICTURE = 36
TIPS = {
    "step": (
        N_("One square forwards, corner to corner"),
        N_("Move one piece one square forwards, corner to corner."),
    ),
    "goal": (
        N_("Jump all their pieces to win"),
        N_("To win, jump over all the other side's pieces, or leave it with no move."),
    ),
    "jump": (
        N_("Jump over it, and take it off"),
        N_("Jump over the other side's piece to the empty square behind it, and then take that piece off."),
    ),
    "again": (N_("If you can jump again, go on"), N_("If the same piece can jump again, it keeps going.")),
    "crown": (N_("The far row makes a king"), N_("A piece that reaches the far row becomes a king.")),
    "king": (N_("Kings go backwards too"), N_("A king moves and jumps backwards too.")),
    "draw": (
        N_("Stuck? The menu has a draw"),
        N_("Nobody is getting anywhere. You can hold the button, and agree a draw."),
    ),
}
"""Each tip by name, as it is written and as it is spoken."""


@dataclass(frozen=True)
class DraughtsCoach(Coach):
    """Gives a tip as each rule first matters, and praises a player's captures."""

    _pictures: Pictures

    def tips(self, match: DraughtsMatch, ruling: Ruling) -> Iterator[Tip]:
        if ruling.stage is not Stage.MOVE:
            return
        side, turns = match.turn or match.players[0], match.turns.values()
        man, king = (self._pictures.icon(piece[side], PICTURE) for piece in (MAN, KING))
        ends = ((match.board[turn.route[0]], turn.route[-1]) for turn in turns)
        candidates = (
            ("draw", icon("equal", PICTURE), match.is_stalled),
            ("jump", icon("hop", PICTURE), match.must_jump),
            ("again", icon("hop", PICTURE), any(len(turn.captured) > 1 for turn in turns)),
            ("king", king, match.position.places_of(KING[side])),
            ("crown", king, any(end in match.layout.crownings for end in ends)),
            ("step", man, not match.must_jump),
            ("goal", icon("cup", PICTURE), True),
        )
        yield from (
            Tip(name, picture, *map(_, TIPS[name])) for name, picture, applies in candidates if applies
        )

    def praise(self, match: DraughtsMatch, player: str) -> str:
        if not (captured := MEN_A_SIDE - count_pieces_of(match.position, OPPONENT[player])):
            return super().praise(match, player)
        text = ngettext("{player} captured a piece", "{player} captured {count} pieces", captured)
        return text.replace("{count}", str(captured))
