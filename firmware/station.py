"""The live device put together: its drivers, the loop and the page. `play` and `sim` both run one."""

import socket
import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from firmware.config.preferences import Preferences
from firmware.drivers import open_button, open_camera, open_display, open_oops
from firmware.language import set_language
from firmware.own_boards.library import Library, kept_boards
from firmware.runtime.chance import ChanceSource
from firmware.runtime.devices import Eye, Panel
from firmware.runtime.loop import Loop
from firmware.runtime.systemd import Notifier
from firmware.runtime.threads import Live
from firmware.sim.room import Room
from firmware.storage.saved_games import Saved, Store
from firmware.storage.winners import Winners
from firmware.voice.lines import Utterance
from firmware.voice.speech import Speech
from firmware.web.network import LOOPBACK
from hardware.clock import MonotonicClock

if TYPE_CHECKING:
    from firmware.web.page import Page


class Station:
    def __init__(
        self,
        store: Store,
        saved: Saved,
        chance: ChanceSource,
        preferences: Preferences,
        listener: socket.socket | None,
        notifier: Notifier | None = None,
        complaints: Sequence[str] = (),
        room: Room | None = None,
        library: Library | None = None,
    ) -> None:
        """With a `room`, that is what the camera sees."""
        settings, clock, self._preferences = preferences.settings, MonotonicClock(), preferences
        library = library or Library(kept_boards(store.folder))
        speech = Speech(settings.speaker, settings.voice, settings.piper_model) if settings.speaker else None
        self._eye = Eye(lambda: room or open_camera(preferences.settings), library)
        self.panel = Panel(lambda: open_display(preferences.settings))
        button = partial(open_button, settings)
        self.live = live = Live(clock, self._eye, self.panel, button, speech, notifier, complaints)
        live.open_oops = partial(open_oops, settings)
        self.page: Page | None = None
        self.loop = loop = Loop(
            store,
            saved,
            chance,
            live.show,
            self._say,
            settings.house_rules,
            clock.now(),
            dict(settings.computers),
            preferences.sound,
            library,
        )
        loop.winners = Winners(store.folder, lambda: preferences.names)
        loop.watchers.append(lambda loop: preferences.keep_sound(loop.state.sound))
        preferences.on_change.append(self._apply)
        if listener is not None:
            from firmware.web import page  # the server's memory is spent only if there is a page

            self.page = page.Page(listener, store.folder, preferences, live.post, clock, library, room)
            loop.watchers.append(self.page.follow)
            live.on_look = self.page.look
            if self.page.pairing:
                loop.open_door(self.page)

    @property
    def address(self) -> str | None:
        return None if self.page is None else f"http://{LOOPBACK}:{self.page.port}/"

    def _say(self, utterance: Utterance) -> None:
        self.live.say(utterance)
        if self.page:
            self.page.say(utterance)

    def _apply(self, key: str) -> None:
        if key == "language":
            set_language(self._preferences.settings.language)
        else:
            (self.panel if key.startswith("oled") else self._eye).reopen()

    def run(self) -> None:
        """Until `live.stop`, or the menu's "switch off"."""
        if self.page:
            self.page.follow(self.loop)
            self.page.start()
        threading.Thread(target=self.loop.winners.catch_up, name="winners", daemon=True).start()
        try:
            self.live.run(self.loop)
        finally:
            if self.page:
                self.page.close()
