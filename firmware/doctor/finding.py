"""What a check found."""

from dataclasses import dataclass
from typing import Literal

from boardside.hardware.errors import DeviceError


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "FAULT", "note", "skip"]
    text: str
    fix: str = ""


def fault(text: str, fix: str) -> Finding:
    return Finding("FAULT", text, fix)


def device_fault(error: DeviceError) -> Finding:
    """A driver's line ends with its cure."""
    text, _, fix = str(error).rpartition(": ")
    return fault(text, fix)
