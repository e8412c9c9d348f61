"""For `--verbose`: a line in the log for each picture that is declined, and each board that is refused."""

import logging

from boardside.engine.reading import Reading, Status
from boardside.engine.referee import State
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.firmware.screens.trouble import describe_refusal

log = logging.getLogger("boardside")


def explain_picture(reading: Reading, pack: GamePack | None, outcome: str = "") -> None:
    """Log why a picture was declined, if it was. `outcome` is added to the line."""
    if reading.hint is not None:
        places = f" [{' '.join(reading.places)}]" * bool(reading.places)
        log.info(
            "picture declined (%s): %s%s%s", reading.hint, explain_hint(reading, pack)[2], places, outcome
        )


class Explanations:
    """Logs each declined picture and refused board once.

    It does so at once, whereas the screen waits in case the players put things right.
    """

    def __init__(self) -> None:
        self._reading: Reading | None = None
        self._refusal: Refusal | None = None

    def follow(self, state: State, pack: GamePack) -> None:
        view, refusal = state.view, state.ruling.refusal
        if view.raw and view.raw != self._reading and view.raw.status is not Status.OK:
            pack_seen = pack if view.raw.game == pack.rules.name else None
            explain_picture(view.raw, pack_seen, "; the referee has all that it needs" * view.clear)
        if refusal and refusal != self._refusal:
            turn = state.playing.match.turn if state.playing else None
            repair = "".join(f"; {pack.words.chore(chore)}" for chore in refusal.repair[:3])
            log.info(
                "board refused (%s): %s%s",
                refusal.rule,
                " ".join(describe_refusal(pack, refusal, turn).split()),
                repair,
            )
        self._reading, self._refusal = view.raw, refusal
