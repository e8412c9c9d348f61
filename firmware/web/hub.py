"""Pushing to the open pages.

The hub keeps only the latest message of each kind, and each page is sent those that it lacks. So a page
that connects has caught up at once, and a slow one skips ahead: nothing queues up behind it.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from boardside.engine.errors import BadInput
from boardside.firmware.language import Complaint, _
from boardside.firmware.storage.json_lines import parse_object

MOST_PAGES = 32
LONGEST_MESSAGE_BYTES = 16_384
MESSAGES_A_SECOND, BURST = 20, 60
STUCK_S = 10.0
"""A page that takes nothing for this long, or answers no ping, is dropped."""
ON_REQUEST = frozenset({"moves", "camera", "photo", "lesson"})

Message = str | bytes


def message(kind: str, value: object) -> str:
    return json.dumps({kind: value}, separators=(",", ":"))


class Client:
    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.request, self.socket = request, socket
        self.wants: frozenset[str] = frozenset()
        self.has: dict[str, Message] = {}
        self.own: dict[str, Message] = {}
        self.behind = asyncio.Event()
        self._allowance, self._counted_at = float(BURST), time.monotonic()

    def tell(self, kind: str, value: object) -> None:
        """For this page alone, and not for one that connects later."""
        self.own[kind] = message(kind, value)
        self.behind.set()

    def refuse(self, error: BadInput) -> None:
        """A program gets the cause, and a person only what is worded for them."""
        self.tell("error", str(error))
        self.tell(
            "notice", error.told if isinstance(error, Complaint) else _("That did not work. Look again.")
        )

    def is_flooding(self) -> bool:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * MESSAGES_A_SECOND) - 1
        self._counted_at = now
        return self._allowance < 0

    def drop(self) -> None:
        if self.request.transport:
            self.request.transport.abort()


class Hub:
    """Lives on the server's thread."""

    def __init__(self, handle: Callable[[Client, dict[str, Any]], None]) -> None:
        self._handle = handle
        self._latest: dict[str, Message] = {}
        self.visitors: list[Client] = []

    def wanted(self, kind: str) -> bool:
        return any(kind in client.wants for client in self.visitors)

    def publish(self, kind: str, value: object) -> None:
        packed = value if isinstance(value, bytes) else message(kind, value)
        if self._latest.get(kind) != packed:
            self._latest[kind] = packed
            for client in self.visitors:
                client.behind.set()

    def retract(self, kind: str) -> None:
        self._latest.pop(kind, None)

    async def serve(self, request: web.Request, on_change: Callable[[], None]) -> web.WebSocketResponse:
        if len(self.visitors) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"At most {MOST_PAGES} pages may be open.")
        socket = web.WebSocketResponse(
            heartbeat=STUCK_S, max_msg_size=LONGEST_MESSAGE_BYTES, compress=False, timeout=1
        )
        client = Client(request, socket)
        self.visitors.append(client)
        try:
            await socket.prepare(request)
            on_change()
            sender = asyncio.create_task(self._send(client))
            try:
                await self._receive(client)
            finally:
                sender.cancel()
        finally:
            self.visitors.remove(client)
            on_change()
        return socket

    async def _receive(self, client: Client) -> None:
        async for received in client.socket:
            if client.is_flooding():
                await client.socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"too many messages")
            elif received.type is not WSMsgType.ERROR:
                try:
                    data = received.data
                    self._handle(client, parse_object(data if isinstance(data, bytes) else data.encode()))
                except BadInput as error:
                    client.refuse(error)

    def _next_for(self, client: Client) -> Message | None:
        for kind, latest in self._latest.items():
            if client.has.get(kind) is not latest and (kind in client.wants or kind not in ON_REQUEST):
                client.has[kind] = latest
                return latest
        return client.own.pop(next(iter(client.own))) if client.own else None

    async def _send(self, client: Client) -> None:
        socket = client.socket
        with suppress(OSError):  # which a time-out is too
            while True:
                client.behind.clear()
                while (packed := self._next_for(client)) is not None:
                    async with asyncio.timeout(STUCK_S):
                        await (
                            socket.send_str(packed) if isinstance(packed, str) else socket.send_bytes(packed)
                        )
                try:
                    async with asyncio.timeout(STUCK_S / 2):
                        await client.behind.wait()
                except TimeoutError:  # a script cannot see pings, and must know a quiet game from a dead link
                    client.tell("beat", True)
        client.drop()
