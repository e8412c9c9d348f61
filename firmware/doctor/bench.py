"""The checks that need the devices themselves. Each device is opened once, when it is first wanted."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import cached_property, partial

from boardside.firmware.config.settings import Settings
from boardside.firmware.doctor import screens
from boardside.firmware.doctor.finding import Finding, device_fault, fault
from boardside.firmware.drivers import open_button, open_camera, open_display, open_oops
from boardside.firmware.language import _, in_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.screens.aim import GOOD, Aim, assess_aim, draw_aim
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.voice.engines import Engines
from boardside.firmware.voice.sounds import sound
from boardside.hardware.button import Button
from boardside.hardware.camera import MIN_SIZE, Camera
from boardside.hardware.display import DRIVERS, Display
from boardside.hardware.errors import DeviceError
from boardside.hardware.sound_cards import Card, find_added_card, list_sound_cards
from boardside.hardware.speaker import AUTO, AlsaSpeaker, card_behind

HOLD_S = 1.5
LOOKS = 5
"""A camera that has just started needs a few frames to find its exposure."""
LOOK_EVERY_S = 0.3
VIEW_S = 3.0


class DeviceChecks:
    """The device checks, each a method that yields findings.

    `wait_s` is how long to wait for a press, and 0 asks for none. `stack` closes the devices.
    """

    def __init__(self, settings: Settings, wait_s: float, stack: ExitStack, library: Library) -> None:
        self._library = library
        self._settings, self._wait_s, self._stack = settings, wait_s, stack
        self._edges: queue.Queue[bool] = queue.Queue()
        self._display: Display | None = None

    @cached_property
    def _button(self) -> Button | DeviceError:
        try:
            return self._stack.enter_context(closing(open_button(self._settings, self._edges.put)))
        except DeviceError as error:
            return error

    @cached_property
    def _camera(self) -> Camera | DeviceError:
        try:
            return self._stack.enter_context(closing(open_camera(self._settings)))
        except DeviceError as error:
            return error

    @cached_property
    def _answer(self) -> str | None:
        """Ask once for a press, which tests both the button and the OLED.

        It is "tap" or "hold", or "stuck" or "silence" from a faulty button, or `None` if nobody can be asked.
        """
        if isinstance(self._button, DeviceError) or self._settings.button == "mock":
            return None
        if self._button.is_down and self._edges.empty():
            return "stuck"
        if not self._wait_s:
            return None
        question = "A line on all 4 sides of the OLED? Yes: tap the button. No: hold it."
        print(question if self._display else "Press the button.", flush=True)
        if self._wait_for_edge(self._wait_s) is None:
            return "silence"
        return "hold" if self._wait_for_edge(HOLD_S) is None else "tap"

    def _wait_for_edge(self, timeout_s: float) -> bool | None:
        try:
            return self._edges.get(timeout=timeout_s)
        except queue.Empty:
            return None

    def _open_display(self) -> Display:
        self._display = self._stack.enter_context(closing(open_display(self._settings)))
        return self._display

    def show(self, draw: Callable[[], Screen], seconds: float = 0) -> None:
        """Show a screen on the OLED, if that is open and working."""
        if self._display is not None:
            with suppress(DeviceError):
                self._display.show(self._draw_translated(draw).image)
                time.sleep(min(seconds, self._wait_s))

    def _draw_translated(self, draw: Callable[[], Screen]) -> Screen:
        """Draw a screen in the family's language. The terminal stays in English."""
        with in_language(self._settings.language):
            return draw()

    def check_oled(self) -> Iterator[Finding]:
        driver = self._settings.oled_driver
        if driver == "mock":
            yield Finding("skip", "it is a mock")
            return
        self._open_display().show(self._draw_translated(partial(screens.draw_pattern, driver)).image)
        swap = f'set oled_driver = "{next(other for other in DRIVERS if other != driver)}"'
        if self._answer == "tap":
            yield Finding("ok", f"it shows the whole pattern as an {driver}")
        elif self._answer == "hold":
            yield fault(f"the pattern is broken, so the chip is not an {driver}", swap)
        else:
            yield Finding(
                "note", "it answers, but its picture is not confirmed", f"if a side is missing, {swap}"
            )
            if self._answer != "silence":
                self.show(partial(screens.draw_pattern, driver), 5)

    def check_button(self) -> Iterator[Finding]:
        pin = f"GPIO{self._settings.button_pin}"
        if isinstance(self._button, DeviceError):
            yield device_fault(self._button)
        elif self._settings.button == "mock":
            yield Finding("skip", "it is a mock")
        elif self._answer == "stuck":
            yield fault(f"{pin} is down all the time", "on a button with four legs, use two diagonal ones")
        elif self._answer == "silence":
            yield fault(f"no press came in {self._wait_s:g} s", f"wire the button between {pin} and ground")
        elif self._answer is None:
            yield Finding("note", f"{pin} opens, but no press was asked for")
        else:
            yield Finding("ok", f"a press arrived on {pin}")
        is_real = self._settings.button != "mock"
        if is_real and self._settings.oops_pin is not None and not isinstance(self._button, DeviceError):
            yield self._check_oops(self._button, self._settings.oops_pin)

    def _check_oops(self, main: Button, pin: int) -> Finding:
        edges: queue.Queue[bool] = queue.Queue()
        try:
            button = open_oops(self._settings, main, edges.put)
            if self._stack.enter_context(closing(button)).is_down:
                return fault(f"Oops on GPIO{pin} is down all the time", "on four legs, use two diagonal ones")
            if not self._wait_s:
                return Finding("note", f"Oops on GPIO{pin} opens, but no push was asked for")
            print("Push the Oops button.", flush=True)
            edges.get(timeout=self._wait_s)
        except DeviceError as error:
            return device_fault(error)
        except queue.Empty:
            return fault(
                f"no push of Oops came in {self._wait_s:g} s", f"wire it between GPIO{pin} and ground"
            )
        return Finding("ok", f"a push of Oops arrived on GPIO{pin}")

    def check_camera(self) -> Iterator[Finding]:
        if isinstance(self._camera, DeviceError):
            finding = device_fault(self._camera)
            if finding.text == "No Pi camera found":
                finding = fault(finding.text, finding.fix + '; for a webcam, set camera = "usb"')
            yield finding
        elif self._settings.camera == "mock":
            yield Finding("skip", "it is a mock")
        else:
            height, width = self._camera.capture().shape[:2]
            size = f"it gives pictures of {width}x{height}"
            if max(width, height) < MIN_SIZE[0] or min(width, height) < MIN_SIZE[1]:  # either way up
                yield Finding("note", size, f"small pieces need {MIN_SIZE[0]}x{MIN_SIZE[1]} or more")
            else:
                yield Finding("ok", size)

    def _look(self) -> Aim:
        """Take a picture, and judge the camera's aim. The OLED shows the advice."""
        if isinstance(self._camera, DeviceError):
            raise self._camera
        frame = self._camera.capture()
        sight, size = self._library.look(frame), (frame.shape[1], frame.shape[0])
        pack = self._library.pack_of(sight.reading)
        self.show(lambda: draw_aim(assess_aim(sight, size, pack)))
        return assess_aim(sight, size, pack)

    def check_view(self) -> Iterator[Finding]:
        """Check that the whole board is in view, and can be read."""
        if isinstance(self._camera, DeviceError):
            yield Finding("skip", "there is no camera")
            return
        found = self._look()
        for _look in range(LOOKS - 1):
            if not found.is_readable:
                time.sleep(LOOK_EVERY_S)
                found = self._look()
        if self._display is not None:
            time.sleep(min(VIEW_S, self._wait_s))
        yield _judge_aim(found)

    def check_speaker(self) -> Iterator[Finding]:
        settings, plugged_card = self._settings, find_added_card()
        if not settings.speaker:
            yield Finding(
                "skip", "sound is off in the settings", _suggest_auto(plugged_card) if plugged_card else ""
            )
            return
        if settings.speaker == AUTO and plugged_card is None:
            others = "".join(
                f'; for {card.name}, set speaker = "{card.device}"' for card in _list_playable_cards()
            )
            yield Finding(
                "skip", "no speaker is plugged in, so there is no sound", f"plug in a USB one{others}"
            )
            return
        speaker = self._stack.enter_context(closing(AlsaSpeaker(settings.speaker)))
        speaker.play(sound("fanfare"))
        speaker.finish()
        with (
            closing(Engines(settings.voice, settings.piper_model)) as engines,
            in_language(settings.language),
        ):
            speech = engines.synthesise(_("Hello! I am Boardside. Can you hear me?"), settings.language)
        if speech:
            speaker.play(speech)
            speaker.finish()
        if engines.fallback:
            yield device_fault(engines.fallback)
        heard = "a tune and a spoken line" if speech else "a tune"
        card = plugged_card if settings.speaker == AUTO else card_behind(settings.speaker)
        report = f"{heard} went to {settings.speaker!r}, "
        report += f"which is card {card.number}, {card.name}" if card else "whose card ALSA does not name"
        if settings.speaker != "default" or plugged_card is None or (card and not card.built_in):
            mixer = f"alsamixer -c {card.number}" if card else "alsamixer"
            yield Finding("ok", f"{report}; if it was faint, raise it in {mixer}")
        else:
            yield Finding("FAULT" if card else "note", report, _suggest_auto(plugged_card))

    def guide_aim(self) -> Iterator[Finding]:
        """Guide the aiming of the camera until a press or Ctrl-C, in the terminal and on any OLED."""
        try:
            self._open_display()
        except DeviceError as error:
            yield device_fault(error)
        ending = "Ctrl-C" if isinstance(self._button, DeviceError) else "A press or Ctrl-C"
        print(f"Sit at the board's bottom edge, and move the camera. {ending} ends this.", flush=True)
        found, last_advice = self._look(), None
        with suppress(KeyboardInterrupt):
            while True:
                if found.advice != last_advice:
                    print(f"{found.advice.words} ({found.advice.sentence})", flush=True)
                    last_advice = found.advice
                if self._wait_for_edge(LOOK_EVERY_S):
                    break
                found = self._look()
        yield _judge_aim(found)


def _suggest_auto(card: Card) -> str:
    return f'to hear it on {card.name}, set speaker = "{AUTO}"'


def _list_playable_cards() -> list[Card]:
    """List the sound cards to suggest. HDMI is left out, since it takes no plain samples."""
    return [card for card in list_sound_cards() if "hdmi" not in card.driver.lower()]


def _judge_aim(found: Aim) -> Finding:
    if found.advice is GOOD:
        return Finding("ok", "the whole board is in view, and can be read")
    fix = f"{found.advice.sentence}; boardside doctor --aim guides you"
    return (
        Finding("note", "the board can just be read", fix)
        if found.is_readable
        else fault("the board cannot be read", fix)
    )
