"""Putting the page up, and putting it up afresh on another address. It is the loop's `Door`.

Loading the server takes a small Pi seconds, so that is done on a thread of its own.
"""

import logging
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from boardside.engine.errors import BadInput
from boardside.firmware.language import _
from boardside.firmware.screens import scenes
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.web.network import listen

if TYPE_CHECKING:
    from boardside.firmware.web.page import Page

log = logging.getLogger("boardside")


class Host:
    def __init__(self, listener: socket.socket, build: "Callable[[socket.socket], Page]") -> None:
        self.port: int = listener.getsockname()[1]
        self.page: Page | None = None
        self._listener, self._build = listener, build
        self._thread: threading.Thread | None = None
        self._serving = self._inviting = self._failed = False

    def build(self) -> None:
        """At once, for a page that is the screen."""
        self.page = self._build(self._listener)

    def start(self) -> None:
        """It does nothing the second time. Until the page is up, browsers wait."""
        if self._thread is None:
            self._aside(self._serve)

    def move(self, at_home: bool) -> None:
        self._inviting = at_home
        self._aside(lambda: self._move(at_home))

    def _aside(self, job: Callable[[], None]) -> None:
        earlier = self._thread

        def in_turn() -> None:
            if earlier:
                earlier.join()
            job()

        self._thread = threading.Thread(target=in_turn, name="host", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        page = self.page or self._build(self._listener)
        page.start()
        self.page, self._serving = page, True

    def _move(self, at_home: bool) -> None:
        self._stop()
        try:
            self._listener, self._failed = listen(self.port, at_home), False
        except BadInput as error:
            log.warning("There is no page: %s", error)
            self._failed = True
        else:
            self._serve()

    def _stop(self) -> None:
        page, self.page = self.page, None
        if page and self._serving:
            page.close()
        self._serving = False
        self._listener.close()

    def close(self) -> None:
        if self._thread:
            self._thread.join()
        self._stop()

    @property
    def serving(self) -> "Page | None":
        return self.page if self._serving else None

    # On the game's thread.

    def invite(self) -> None:
        self._inviting = True

    def invitation(self) -> Screen | None:
        page = self.serving
        if self._inviting and not (page and page.pairing):
            return scenes.notice("phone", _("No page. See the log") if self._failed else _("One moment..."))
        if page and self._inviting:
            self._inviting = False
            page.invite()
        return page.invitation() if page else None

    def withdraw(self) -> None:
        self._inviting = False
        if page := self.serving:
            page.withdraw()
