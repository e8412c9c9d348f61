"""The real loop, screens and voice, with a camera that reads every board perfectly and draws no picture."""

from types import SimpleNamespace

from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.sim.rig import Rig


class PerfectRig(Rig):
    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)
        self._reading = Reading(Status.NO_BOARD, hint=Hint.NO_MARKERS)
        self.eye = SimpleNamespace(
            look=lambda clock: self._reading, blink=lambda: None, aim=lambda _: None, frame=None
        )

    def show_board(self, game, position):
        """A piece that is carried about hides what it stands on."""
        portable = self.library.pack_named(game).rules.portable
        covered = {place for place, piece in position if piece in portable}
        shown = Position.of(item for item in position if item[1] in portable or item[0] not in covered)
        self._moving, self._lying, self._reading = False, (game, position), Reading(Status.OK, game, shown)

    def show_hand(self, game, position, place):
        self.stir()
