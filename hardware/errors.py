"""The one error that every driver raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Device = Literal["camera", "button", "oled", "speaker"]


class DeviceError(Exception):
    """A device cannot be used. The message is one line: the device, the cause and the cure.

    Attributes:
        device: `camera`, `button`, or the name of another.
    """

    def __init__(self, device: Device, message: str) -> None:
        super().__init__(device, message)
        self.device = device
        self._line = " ".join(message.split())

    def __str__(self) -> str:
        return self._line


def cause_of(error: BaseException) -> str:
    """The first line of the innermost error in a chain, which is where libraries put the reason."""
    while error.__cause__ is not None:
        error = error.__cause__
    lines = str(error).strip().splitlines()
    if not lines:
        return type(error).__name__
    return (lines[0].strip("'") if lines[0].startswith("'") else lines[0]).rstrip(".")


@contextmanager
def reported_as(device: Device, problem: str, cure: str) -> Iterator[None]:
    """Turn whatever the block raises into "problem (cause): cure". A DeviceError passes through.

    The net is wide on purpose: luma's and lgpio's errors are not OSErrors, and a library built for
    another NumPy fails to import with a ValueError.
    """
    try:
        yield
    except DeviceError:
        raise
    except Exception as error:
        raise DeviceError(device, f"{problem} ({cause_of(error)}): {cure}") from error
