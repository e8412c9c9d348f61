"""The one button: a switch between a GPIO pin and ground, and its mock.

Both report edges, True for down and False for up, strictly in turn and starting with down. The real
one reports from the GPIO library's thread, which misses presses while it is kept waiting, so the
callback should do no more than note the time and post to a queue.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from boardside.hardware.errors import DeviceError, cause_of, reported_as
from boardside.hardware.gpio import pin_factories

BOUNCE_S = 0.02  # lgpio reports a level only once it has lasted this long, so more would swallow taps
FREE_PINS = range(4, 28)  # the lower ones carry I2C: claiming one would cut off the OLED

log = logging.getLogger(__name__)


class Button(Protocol):
    """What the rest of the program needs of a button."""

    @property
    def is_down(self) -> bool:
        """Whether it is held down. No edge is reported for a button that was down from the start."""

    def close(self) -> None:
        """Stop reporting and free the pin. Never raises, and may be called again."""


class _Edges:
    """Passes changes on to a callback, and outlives its exceptions."""

    def __init__(self, on_edge: Callable[[bool], None]) -> None:
        self.closed = False
        self._on_edge = on_edge
        self._down = False

    def report(self, down: bool) -> None:
        if self.closed or down == self._down:
            return
        self._down = down
        try:
            self._on_edge(down)
        except Exception:  # it would end lgpio's only thread, and every later press with it
            log.exception("The button's callback failed")


class PushButton:
    """A push button between a GPIO pin and ground. It needs no resistor: the pin's own pull-up is used.

    For the default, wire it to pins 11 (GPIO17) and 9 (ground) of the header.

    Args:
        on_edge: Called with True for down and False for up, on the GPIO library's thread. It must not wait.
        pin: A BCM number from 4 to 27.
        pin_factory: gpiozero's, such as a `MockFactory`. It remains the caller's to close.

    Raises:
        DeviceError: If the pin is busy, or there is no GPIO.

    Example:
        edges = queue.Queue()
        with closing(PushButton(edges.put)):
            edges.get()  # waits for a press
    """

    def __init__(self, on_edge: Callable[[bool], None], pin: int = 17, pin_factory: Any = None) -> None:
        if pin not in FREE_PINS:
            raise DeviceError("button", f"Button cannot use GPIO{pin}: give a BCM number from 4 to 27")
        self._edges = _Edges(on_edge)
        self._button: Any = None
        self._own_factory: Any = None
        with reported_as("button", "Button library gpiozero does not load", "install boardside[pi]"):
            import gpiozero

        with reported_as("button", f"Button on GPIO{pin} does not open", "apt install python3-rpi-lgpio"):
            try:
                if pin_factory is None:
                    self._claim_on_header(pin)
                else:
                    self._claim(pin, pin_factory)
            except Exception as error:
                if isinstance(error, gpiozero.GPIOPinInUse) or "busy" in cause_of(error).lower():
                    message = f"Button pin GPIO{pin} is busy: stop the program that uses it"
                    raise DeviceError("button", message) from error
                raise

    @property
    def is_down(self) -> bool:
        with reported_as("button", "Button cannot be read", "stop any other program that uses its pin"):
            return self._button is not None and bool(self._button.is_pressed)

    def beside(self, on_edge: Callable[[bool], None], pin: int) -> "PushButton":
        """Open a second button on another pin. Close it before this one.

        It shares this one's pin factory: closing a factory of its own, as a failed attempt must, would
        silence every pin.
        """
        return PushButton(on_edge, pin, self._button.pin_factory)

    def close(self) -> None:
        self._edges.closed = True
        self._release()

    def _claim_on_header(self, pin: int) -> None:
        """Claim the pin through the first of the GPIO libraries that works."""
        from gpiozero import GPIOPinInUse

        *preferred, last_resort = pin_factories()
        for make_factory in (*preferred, last_resort):
            try:
                self._own_factory = make_factory()
                self._claim(pin, self._own_factory)
                return
            except GPIOPinInUse:
                raise  # factories share their pins: closing ours would silence the pin's owner
            except Exception as error:
                self._release()
                if make_factory is last_resort:
                    raise
                log.info("Trying another way to the button's pin: %s", cause_of(error))

    def _claim(self, pin: int, factory: Any) -> None:
        import gpiozero

        factory.pin(pin)  # fail here: a Button that cannot get its pin still keeps it reserved
        self._button = gpiozero.Button(pin, pull_up=True, bounce_time=BOUNCE_S, pin_factory=factory)
        self._button.when_pressed = lambda: self._edges.report(True)
        self._button.when_released = lambda: self._edges.report(False)

    def _release(self) -> None:
        held = [each for each in (self._button, self._own_factory) if each is not None]
        self._button = self._own_factory = None
        for each in held:
            with suppress(Exception):
                each.close()


class MockButton:
    """A button that a test presses, with `down` and `up`.

    Args:
        on_edge: Called with True for down and False for up, on the thread that presses, which also gets its
            exceptions.
    """

    def __init__(self, on_edge: Callable[[bool], None]) -> None:
        self.closed = False
        self._on_edge = on_edge
        self._down = False

    @property
    def is_down(self) -> bool:
        return self._down

    def down(self) -> None:
        self._move(True)

    def up(self) -> None:
        self._move(False)

    def close(self) -> None:
        self.closed = True

    def _move(self, down: bool) -> None:
        if not self.closed and down != self._down:
            self._down = down
            self._on_edge(down)
