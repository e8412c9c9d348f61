"""Telling systemd that the program is ready, alive, and what it lacks: the protocol of sd_notify(3)."""

import os
import socket
from collections.abc import Mapping
from contextlib import suppress

FEEDS_PER_PERIOD = 4


class Notifier:
    """Sends notifications to systemd. It does nothing outside a service, and never blocks or raises."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        period = environment.get("WATCHDOG_USEC", "")
        is_for_this_process = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._feed_every_s = (
            int(period) / 1e6 / FEEDS_PER_PERIOD if is_for_this_process and period.isdecimal() else None
        )
        self._fed_at = float("-inf")
        self._status: str | None = None

    @property
    def is_supervised(self) -> bool:
        """Whether the program runs as a systemd service."""
        return bool(self._address)

    def alive(self, status: str, now: float) -> None:
        """Report the status, and feed the watchdog when that is due.

        Call this from the main loop only, so that the watchdog fires if that loop hangs.
        """
        lines = ["READY=1"] if self._status is None else []
        if status != self._status:
            lines.append("STATUS=" + " ".join(status.split()))
        if self._feed_every_s and now - self._fed_at >= self._feed_every_s:
            lines.append("WATCHDOG=1")
        if lines and self._address:
            # What could not be sent is sent with the next call.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto("\n".join(lines).encode(errors="replace"), self._address)
                self._status = status
                if "WATCHDOG=1" in lines:
                    self._fed_at = now
