"""The page's link with the game.

The game's thread and the camera's only hand over frozen values, and never wait. All else happens on the
server's thread.
"""

import socket
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from boardside.engine.referee.messages import Added, Input
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.language import current_language
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.sim import stagehand
from boardside.firmware.sim.practice import PracticeBoard
from boardside.firmware.sim.room import Room
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.web.broadcast import AppContext, Broadcast, Snapshot
from boardside.firmware.web.camera_feed import CameraFeed
from boardside.firmware.web.guard import Guard
from boardside.firmware.web.handler import CommandHandler
from boardside.firmware.web.hub import Client, Hub
from boardside.firmware.web.invitation import Invitation
from boardside.firmware.web.lesson_worker import LessonWorker
from boardside.firmware.web.pairing import Pairing
from boardside.firmware.web.routes import Routes
from boardside.firmware.web.server import Server
from boardside.hardware.camera import Frame
from boardside.hardware.clock import Clock
from boardside.vision.reader import Sight


class Page:
    def __init__(
        self,
        listener: socket.socket,
        folder: Path,
        preferences: Preferences,
        post: Callable[[Input], None],
        clock: Clock,
        library: Library,
        room: Room | None = None,
    ) -> None:
        settings = preferences.settings
        self.port: int = listener.getsockname()[1]
        self.pairing = Pairing(folder, clock.now) if settings.page == "home" else None
        guard = Guard(self.pairing, trust_loopback=settings.oled_driver == "web")
        self._hub, self._clock = Hub(self._handle), clock
        self._lesson_worker = LessonWorker(
            partial(_learnt, folder, library, post, room), self._refresh, room is not None
        )
        routes = Routes(folder, guard, self._hub, self.pairing, self._lesson_worker, self._refresh, library)
        self._server = Server(listener, routes.application())
        household = AppContext(preferences, self.pairing, library, self._lesson_worker, room)
        self._broadcast, self._handler = (
            Broadcast(self._hub, household),
            CommandHandler(self._hub, guard, routes, household, post),
        )
        self._feed = CameraFeed(self._hub, self._server.soon, library, simulated=room is not None)
        self._stagehand = partial(stagehand.follow, room, post=post) if room else None
        self._door = Invitation(self.pairing, self.port)
        self._snapshot: Snapshot | None = None
        self._key: object = None
        self._due = False

    def start(self) -> None:
        self._server.start()

    def close(self) -> None:
        self._server.close()

    # On the game's thread.

    def follow(self, loop: Loop) -> None:
        state, pixels = loop.state, loop.screen.image.tobytes()
        if self._stagehand:
            self._stagehand(state)
        key = (
            replace(state, now=0).with_dialogue(computer_due_since=0),
            pixels,
            state.problem,
            current_language(),
        )
        if key != self._key:
            events = loop.events.get(state.game.name, []) if state.history else []
            self._key = key
            self._snapshot = Snapshot(
                state,
                loop.pack,
                pixels,
                loop.screen.words,
                events,
                len(events),
                loop.moment,
                loop.switched_off,
            )
            if not self._due:
                self._due = True
                self._server.soon(self._refresh)

    def say(self, utterance: Utterance) -> None:
        def tell() -> None:
            for client in self._hub.visitors:
                client.tell("say", asdict(utterance))

        self._server.soon(tell)

    def invite(self) -> None:
        self._door.invite()

    def invitation(self) -> Screen | None:
        return self._door.invitation()

    def withdraw(self) -> None:
        self._door.withdraw()

    # On the camera's thread.

    def look(self, frame: Frame | None, sight: Sight | None) -> None:
        self._lesson_worker.look(frame)
        self._feed.look(frame, sight, self._clock.now())

    # On the server's thread.

    def _refresh(self) -> None:
        self._due = False
        self._feed.refresh()
        if self._snapshot is not None and self._hub.visitors:
            self._broadcast.tell(self._snapshot)

    def _handle(self, client: Client, command: dict[str, Any]) -> None:
        if self._handler.handle(client, command, self._snapshot):
            self._refresh()


def _learnt(
    folder: Path,
    library: Library,
    post: Callable[[Input], None],
    room: Room | None,
    board: OwnBoard,
    practice: PracticeBoard | None,
) -> None:
    """On the worker's thread. A practice board is put on the simulator's table, and is not kept."""
    if room is None:
        board.keep(folder)
    library.expect(board.pack)
    post(Added(board.pack.rules))  # before any reading can name it
    library.add(board)
    if room:
        with room.changing():
            room.lay_out(board.pack.rules.name, board.pack, practice)
