"""`boardside sim`: a table in the browser, photographed for the real vision and the real referee."""

import os
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from boardside.engine.errors import BadInput
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.config.settings import Settings, parse_flags
from boardside.firmware.games.board_files import choose_pack_or_default
from boardside.firmware.language import set_language
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.kept_table import restore_room
from boardside.firmware.station import Station
from boardside.firmware.storage.saved_games import Store
from boardside.firmware.web.network import listen


def run(arguments: Namespace) -> None:
    pack = choose_pack_or_default(arguments.game, arguments.board)
    library = Library(first=OwnBoard(pack))
    flags = parse_flags(arguments)
    with ExitStack() as stack:
        listener = stack.enter_context(_open_listener(arguments.page_port))
        folder = arguments.state or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(closing(Store(folder.absolute())))
        saved = store.open()
        library.take_up(saved)
        asked = pack.rules.name if arguments.game or arguments.board else None
        room = restore_room(store.folder, library, saved, asked, arguments.seed)
        settings = Settings(camera="mock", oled_driver="web", button="web", **flags)
        preferences = Preferences(store.folder, settings, flags)
        set_language(preferences.settings.language)
        station = Station(
            store, saved, ChanceSource(arguments.seed), preferences, library, listener, room=room
        )
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: station.live.stop())
        print(f"The table is at {station.address}\nCtrl-C clears it away.", flush=True)
        if not arguments.no_browser and _has_browser():
            threading.Thread(target=webbrowser.open, args=(station.address,), daemon=True).start()
        station.run()


def _open_listener(port: int | None) -> socket.socket:
    """Listen on the given port. With none given, use the default, or any free port if that is taken."""
    try:
        return listen(Settings.page_port if port is None else port)
    except BadInput:
        if port is not None:
            raise
        return listen(0)


def _has_browser() -> bool:
    """Whether there is a desktop. Without one, Python would start a text browser in this terminal."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
