"""The same game on the host's mock hardware: what the camera is to see, and what the device should do."""

import base64
from collections import defaultdict

import cv2

from boardside import MockTable
from boardside.engine.events import Drew
from boardside.firmware.storage.journal import read_journal
from boardside.firmware.storage.saved_games import saved_games

GAME = "migration"


class Twin(MockTable):
    def __init__(self, folder):
        super().__init__(folder)
        self._folder = folder
        self.set_up(GAME)

    @property
    def events(self):
        return tuple(e for path in saved_games(self._folder).values() for e in read_journal(path).events)

    def photograph(self):
        """A JPEG in base64, with its width and height."""
        frame = self._rig.camera.capture()
        jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
        return base64.b64encode(jpeg).decode(), frame.shape[1], frame.shape[0]

    def share_luck(self, events):
        """The real device rolls its own dice, so the twin's are loaded to fall as they did in `events`."""
        draws = defaultdict(list)
        for event in events[len(self.events) :]:
            if isinstance(event, Drew):
                draws[event.name].append(event.value)
        return self.load_dice(*draws.pop("dice", ()), **draws) if draws else self

    def make_a_move(self):
        match = self._rig.loop.state.history.match
        board = next(board for board in match.boards() if board != match.position)
        return self.show(self._rig.loop.state.game.dressed(board).to_json())
