"""Starting the web server, and restarting it on another address.

Importing the server takes a small Pi seconds, so that is done on a thread of its own.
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
    """Owns the `Page` and its listening socket. It is the loop's `Inviter`, even while no page is up."""

    def __init__(self, listener: socket.socket, build: "Callable[[socket.socket], Page]") -> None:
        self.port: int = listener.getsockname()[1]
        self.page: Page | None = None
        self._listener, self._build = listener, build
        self._thread: threading.Thread | None = None
        self._is_serving = self._is_invitation_due = self._has_failed = False

    def build(self) -> None:
        """Build the page at once, on this thread. That is for a page that serves as the screen."""
        self.page = self._build(self._listener)

    def start(self) -> None:
        """Start serving in the background, unless that has begun already. Until then, browsers wait."""
        if self._thread is None:
            self._run_in_background(self._serve)

    def rebind(self, at_home: bool) -> None:
        """Restart in the background, for the home network or for this computer alone."""
        self._is_invitation_due = at_home
        self._run_in_background(lambda: self._rebind(at_home))

    def _run_in_background(self, job: Callable[[], None]) -> None:
        """Run a job on a new thread, once the earlier jobs have finished."""
        earlier = self._thread

        def run_after_earlier() -> None:
            if earlier:
                earlier.join()
            job()

        self._thread = threading.Thread(target=run_after_earlier, name="host", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        page = self.page or self._build(self._listener)
        page.start()
        self.page, self._is_serving = page, True

    def _rebind(self, at_home: bool) -> None:
        self._stop()
        try:
            self._listener, self._has_failed = listen(self.port, at_home), False
        except BadInput as error:
            log.warning("There is no page: %s", error)
            self._has_failed = True
        else:
            self._serve()

    def _stop(self) -> None:
        page, self.page = self.page, None
        if page and self._is_serving:
            page.close()
        self._is_serving = False
        self._listener.close()

    def close(self) -> None:
        if self._thread:
            self._thread.join()
        self._stop()

    @property
    def serving(self) -> "Page | None":
        """The page, while its server is running."""
        return self.page if self._is_serving else None

    # On the game's thread.

    def invite(self) -> None:
        self._is_invitation_due = True

    def invitation(self) -> Screen | None:
        """The pairing screen, or a notice while the page is not yet open to the home network."""
        page = self.serving
        if self._is_invitation_due and not (page and page.pairing):
            return scenes.draw_notice(
                "phone", _("No page. See the log") if self._has_failed else _("One moment...")
            )
        if page and self._is_invitation_due:
            self._is_invitation_due = False
            page.invite()
        return page.invitation() if page else None

    def withdraw(self) -> None:
        self._is_invitation_due = False
        if page := self.serving:
            page.withdraw()
