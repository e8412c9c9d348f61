"""An aiohttp application on a thread of its own, with a bound on its connections."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from boardside.firmware.web import network

MOST_CONNECTIONS, MOST_FROM_ONE_PHONE = 256, 24
FIRST_REQUEST_S, KEEP_ALIVE_S = 10.0, 10.0
STALLED_S = 10.0
"""A download that has not moved for this long is dropped."""
SEND_BUFFER_BYTES = 65_536
"""Small, so that a slow phone is sent the latest picture, and not a backlog."""

_server_log = logging.getLogger("boardside.web")
_server_log.addFilter(lambda record: not _is_clients_fault(record))


def _is_clients_fault(record: logging.LogRecord) -> bool:
    """Whether a log record is about a malformed request or a lost connection. Those are not logged."""
    error = record.exc_info[1] if record.exc_info else None
    return isinstance(error, ConnectionError) or type(error).__module__.startswith("aiohttp.")


class Server:
    """Runs an application on its own thread and event loop.

    It accepts connections itself, so that it can limit their number, and drop those that are silent or
    stalled.
    """

    def __init__(self, listener: socket.socket, app: web.Application) -> None:
        self._listener, self._app = listener, app
        app.middlewares.insert(0, self._note_request)
        self._peers: dict[socket.socket, str] = {}
        self._first_request_timers: dict[asyncio.BaseTransport | None, asyncio.TimerHandle] = {}
        """The timer that will close each connection that has yet to make a request."""
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call_soon(self, job: Callable[[], object]) -> None:
        """Schedule a job on the server's thread, without waiting for it."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(job)

    def close(self) -> None:
        self.call_soon(self._stop.set)
        if self._thread.is_alive():
            self._thread.join(5)
        self._listener.close()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._app,
            access_log=None,
            logger=_server_log,
            keepalive_timeout=KEEP_ALIVE_S,
            shutdown_timeout=0.5,
        )
        await runner.setup()
        assert runner.server is not None
        accepting = asyncio.create_task(self._accept(runner.server))
        await self._stop.wait()
        accepting.cancel()
        await runner.cleanup()

    async def _accept(self, server: web.Server) -> None:
        while True:
            try:
                connection, (peer, _) = await self._loop.sock_accept(self._listener)
                if not self._has_room(peer):
                    connection.close()
                    await asyncio.sleep(0)
                    continue
                self._peers[connection] = peer
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                transport, _ = await self._loop.connect_accepted_socket(server, connection)
                self._first_request_timers[transport] = self._loop.call_later(
                    FIRST_REQUEST_S, self._drop_silent, transport
                )
                self._check_stalled(connection, transport, 0)
            except OSError:  # out of files, or the phone has gone already
                await asyncio.sleep(0.1)

    def _has_room(self, peer: str) -> bool:
        """Whether the limits allow this peer another connection."""
        self._peers = {each: at for each, at in self._peers.items() if each.fileno() >= 0}
        most = MOST_CONNECTIONS if network.is_loopback(peer) else MOST_FROM_ONE_PHONE
        return len(self._peers) < MOST_CONNECTIONS and list(self._peers.values()).count(peer) < most

    def _check_stalled(self, connection: socket.socket, transport: asyncio.Transport, unsent: int) -> None:
        """Abort a connection that still has `unsent` bytes to send, as at the last check.

        Or check again later.
        """
        if connection.fileno() < 0:
            return
        if (buffered := transport.get_write_buffer_size()) and buffered == unsent:
            transport.abort()
        else:
            self._loop.call_later(STALLED_S, self._check_stalled, connection, transport, buffered)

    def _drop_silent(self, transport: asyncio.Transport) -> None:
        del self._first_request_timers[transport]
        transport.abort()

    @web.middleware
    async def _note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Middleware that cancels a connection's timer at its first request."""
        if timer := self._first_request_timers.pop(request.transport, None):
            timer.cancel()
        return await handler(request)
