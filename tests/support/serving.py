"""The real station on its threads, served on a loopback port, and a plain client for it."""

import asyncio
import functools
import json
import threading
from contextlib import asynccontextmanager, closing, contextmanager
from unittest import mock

import aiohttp

from boardside.engine.referee import transitions
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.config.settings import Settings
from boardside.firmware.games import all_games
from boardside.firmware.language import set_language
from boardside.firmware.own_boards.library import Library, kept_boards
from boardside.firmware.runtime import threads
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim import stagehand
from boardside.firmware.sim.kept_table import restore_room
from boardside.firmware.sim.room import Room
from boardside.firmware.station import Station
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.web.network import listen
from boardside.vision import watcher
from tests.support.perfect_rig import read_perfectly

PATIENCE_S = 60
DOUBLE_PRESS_S = 0.1
"""Shorter than a family's, so that a test need not wait between presses."""


@contextmanager
def served(
    folder, simulator=False, game=None, draws=None, camera=None, port=0, reads_perfectly=False, **settings
):
    """Without `simulator` it is `play`, and its camera happens to look at `station.room`."""
    room, chance = Room(game or "migration", all_games(), seed=1), ChanceSource(1)
    for name, values in (draws or {}).items():
        chance.give(name, values)
    devices = {"camera": "mock", "oled_driver": "web" if simulator else "mock", "button": "mock"}
    with (
        closing(Store(folder)) as store,
        mock.patch("boardside.firmware.station.open_camera", return_value=camera or room),
        mock.patch.object(transitions, "DOUBLE_PRESS_S", DOUBLE_PRESS_S),
        mock.patch.object(stagehand, "DOUBLE_PRESS_S", DOUBLE_PRESS_S),
        mock.patch.multiple(threads, FAREWELL_S=0.3, FRAME_S=0.05),
        mock.patch.object(watcher, "STILL_S", 0.05),
    ):
        saved, preferences = store.open(), Preferences(folder, Settings(**devices | settings))
        set_language(preferences.settings.language)
        library = Library(kept_boards(folder))
        room = restore_room(folder, Library(), saved, game, 1) if simulator else room
        station = Station(
            store, saved, chance, preferences, library, listen(port), room=room if simulator else None
        )
        station.room, station.preferences, station.chance = room, preferences, chance
        if reads_perfectly:
            station.live._camera.look = lambda clock: _read_room(room)
        thread = threading.Thread(target=station.run)
        thread.start()
        try:
            yield station
        finally:
            station.live.stop()
            thread.join()
            set_language("en")


def _read_room(room):
    with room._lock:
        game = room.piece_box.pack.rules
        return read_perfectly(game, game.dressed(room.piece_box.position))


def in_asyncio(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 2 * PATIENCE_S))

    return run


def session(station, **options):
    return aiohttp.ClientSession(station.address, cookie_jar=aiohttp.CookieJar(unsafe=True), **options)


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.02)


class Client:
    def __init__(self, socket):
        self.socket, self.latest, self.heard = socket, {}, []

    async def listen(self):
        async for received in self.socket:
            data = {"photo": received.data} if isinstance(received.data, bytes) else json.loads(received.data)
            self.latest |= data
            self.heard.append(data)

    async def send(self, do, **details):
        await self.socket.send_json({"do": do, **details})

    async def gets(self, kind, fits=lambda value: True):
        await until(lambda: kind in self.latest and fits(self.latest[kind]))
        return self.latest[kind]

    async def awaits(self, what):
        return await self.gets("scene", lambda scene: scene["awaits"] == what)

    async def press(self, then):
        await asyncio.sleep(1.5 * DOUBLE_PRESS_S)  # or it would count as a double press
        await self.send("press")
        return await self.awaits(then)

    async def error(self, do, **details):
        self.latest.pop("error", None)
        await self.send(do, **details)
        return await self.gets("error")


@asynccontextmanager
async def visiting(http):
    async with http.ws_connect("/live") as socket:
        visitor = Client(socket)
        visitor.listening = asyncio.create_task(visitor.listen())
        try:
            yield visitor
        finally:
            visitor.listening.cancel()


def lay(station, position):
    with station.room.changing():
        station.room.piece_box.arrange_as(position)
