"""The page's link with the game.

The game's thread and the camera's only hand over frozen values, and never wait. All else happens on the
server's thread.
"""

import asyncio
import base64
import socket
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from engine.errors import BadInput
from engine.events import Event
from engine.referee import State
from engine.referee.messages import Added, Input
from firmware.games import everybody, pack_for, remember
from firmware.language import _, current_language
from firmware.library import Library, OwnBoard
from firmware.loop import Loop
from firmware.preferences import Preferences
from firmware.screens import scenes
from firmware.screens.canvas import Screen
from firmware.screens.pairing import pairing_screen
from firmware.sim.room import Room
from firmware.voice.lines import Utterance
from firmware.web import art, classroom, network, orders, scene, words
from firmware.web.archive import Story
from firmware.web.guard import Guard
from firmware.web.hub import ON_REQUEST, Hub, Visitor
from firmware.web.pairing import Pairing
from firmware.web.routes import Routes
from firmware.web.server import Server
from firmware.web.teacher import Teacher
from firmware.web.viewfinder import Glimpse
from hardware.camera import Frame
from hardware.clock import Clock
from vision.reader import Sight

PROTOCOL = 1
GLIMPSE_EVERY_S = 0.3
ORDERS = (*orders.FOR_THE_REFEREE, "want", "set", "name", "forget")


@dataclass(frozen=True)
class _Snapshot:
    state: State
    pixels: bytes
    words: str
    events: list[Event]
    """It only ever grows."""
    told: int
    moment: int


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
        self._preferences, self._post, self._clock, self._room = preferences, post, clock, room
        self.port: int = listener.getsockname()[1]
        self.pairing = Pairing(folder, clock.now) if settings.page == "home" else None
        self._guard = Guard(self.pairing, trust_loopback=settings.oled_driver == "web")
        self._hub, self._story = Hub(self._obey), Story()
        self._library, self._folder = library, folder
        self._teacher = Teacher(self._learnt, self._refresh)
        self._routes = Routes(folder, self._guard, self._hub, self.pairing, self._teacher, self._refresh)
        self._server = Server(listener, self._routes.application())
        self._snapshot: _Snapshot | None = None
        self._key: object = None
        self._due, self._greeting = False, ("", 0)
        self._invitation: Screen | None = None
        self._watched, self._glimpsed_at, self._glimpsed = False, float("-inf"), (0, 0, "")

    def start(self) -> None:
        self._server.start()

    def close(self) -> None:
        self._server.close()

    # On the game's thread.

    def follow(self, loop: Loop) -> None:
        state, pixels = loop.state, loop.screen.image.tobytes()
        key = replace(state, now=0, calm_since=0), pixels, state.problem, current_language()
        if key != self._key:
            events = loop.events.get(state.game.name, []) if state.history else []
            self._key = key
            self._snapshot = _Snapshot(state, pixels, loop.screen.words, events, len(events), loop.moment)
            if not self._due:
                self._due = True
                self._server.soon(self._refresh)

    def say(self, utterance: Utterance) -> None:
        def tell() -> None:
            for visitor in self._hub.visitors:
                visitor.tell("say", asdict(utterance))

        self._server.soon(tell)

    def invite(self) -> None:
        assert self.pairing is not None
        self.pairing.offer()
        if address := network.home_address():
            self._invitation = pairing_screen(address, self.port, self.pairing.code or "")
        else:
            self._invitation = scenes.notice("phone", _("No network. Check the Wi-Fi"))

    def invitation(self) -> Screen | None:
        return self._invitation if self.pairing and self.pairing.code else None

    def withdraw(self) -> None:
        if self.pairing:
            self.pairing.withdraw()

    # On the camera's thread.

    def look(self, frame: Frame | None, sight: Sight | None) -> None:
        self._teacher.look(frame)
        now = self._clock.now()
        # The simulator gives the same frame until something changes. A camera's are all new.
        key = id(frame), id(sight), current_language()
        stale = self._room is None or key != self._glimpsed
        if self._watched and stale and now - self._glimpsed_at >= GLIMPSE_EVERY_S:
            self._glimpsed_at, self._glimpsed = now, key
            glimpse = None if frame is None else Glimpse.of(frame, sight)
            photo = glimpse.jpeg() if glimpse else b""
            notes = glimpse.notes() if glimpse else {"ok": False, "verdict": _("No camera")}
            self._server.soon(lambda: self._show_glimpse(photo, notes))

    # On the worker's thread.

    def _learnt(self, board: OwnBoard) -> None:
        board.keep(self._folder)
        self._post(Added(remember(board.pack).rules))  # before any reading can name it
        self._library.add(board)

    # On the server's thread.

    def _show_glimpse(self, photo: bytes, notes: dict[str, object]) -> None:
        if self._watched:
            self._hub.publish("photo", photo)
            self._hub.publish("camera", notes)

    def _refresh(self) -> None:
        self._due = False
        hub, snapshot, preferences = self._hub, self._snapshot, self._preferences
        self._watched = hub.wanted("camera")
        if not self._watched:  # no picture of the room is kept for longer than somebody looks
            self._glimpsed = (0, 0, "")
            hub.retract("photo")
            hub.retract("camera")
        if snapshot is None or not hub.visitors:
            return
        state = snapshot.state
        if self._greeting != (current_language(), len(state.games)):
            self._greeting = current_language(), len(state.games)
            hub.publish("hello", self._hello(state))
        hub.publish("screen", {"pixels": base64.b64encode(snapshot.pixels).decode(), "words": snapshot.words})
        hub.publish("settings", words.settings(preferences, self.pairing))
        if self._room:
            hub.publish("room", self._room.describe() | {"tidy": orders.can_tidy(self._room, state)})
        hub.publish("scene", scene.scene(state, snapshot.moment))
        hub.publish("story", self._story.lines(state.game, snapshot.events[: snapshot.told]))
        if hub.wanted("lesson"):
            hub.publish("lesson", self._teacher.view(self._library.card_sets))
        if hub.wanted("moves"):
            hub.publish("moves", scene.destinations(state))

    def _hello(self, state: State) -> dict[str, object]:
        return {
            "protocol": PROTOCOL,
            "simulator": self._room is not None,
            "speaks": self._preferences.settings.oled_driver == "web",
            "language": current_language(),
            "words": words.page_words(),
            "games": {name: art.layout(pack_for(name)) for name in state.games},
        }

    def _save(self, save: Callable[[], bool], visitor: Visitor) -> None:
        def done(saved: asyncio.Future[bool]) -> None:
            if not saved.cancelled() and not saved.result():
                visitor.tell("error", _("Changed for now, but the disk will not keep it."))

        asyncio.get_running_loop().run_in_executor(None, save).add_done_callback(done)

    def _obey(self, visitor: Visitor, order: dict[str, Any]) -> None:
        do = orders.named(
            order, "do", (*ORDERS, *(orders.FOR_THE_ROOM if self._room else ("teach", "blank")))
        )
        if self._snapshot is None:
            raise BadInput("the referee is starting")
        state = self._snapshot.state
        if do in orders.FOR_THE_REFEREE:
            for given in orders.referee_inputs(order, state, self._snapshot.moment):
                self._post(given)
            return
        if do == "want":
            wants = {kind for kind in ON_REQUEST if order.get(kind) is True}
            visitor.wants = frozenset(wants | ({"photo"} if "camera" in wants else set()))
            visitor.behind.set()
        elif do == "teach":
            self._teacher.ask(visitor, order, self._routes.work)
        elif do == "blank":
            visitor.tell("blank", classroom.blank(order))
        elif do == "set":
            self._preferences.set(order.get("key"), order.get("value"))
            self._save(self._preferences.save, visitor)
        elif do == "name":
            self._preferences.rename(orders.named(order, "player", everybody()), order.get("name"))
            self._save(self._preferences.save, visitor)
        elif do == "forget" and self.pairing:
            self.pairing.forget_all()
            self._save(self.pairing.save, visitor)
            for each in self._hub.visitors:
                if not self._guard.is_paired(each.request):
                    each.drop()
        elif self._room:
            with self._room.changing():
                orders.change_room(order, self._room, state, self._post)
        self._refresh()
