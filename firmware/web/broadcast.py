"""Publishing the state of the game to the open pages, on the server's thread."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass

from boardside.engine.events import Event
from boardside.engine.referee import State
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import current_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.sim import set_ups, stagehand
from boardside.firmware.sim.room import Room
from boardside.firmware.taught.board import Taught
from boardside.firmware.web import art, scene, words
from boardside.firmware.web.archive import Story
from boardside.firmware.web.hub import Hub
from boardside.firmware.web.lesson_worker import LessonWorker
from boardside.firmware.web.own_board import put_on_photograph
from boardside.firmware.web.pairing import Pairing

PROTOCOL = 1


@dataclass(frozen=True)
class Snapshot:
    """The game at one instant, as the game's thread hands it to the server's."""

    state: State
    pack: GamePack
    pixels: bytes
    words: str
    events: list[Event]
    """The loop's own list. It only ever grows, so the first `event_count` are safe to read."""
    event_count: int
    moment: int
    """`Loop.moment`. A page sends it back with a command, to show which state it was looking at."""
    is_off: bool


@dataclass(frozen=True)
class AppContext:
    """Everything besides the game that the pages show and change."""

    preferences: Preferences
    pairing: Pairing | None
    library: Library
    lesson_worker: LessonWorker
    room: Room | None


class Broadcast:
    """Turns snapshots into the hub's messages."""

    def __init__(self, hub: Hub, context: AppContext) -> None:
        self._hub, self._context = hub, context
        self._story = Story()
        self._hello_key: object = None
        """The language, the number of games and the taught boards in the last "hello"."""

    def publish(self, snapshot: Snapshot) -> None:
        hub, context, state, pack = self._hub, self._context, snapshot.state, snapshot.pack
        taught = context.library.taught_in_view
        if self._hello_key != (key := (current_language(), len(state.games), taught)):
            self._hello_key = key
            hub.publish("hello", self._build_hello(state, taught))
        hub.publish("screen", {"pixels": base64.b64encode(snapshot.pixels).decode(), "words": snapshot.words})
        hub.publish("settings", words.describe_settings(context.preferences, context.pairing))
        if context.room:
            hub.publish("room", _describe_room(context.room, state))
        hub.publish("scene", scene.build_scene(state, snapshot.moment, pack))
        hub.publish("story", self._story.update(snapshot.events[: snapshot.event_count], pack))
        hub.publish("off", snapshot.is_off)
        if hub.is_wanted("lesson"):
            hub.publish("lesson", context.lesson_worker.describe(context.library.card_sets))
        else:  # or a page that subscribes later would first get an old lesson
            hub.retract("lesson")
        if hub.is_wanted("moves"):
            hub.publish("moves", scene.find_destinations(state, pack))

    def _build_hello(self, state: State, taught: Mapping[str, Taught]) -> dict[str, object]:
        """The first message that a page gets: its words, and the layout of every game."""
        context, layouts = self._context, {}
        for name in state.games:
            layout = art.describe_layout(pack := context.library.pack_named(name))
            layouts[name] = put_on_photograph(layout, pack, taught[name]) if name in taught else layout
        return {
            "protocol": PROTOCOL,
            "simulator": context.room is not None,
            "speaks": context.preferences.settings.oled_driver == "web",
            "language": current_language(),
            "words": words.translate_page_words(),
            "levels": words.list_seat_choices(),
            "cards": context.lesson_worker.describe(context.library.card_sets)["cards"],
            "games": layouts,
        }


def _describe_room(room: Room, state: State) -> dict[str, object]:
    teams = set_ups.count_teams(room.piece_box.pack, stagehand.plan_set_up(room, state))
    return room.describe() | {"tidy": stagehand.may_tidy(room, state), "teams": teams}
