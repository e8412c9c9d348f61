"""The real loop, screens and voice, with a camera that reads every board perfectly and draws no picture."""

from boardside.engine.position import Position
from boardside.engine.reading import Hint, Reading, Status
from boardside.firmware.sim.rig import Rig


def read_perfectly(game, position):
    """A piece that is carried about hides what it stands on."""
    covered = {place for place, piece in position if piece in game.portable}
    shown = Position.of(item for item in position if item[1] in game.portable or item[0] not in covered)
    return Reading(Status.OK, game.name, shown)


class PerfectRig(Rig):
    """Only a picture that it is given, with `show`, goes through the real reader."""

    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)
        self._reading = Reading(Status.NO_BOARD, hint=Hint.NO_MARKERS)
        self._look, self.managed_camera.look = self.managed_camera.look, self._read

    def _read(self, clock):
        is_working = self.camera._plugged and self.managed_camera.fault is None
        return self._reading if self._reading and is_working else self._look(clock)

    def show(self, frame):
        self._reading = None
        super().show(frame)

    def show_board(self, game, position):
        self._is_moving, self._laid_out = False, (game, position)
        self._reading = read_perfectly(self.library.pack_named(game).rules, position)

    def show_hand(self, game, position, place):
        self.set_moving()
