"""Ways to reach the Pi's GPIO header through gpiozero, best first.

gpiozero's own choice guesses the number of the header's gpiochip, which on a Pi 5 depends on the kernel.
"""

import importlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from boardside.hardware.errors import DeviceError, reported_as

DEV = Path("/dev")


def pin_factories() -> tuple[Callable[[], Any], ...]:
    """Functions that each make a gpiozero pin factory, or raise."""
    cure = "apt install python3-lgpio python3-rpi-lgpio"
    with reported_as("button", "Button library lgpio does not load", cure):
        import_lgpio()
    return _through_rpi_lgpio, _through_lgpio


def import_lgpio() -> None:
    """Import lgpio from inside a scratch directory, and come back.

    The import makes a named pipe in the working directory: it leaves it there, or fails if it cannot
    write. Both ends are open by the time it returns, so the pipe outlives its name.
    """
    if sys.modules.get("lgpio") is not None:
        return
    with ExitStack() as undo:
        scratch = undo.enter_context(tempfile.TemporaryDirectory(prefix="boardside-"))
        try:
            here = os.open(".", getattr(os, "O_PATH", os.O_RDONLY))
        except PermissionError:  # a directory we may not enter cannot be returned to, or used
            here = os.open("/", os.O_RDONLY)
        undo.callback(os.close, here)
        undo.callback(os.fchdir, here)
        if "LG_WD" in os.environ:  # it would send lgpio, and the whole process, somewhere else
            undo.callback(os.environ.__setitem__, "LG_WD", os.environ.pop("LG_WD"))
        os.chdir(scratch)
        importlib.import_module("lgpio")


def _through_rpi_lgpio() -> Any:
    """rpi-lgpio finds the header's chip by the name of its kernel driver."""
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()


def _through_lgpio() -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=_header_chip())


def _header_chip() -> int:
    """The number of the gpiochip whose label says that it is the pin controller."""
    import lgpio

    paths = sorted(DEV.glob("gpiochip[0-9]*"))
    for path in paths:
        number = int(path.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                *_, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return number
    if not all(os.access(path, os.R_OK | os.W_OK) for path in paths):
        raise DeviceError("button", "No permission for the button's GPIO pin: join the group gpio")
    raise DeviceError("button", "No GPIO header for the button: run this on a Raspberry Pi")
