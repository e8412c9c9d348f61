"""A fresh Python process that answers requests, can always be killed, and dies with this one."""

import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any

MESSAGE_BYTES = 65_536
DYING_S = 1.0


def send(channel: socket.socket, message: object, files: Sequence[int] = ()) -> None:
    """Send a message as JSON, with any open files."""
    socket.send_fds(channel, [json.dumps(message).encode()], files)


def receive(channel: socket.socket) -> tuple[Any, list[int]]:
    """A message, and the open file that came with it, if any. Raises `EOFError` once the other end closes."""
    data, files, _flags, _address = socket.recv_fds(channel, MESSAGE_BYTES, 1)
    if not data:
        raise EOFError
    return json.loads(data), files


def channel_to_parent() -> socket.socket:
    """In the child: the socket on which the parent's requests come."""
    return socket.socket(fileno=int(sys.argv[1]))


class ChildProcess:
    """A child process that runs `module`, and finds its imports where this process does.

    Args:
        defaults: Environment variables for it, where this process has none of the name.
    """

    def __init__(self, module: str, defaults: Mapping[str, str]) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        with ExitStack() as ours, ExitStack() as theirs:
            self._channel, far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            ours.enter_context(self._channel)
            theirs.enter_context(far_end)
            lifeline, held_end = os.pipe()
            theirs.callback(os.close, lifeline)
            ours.enter_context(open(held_end, "wb"))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(far_end.fileno())],
                env={**defaults, **os.environ, "PYTHONPATH": path},
                stdin=lifeline,
                stdout=subprocess.DEVNULL,
                pass_fds=[far_end.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
            )
            # When the pipe's last writer goes, the kernel itself kills the child, which may be unable to run
            # any Python. PR_SET_PDEATHSIG would do so as soon as the thread that started it ends.
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, self._process.pid)
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
            self._files = ours.pop_all()

    @property
    def status(self) -> int | None:
        """As `Popen.returncode`. A process that is stuck in the kernel has none, even after `end`."""
        return self._process.poll()

    def ask(self, request: object, timeout_s: float, files: Sequence[int] = ()) -> Any:
        """Send a request, and wait for the reply.

        Raises `TimeoutError`, or `EOFError` or another `OSError` if the child is gone.
        """
        self._channel.settimeout(timeout_s)
        send(self._channel, request, files)
        return receive(self._channel)[0]

    def end(self, patience_s: float = 0) -> None:
        """Wait up to `patience_s` for the child to exit, and then kill it.

        That takes at most `DYING_S` more.
        """
        with self._files:
            with suppress(OSError):
                self._channel.shutdown(socket.SHUT_RDWR)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience_s)
            self._process.kill()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(DYING_S)
