"""The 128x64 monochrome OLED on the I2C bus, and its mock."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from types import SimpleNamespace
from typing import Any, Protocol

from PIL import Image

from boardside.hardware.errors import DeviceError, reported_as

SIZE = (128, 64)
MODE = "1"
DRIVERS = ("ssd1306", "sh1106")
ADDRESSES = (0x3C, 0x3D)
I2C_ADDRESSES = range(0x08, 0x78)
FULL_CONTRAST = {"ssd1306": 0xCF, "sh1106": 0x7F}  # as luma sets each chip up
DIM_CONTRAST = 0x01  # some panels go dark at 0

DISPLAY_OFF = 0xAE
RENEW_EVERY = 5
"""A panel whose power fails between two transfers forgets everything, and no error tells of it. So its
set-up and its picture are sent again after this many calls of `show`."""

CHECK_WIRES = "check its four wires"


class Brightness(Enum):
    """How brightly the panel is lit."""

    FULL = auto()
    DIM = auto()
    OFF = auto()


class Display(Protocol):
    """What the rest of the program needs of a display."""

    def show(self, image: Image.Image) -> None:
        """Put up a picture of SIZE in mode "1". Any other picture is a ValueError."""

    def set_brightness(self, brightness: Brightness) -> None:
        """Set the brightness until it is next changed. A panel that is off still takes pictures."""

    def close(self) -> None:
        """Blank the panel and let it go. Never raises, and may be called again."""


class Oled:
    """A 128 x 64 OLED on I2C.

    Wire VCC to pin 1 (3.3 V), SDA to pin 3, SCL to pin 5 and GND to pin 6, and switch I2C on. A panel that
    has lost power needs setting up again: after a `DeviceError`, close it and make another.

    Args:
        driver: `ssd1306` or `sh1106`.
        address: With `None`, 0x3C and then 0x3D are tried.
        port: The I2C bus.
        upside_down: Turns the picture.

    Raises:
        DeviceError: If no panel answers.

    Example:
        with closing(Oled()) as oled:
            oled.show(Image.new("1", (128, 64), 1))
    """

    def __init__(
        self, driver: str = "ssd1306", address: int | None = None, port: int = 1, upside_down: bool = False
    ) -> None:
        if driver not in DRIVERS:
            raise DeviceError("oled", f"No OLED driver called {driver}: choose {' or '.join(DRIVERS)}")
        addresses = ADDRESSES if address is None else (address,)
        with reported_as("oled", "OLED does not start", CHECK_WIRES):
            self._bus, self._panel, self._set_up = _connect(driver, addresses, port, upside_down)
        self._shown: bytes | None = None
        self._shows = 0
        self._brightness, self._full_contrast = Brightness.FULL, FULL_CONTRAST[driver]
        self._closed = False
        atexit.register(self.close)

    def show(self, image: Image.Image) -> None:
        _check_fits(image)
        self._check_open()
        self._shows += 1
        pixels = image.tobytes()
        unchanged, self._shown = pixels == self._shown, None
        with reported_as("oled", "OLED stopped answering", CHECK_WIRES):
            if self._shows % RENEW_EVERY == 0:
                self._panel.command(*self._set_up)
                self._panel.display(image)
                self._light()
            elif unchanged:
                self._switch()  # one command instead of a kilobyte, and it still notices a pulled wire
            else:
                self._panel.display(image)
        self._shown = pixels

    def set_brightness(self, brightness: Brightness) -> None:
        self._check_open()
        if brightness is not self._brightness:
            self._brightness = brightness
            with reported_as("oled", "OLED stopped answering", CHECK_WIRES):
                self._light()

    def _light(self) -> None:
        self._panel.contrast(self._full_contrast if self._brightness is Brightness.FULL else DIM_CONTRAST)
        self._switch()

    def _switch(self) -> None:
        (self._panel.hide if self._brightness is Brightness.OFF else self._panel.show)()

    def _check_open(self) -> None:
        if self._closed:
            raise DeviceError("oled", "OLED is closed: open it again")

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        atexit.unregister(self.close)
        with suppress(Exception):
            self._panel.hide()
            self._panel.clear()
        with suppress(Exception):
            self._bus.cleanup()


class MockDisplay:
    """An OLED that keeps what it is shown. After `unplug`, `show` raises `DeviceError`.

    It stands for the panel, not for one handle on it: it still works after `close`, so code that reopens its
    display can be given the same one.

    Attributes:
        image: The last picture, or `None`.
        frames: How many there have been.
        brightness: As it was last set.
    """

    def __init__(self) -> None:
        self.image: Image.Image | None = None
        self.frames = 0
        self.brightness = Brightness.FULL
        self.closed = False
        self._plugged = True

    def show(self, image: Image.Image) -> None:
        _check_fits(image)
        if not self._plugged:
            raise DeviceError("oled", f"OLED stopped answering: {CHECK_WIRES}")
        self.image = image.copy()
        self.frames += 1

    def set_brightness(self, brightness: Brightness) -> None:
        self.brightness = brightness

    def unplug(self) -> None:
        self._plugged = False

    def plug(self) -> None:
        self._plugged = True

    def close(self) -> None:
        self.closed = True


def _check_fits(image: Image.Image) -> None:
    if (image.size, image.mode) != (SIZE, MODE):
        raise ValueError(f"The OLED takes {SIZE} in mode {MODE!r}, not {image.size} in mode {image.mode!r}")


def _connect(
    driver: str, addresses: tuple[int, ...], port: int, upside_down: bool
) -> tuple[Any, Any, list[int]]:
    """For the first address that answers: luma's bus, its device, and the commands that set the chip up."""
    with reported_as("oled", "OLED library luma.oled does not load", "install boardside[pi]"):
        import luma.oled.device
        from luma.core.error import DeviceNotFoundError, DevicePermissionError
        from luma.core.interface.serial import i2c

    for address in addresses:
        try:
            bus = i2c(port=port, address=address)
        except DeviceNotFoundError as error:
            raise DeviceError(
                "oled", f"No I2C bus {port} for the OLED: enable I2C in raspi-config"
            ) from error
        except DevicePermissionError as error:
            raise DeviceError("oled", "No permission for the OLED's I2C bus: join the group i2c") from error
        try:
            with _without_exit_hook(), _commands_on(bus) as commands:
                panel = getattr(luma.oled.device, driver)(bus, rotate=2 if upside_down else 0)
            first, *rest = commands[0]
            return bus, panel, rest if first == DISPLAY_OFF else [first, *rest]
        except Exception as error:
            bus.cleanup()
            if not isinstance(error, DeviceNotFoundError | OSError):
                raise
    tried = " or ".join(f"0x{address:02X}" for address in addresses)
    raise DeviceError("oled", f"No OLED at {tried}: check SDA and SCL")


@contextmanager
def _commands_on(bus: Any) -> Iterator[list[tuple[int, ...]]]:
    """Note the commands that go over luma's bus."""
    commands, send = list[tuple[int, ...]](), bus.command

    def noted(*command: int) -> None:
        commands.append(command)
        send(*command)

    bus.command = noted
    try:
        yield commands
    finally:
        del bus.command


@contextmanager
def _without_exit_hook() -> Iterator[None]:
    """Keep luma from registering its exit hook.

    The hook cannot be taken back and keeps its device alive, even one that failed to start. That is about
    300 kB for each attempt at a missing SSD1306.
    """
    import luma.core.device

    luma.core.device.atexit = SimpleNamespace(register=lambda hook: hook)
    try:
        yield
    finally:
        luma.core.device.atexit = atexit
