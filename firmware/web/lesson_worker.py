"""Running the steps of a lesson off the server's thread, each with a fresh picture if it needs one."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

from aiohttp import web

from boardside.engine.questions import require_name
from boardside.firmware.language import UserError, _
from boardside.firmware.teach import SETS
from boardside.firmware.teach.steps import STEPS, WITH_A_PICTURE, LessonSession, OnBoardLearnt
from boardside.firmware.web.hub import Client
from boardside.hardware.camera import Frame

PICTURE_S = 5.0
ABANDONED_S = 1800.0
"""A lesson holds a picture of the room, and much memory, so it ends after this long without a step."""

RunInWorker = Callable[[Callable[[], None]], Awaitable[None]]
"""Runs a job on a worker thread."""


class LessonWorker:
    """Runs a `LessonSession` for the pages, one step at a time.

    The simulator's lessons are on a practice board, and need no camera.
    """

    def __init__(self, learnt: OnBoardLearnt, refresh: Callable[[], None], simulated: bool = False) -> None:
        self._is_simulated = simulated
        self._session, self._refresh = LessonSession(learnt), refresh
        self._frame_request: Future[Frame] | None = None
        self._is_next_frame_fresh = False
        """The request came before the frame that is now being captured."""
        self._step: asyncio.Task[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None

    @property
    def photo(self) -> bytes | None:
        return self._session.photo

    def describe(self, sets_in_use: Collection[int]) -> dict[str, object]:
        """Describe the lesson for the page, with the first set of marker cards that no board uses."""
        cards = next((number for number in SETS if number not in sets_in_use), SETS[0])
        return {"cards": cards, **self._session.view, "busy": self._step is not None}

    def on_frame(self, frame: Frame | None) -> None:
        """Hand a frame to the step that is waiting for one. This runs on the camera's thread.

        The first frame after a request is skipped, since it may have been captured before it.
        """
        request, is_fresh = self._frame_request, self._is_next_frame_fresh
        self._is_next_frame_fresh = self._frame_request is not None
        if request and frame is not None and is_fresh:
            with suppress(InvalidStateError):
                request.set_result(frame)

    def start_step(self, client: Client, command: Mapping[str, Any], run_in_worker: RunInWorker) -> None:
        """Start the step that a command names. It is refused while another is running."""
        step = require_name(command, "step", STEPS)
        if self._step is not None:
            raise UserError(_("The lesson has moved on. Look again."))
        self._step = asyncio.create_task(self._run_step(client, step, command, run_in_worker))

    async def _run_step(
        self, client: Client, step: str, command: Mapping[str, Any], run_in_worker: RunInWorker
    ) -> None:
        if self._expiry:
            self._expiry.cancel()
        try:
            frame = (
                await self._wait_for_frame() if step in WITH_A_PICTURE and not self._is_simulated else None
            )
            await run_in_worker(lambda: self._session.take(step, command, frame))
        except TimeoutError:
            client.send("mistake", _("No camera"))
        except web.HTTPError as refusal:
            client.send("mistake", refusal.text)
        finally:
            self._step, self._expiry = None, asyncio.get_running_loop().call_later(ABANDONED_S, self._expire)
            self._refresh()

    async def _wait_for_frame(self) -> Frame:
        self._frame_request = Future()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._frame_request), PICTURE_S)
        finally:
            self._frame_request = None

    def _expire(self) -> None:
        self._session.take("stop", {}, None)
        self._refresh()
