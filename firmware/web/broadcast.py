"""Telling the pages how the game stands, on the server's thread."""

import base64
from dataclasses import dataclass

from boardside.engine.events import Event
from boardside.engine.referee import State
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import current_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.sim import set_ups, stagehand
from boardside.firmware.sim.room import Room
from boardside.firmware.web import art, scene, words
from boardside.firmware.web.archive import Story
from boardside.firmware.web.hub import Hub
from boardside.firmware.web.lesson_worker import LessonWorker
from boardside.firmware.web.pairing import Pairing

PROTOCOL = 1


@dataclass(frozen=True)
class Snapshot:
    """What the game's thread hands over."""

    state: State
    pack: GamePack
    pixels: bytes
    words: str
    events: list[Event]
    """It only ever grows."""
    told: int
    moment: int
    off: bool


@dataclass(frozen=True)
class AppContext:
    """What the pages show and change, beside the game."""

    preferences: Preferences
    pairing: Pairing | None
    library: Library
    lesson_worker: LessonWorker
    room: Room | None


class Broadcast:
    def __init__(self, hub: Hub, household: AppContext) -> None:
        self._hub, self._household, self._story, self._greeting = hub, household, Story(), ("", 0)

    def tell(self, snapshot: Snapshot) -> None:
        hub, context, state, pack = self._hub, self._household, snapshot.state, snapshot.pack
        if self._greeting != (current_language(), len(state.games)):
            self._greeting = current_language(), len(state.games)
            hub.publish("hello", self._hello(state))
        hub.publish("screen", {"pixels": base64.b64encode(snapshot.pixels).decode(), "words": snapshot.words})
        hub.publish("settings", words.settings(context.preferences, context.pairing))
        if context.room:
            hub.publish("room", _room(context.room, state))
        hub.publish("scene", scene.scene(state, snapshot.moment, pack))
        hub.publish("story", self._story.lines(snapshot.events[: snapshot.told], pack))
        hub.publish("off", snapshot.off)
        if hub.wanted("lesson"):
            hub.publish("lesson", context.lesson_worker.view(context.library.card_sets))
        else:  # a page that wants it later must not first be told of an older lesson
            hub.retract("lesson")
        if hub.wanted("moves"):
            hub.publish("moves", scene.destinations(state, pack))

    def _hello(self, state: State) -> dict[str, object]:
        context = self._household
        return {
            "protocol": PROTOCOL,
            "simulator": context.room is not None,
            "speaks": context.preferences.settings.oled_driver == "web",
            "language": current_language(),
            "words": words.page_words(),
            "levels": words.levels(),
            "cards": context.lesson_worker.view(context.library.card_sets)["cards"],
            "games": {name: art.layout(context.library.pack_named(name)) for name in state.games},
        }


def _room(room: Room, state: State) -> dict[str, object]:
    teams = set_ups.teams_on(room.things.pack, stagehand.planned(room, state))
    return room.describe() | {"tidy": stagehand.can_tidy(room, state), "teams": teams}
