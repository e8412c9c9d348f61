"""Runs the steps of a lesson off the server's thread, each with a fresh picture if it needs one."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

from aiohttp import web

from boardside.engine.questions import named
from boardside.firmware.language import Complaint, _
from boardside.firmware.teach import SETS
from boardside.firmware.teach.steps import STEPS, WITH_A_PICTURE, Learnt, LessonSession
from boardside.firmware.web.hub import Client
from boardside.hardware.camera import Frame

PICTURE_S = 5.0
ABANDONED_S = 1800.0
"""A lesson holds a picture of the room, and much memory, so it ends after this long without a step."""

Work = Callable[[Callable[[], None]], Awaitable[None]]


class LessonWorker:
    def __init__(self, learnt: Learnt, refresh: Callable[[], None], simulated: bool = False) -> None:
        """The simulator's lessons are on a practice board, and need no camera."""
        self._simulated = simulated
        self._session, self._refresh = LessonSession(learnt), refresh
        self._wanted: Future[Frame] | None = None
        self._under_way = False
        self._step: asyncio.Task[None] | None = None
        self._ending: asyncio.TimerHandle | None = None

    @property
    def photo(self) -> bytes | None:
        return self._session.photo

    def view(self, sets_in_use: Collection[int]) -> dict[str, object]:
        cards = next((number for number in SETS if number not in sets_in_use), SETS[0])
        return {"cards": cards, **self._session.view, "busy": self._step is not None}

    def look(self, frame: Frame | None) -> None:
        """On the camera's thread. The frame that was on its way when one was asked for may be too old."""
        wanted, stale, self._under_way = self._wanted, not self._under_way, self._wanted is not None
        if wanted and frame is not None and not stale:
            with suppress(InvalidStateError):
                wanted.set_result(frame)

    def ask(self, client: Client, command: Mapping[str, Any], work: Work) -> None:
        step = named(command, "step", STEPS)
        if self._step is not None:
            raise Complaint(_("The lesson has moved on. Look again."))
        self._step = asyncio.create_task(self._take(client, step, command, work))

    async def _take(self, client: Client, step: str, command: Mapping[str, Any], work: Work) -> None:
        if self._ending:
            self._ending.cancel()
        try:
            frame = await self._picture() if step in WITH_A_PICTURE and not self._simulated else None
            await work(lambda: self._session.take(step, command, frame))
        except TimeoutError:
            client.tell("mistake", _("No camera"))
        except web.HTTPError as refusal:
            client.tell("mistake", refusal.text)
        finally:
            self._step, self._ending = None, asyncio.get_running_loop().call_later(ABANDONED_S, self._end)
            self._refresh()

    async def _picture(self) -> Frame:
        self._wanted = Future()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._wanted), PICTURE_S)
        finally:
            self._wanted = None

    def _end(self) -> None:
        self._session.take("stop", {}, None)
        self._refresh()
