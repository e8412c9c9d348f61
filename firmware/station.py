"""The live device put together: its drivers, the loop and the page. `play` and `sim` both run one."""

import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from boardside.engine.referee.judging.stages import Stage
from boardside.firmware.config.preferences import Preferences
from boardside.firmware.drivers import open_button, open_camera, open_display, open_oops
from boardside.firmware.language import _, set_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import Eye, Panel
from boardside.firmware.runtime.film import FilmEye, FilmOperator
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.systemd import Notifier
from boardside.firmware.runtime.threads import NO_FILM, NO_STREAM, STARTING, Live
from boardside.firmware.sim.room import Room
from boardside.firmware.storage.index import Index
from boardside.firmware.storage.saved_games import Saved, Store
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.voice.speech import Speech
from boardside.firmware.web.host import Host
from boardside.firmware.web.network import LOOPBACK
from boardside.hardware.camera import Frame
from boardside.hardware.clock import MonotonicClock
from boardside.hardware.pi_camera import FOCUS_TIMEOUT_S, LOAD_TIMEOUT_S
from boardside.hardware.stream_address import StreamAddress
from boardside.vision.reader import Sight

if TYPE_CHECKING:
    from boardside.firmware.web.page import Page


class Station:
    def __init__(
        self,
        store: Store,
        saved: Saved,
        chance: ChanceSource,
        preferences: Preferences,
        library: Library,
        listener: socket.socket | None,
        notifier: Notifier | None = None,
        complaints: Sequence[str] = (),
        room: Room | None = None,
        page_later: bool = False,
    ) -> None:
        """With a `room`, that is what the camera sees. With `page_later`, the reader starts first."""
        settings, clock, self._preferences = preferences.settings, MonotonicClock(), preferences
        speech = Speech(settings.speaker, settings.voice, settings.piper_model) if settings.speaker else None
        self._eye = (
            FilmEye(settings.camera, library)
            if isinstance(settings.camera, Path)
            else Eye(lambda: room or open_camera(preferences.settings), library)
        )
        self.panel = Panel(lambda: open_display(preferences.settings))
        button = partial(open_button, settings)
        complaints = [*complaints, *filter(None, [_(preferences.complaint)])]
        self.live = live = Live(clock, self._eye, self.panel, button, speech, notifier, complaints)
        live.loading_s = LOAD_TIMEOUT_S + FOCUS_TIMEOUT_S if settings.camera == "pi" else 0
        if isinstance(settings.camera, StreamAddress):
            live.camera_trouble = NO_STREAM
        if isinstance(self._eye, FilmEye):
            live.camera_trouble = NO_FILM
            live.handle = FilmOperator(self._eye, chance, self._film_has_ended).handle
        self.on_film_end: Callable[[float], None] | None = None
        """Told the film's length in seconds."""
        live.open_oops = partial(open_oops, settings)
        self._host: Host | None = None  # the loop offers a saved game aloud as it is made
        self.loop = loop = Loop(
            store,
            saved,
            chance,
            library,
            live.show,
            self._say,
            settings.house_rules,
            clock.now(),
            dict(settings.computers),
            preferences.sound,
            _(STARTING),
        )
        loop.index, loop.aim = Index(store.folder, lambda: preferences.names), partial(self._eye.aim, library)
        loop.state, loop.keep_choices = (
            loop.state.with_settings(names=preferences.names),
            preferences.keep_choices,
        )
        loop.watchers.append(lambda loop: preferences.keep_sound(loop.state.settings.sound))
        preferences.on_change.append(self._apply)

        def page_on(listener: socket.socket) -> "Page":
            from boardside.firmware.web.page import (
                Page,
            )  # the server's memory is spent only if there is a page

            page = Page(listener, store.folder, preferences, live.post, clock, library, room)
            page.follow(loop)  # so that it has something to tell its first visitor
            return page

        self._host = Host(listener, page_on) if listener else None
        self._indexing = threading.Thread(target=self._index, name="index", daemon=True)
        loop.watchers.append(self._follow)
        if self._host:
            live.on_look, loop.open_page = self._look, self._open_page
            loop.open_door(self._host)
            may_open = preferences.may_open and room is None
            loop.state = loop.state.with_settings(may_pair=settings.page == "home", may_open=may_open)
            if not page_later:
                self._host.build()

    @property
    def page(self) -> "Page | None":
        return self._host.page if self._host else None

    @property
    def address(self) -> str | None:
        return f"http://{LOOPBACK}:{self._host.port}/" if self._host else None

    def _follow(self, loop: Loop) -> None:
        """What can wait does so until the reader has started."""
        if not loop.busy and self._indexing.ident is None:
            self._indexing.start()
            if self._host:
                self._host.start()
        if self._host and (page := self._host.serving):
            page.follow(loop)

    def _film_has_ended(self, length_s: float) -> None:
        if self.loop.state.ruling.stage is not Stage.OVER:  # a winner says it better
            self.loop.announce("camera", _("The film has ended"))
        if self.on_film_end:
            self.on_film_end(length_s)

    def _index(self) -> None:
        with suppress(OSError):
            self.loop.index.entries()

    def _look(self, frame: Frame | None, sight: Sight | None) -> None:
        if self._host and (page := self._host.serving):
            page.look(frame, sight)

    def _open_page(self, opening: bool) -> None:
        self._preferences.open_page(opening)
        if self._host:
            self._host.move(opening)

    def _say(self, utterance: Utterance) -> None:
        self.live.say(utterance)
        if self._host and (page := self._host.serving):
            page.say(utterance)

    def _apply(self, key: str) -> None:
        if key == "language":
            set_language(self._preferences.settings.language)
        else:
            (self.panel if key.startswith("oled") else self._eye).reopen()

    def run(self) -> None:
        """Until `live.stop`, or the menu's "switch off"."""
        if self._host and self.page:
            self._host.start()
        try:
            self.live.run(self.loop)
        finally:
            if self._host:
                self._host.close()
