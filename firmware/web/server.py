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

_quiet = logging.getLogger("boardside.web")
_quiet.addFilter(lambda record: not _is_clients_fault(record))


def _is_clients_fault(record: logging.LogRecord) -> bool:
    """Malformed requests are answered with 400, and must not fill the log."""
    error = record.exc_info[1] if record.exc_info else None
    return isinstance(error, ConnectionError) or type(error).__module__.startswith("aiohttp.")


class Server:
    def __init__(self, listener: socket.socket, app: web.Application) -> None:
        self._listener, self._app = listener, app
        app.middlewares.insert(0, self._note_request)
        self._peers: dict[socket.socket, str] = {}
        self._silent: dict[asyncio.BaseTransport | None, asyncio.TimerHandle] = {}
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def soon(self, job: Callable[[], object]) -> None:
        """Run this on the server's thread. It never waits."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(job)

    def close(self) -> None:
        self.soon(self._stop.set)
        if self._thread.is_alive():
            self._thread.join(5)
        self._listener.close()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._app, access_log=None, logger=_quiet, keepalive_timeout=KEEP_ALIVE_S, shutdown_timeout=0.5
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
                self._silent[transport] = self._loop.call_later(FIRST_REQUEST_S, self._hang_up, transport)
                self._watch(connection, transport, 0)
            except OSError:  # out of files, or the phone has gone already
                await asyncio.sleep(0.1)

    def _has_room(self, peer: str) -> bool:
        self._peers = {each: at for each, at in self._peers.items() if each.fileno() >= 0}
        most = MOST_CONNECTIONS if network.is_loopback(peer) else MOST_FROM_ONE_PHONE
        return len(self._peers) < MOST_CONNECTIONS and list(self._peers.values()).count(peer) < most

    def _watch(self, connection: socket.socket, transport: asyncio.Transport, unsent: int) -> None:
        if connection.fileno() < 0:
            return
        if (now := transport.get_write_buffer_size()) and now == unsent:
            transport.abort()
        else:
            self._loop.call_later(STALLED_S, self._watch, connection, transport, now)

    def _hang_up(self, transport: asyncio.Transport) -> None:
        del self._silent[transport]
        transport.abort()

    @web.middleware
    async def _note_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if timer := self._silent.pop(request.transport, None):
            timer.cancel()
        return await handler(request)
