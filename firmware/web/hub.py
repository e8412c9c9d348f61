"""Pushing messages to the open pages over WebSockets.

The hub keeps only the latest message of each kind, and each page is sent those that it lacks. So a page that
connects catches up at once, and a slow one skips ahead: nothing queues up behind it.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from boardside.engine.errors import BadInput
from boardside.firmware.language import UserError, _
from boardside.firmware.storage.json_lines import parse_object

MOST_PAGES = 32
LONGEST_MESSAGE_BYTES = 16_384
MESSAGES_PER_SECOND, BURST = 20, 60
STUCK_S = 10.0
"""A page that takes nothing for this long, or answers no ping, is dropped."""
ON_REQUEST = frozenset({"moves", "camera", "photo", "lesson"})
"""The kinds of message that a page gets only if it subscribes to them."""

Message = str | bytes


def _encode(kind: str, value: object) -> str:
    return json.dumps({kind: value}, separators=(",", ":"))


class Client:
    """One open page, and what it has been sent."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.request, self.socket = request, socket
        self.wants: frozenset[str] = frozenset()
        """Its subscriptions, from `ON_REQUEST`."""
        self.sent: dict[str, Message] = {}
        """The last of the hub's messages of each kind that it was sent."""
        self.outbox: dict[str, Message] = {}
        """Unsent messages for this page alone."""
        self.has_news = asyncio.Event()
        self._tokens, self._counted_at = float(BURST), time.monotonic()

    def send(self, kind: str, value: object) -> None:
        """Queue a message for this page alone. It replaces an unsent one of the same kind."""
        self.outbox[kind] = _encode(kind, value)
        self.has_news.set()

    def refuse(self, error: BadInput) -> None:
        """Report a failed command: the cause as "error" for programs, and a "notice" for people."""
        self.send("error", str(error))
        self.send(
            "notice",
            error.user_message if isinstance(error, UserError) else _("That did not work. Look again."),
        )

    def is_flooding(self) -> bool:
        """Count a message against a token bucket, and say whether the bucket has run out."""
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._counted_at) * MESSAGES_PER_SECOND) - 1
        self._counted_at = now
        return self._tokens < 0

    def drop(self) -> None:
        """Abort the connection."""
        if self.request.transport:
            self.request.transport.abort()


class Hub:
    """Keeps the latest message of each kind, and serves the WebSockets.

    Use it on the server's thread only.
    """

    def __init__(self, handle: Callable[[Client, dict[str, Any]], None]) -> None:
        self._handle = handle
        self._latest: dict[str, Message] = {}
        self.clients: list[Client] = []

    def is_wanted(self, kind: str) -> bool:
        """Whether any page subscribes to this kind of message."""
        return any(kind in client.wants for client in self.clients)

    def publish(self, kind: str, value: object) -> None:
        """Make this the latest message of its kind. Bytes go as a binary frame, and the rest as JSON."""
        packed = value if isinstance(value, bytes) else _encode(kind, value)
        if self._latest.get(kind) != packed:
            self._latest[kind] = packed
            for client in self.clients:
                client.has_news.set()

    def retract(self, kind: str) -> None:
        """Forget a message, so that no page is sent it from now on."""
        self._latest.pop(kind, None)

    async def serve(self, request: web.Request, on_change: Callable[[], None]) -> web.WebSocketResponse:
        """Serve one page until it disconnects. `on_change` is called as it joins and as it leaves."""
        if len(self.clients) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"At most {MOST_PAGES} pages may be open.")
        socket = web.WebSocketResponse(
            heartbeat=STUCK_S, max_msg_size=LONGEST_MESSAGE_BYTES, compress=False, timeout=1
        )
        client = Client(request, socket)
        self.clients.append(client)
        try:
            await socket.prepare(request)
            on_change()
            sender = asyncio.create_task(self._keep_sending(client))
            try:
                await self._receive(client)
            finally:
                sender.cancel()
        finally:
            self.clients.remove(client)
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

    def _take_next(self, client: Client) -> Message | None:
        """Take the next message that this client lacks."""
        for kind, latest in self._latest.items():
            if client.sent.get(kind) is not latest and (kind in client.wants or kind not in ON_REQUEST):
                client.sent[kind] = latest
                return latest
        return client.outbox.pop(next(iter(client.outbox))) if client.outbox else None

    async def _keep_sending(self, client: Client) -> None:
        """Keep a client up to date, and drop it if it stops taking messages."""
        socket = client.socket
        with suppress(OSError):  # which includes TimeoutError
            while True:
                client.has_news.clear()
                while (packed := self._take_next(client)) is not None:
                    async with asyncio.timeout(STUCK_S):
                        if isinstance(packed, str):
                            await socket.send_str(packed)
                        else:
                            await socket.send_bytes(packed)
                try:
                    async with asyncio.timeout(STUCK_S / 2):
                        await client.has_news.wait()
                except TimeoutError:  # a script cannot see pings, and must know a quiet game from a dead link
                    client.send("beat", True)
        client.drop()
