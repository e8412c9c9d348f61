"""Playing on real devices. One thread owns the state; the camera and the OLED have a thread each."""

import queue
import threading
from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from boardside.engine.reading import Reading, Status
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Input, Oops, Seen, Think, Tick
from boardside.firmware.language import N_, _
from boardside.firmware.runtime.devices import (
    NO_CAMERA,
    NO_SOUND,
    ManagedCamera,
    ManagedDevice,
    ManagedDisplay,
)
from boardside.firmware.runtime.idle import Alertness
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.runtime.notices import Notices
from boardside.firmware.runtime.recovery import FaultLog
from boardside.firmware.runtime.systemd import Notifier
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.voice.speech import Speech
from boardside.hardware.button import Button
from boardside.hardware.camera import Frame
from boardside.hardware.clock import Clock
from boardside.hardware.display import Brightness
from boardside.vision.reader import ReadResult

TICK_S = 0.05
FRAME_S = 0.1
IDLE_FRAME_S = {Alertness.DIM: 0.5, Alertness.ASLEEP: 1.0}
BRIGHTNESS = {
    Alertness.AWAKE: Brightness.FULL,
    Alertness.DIM: Brightness.DIM,
    Alertness.ASLEEP: Brightness.OFF,
}
LAST_LOOK_S = 30.0
"""How long to wait for the last look after a stop. A program that exits inside OpenCV aborts."""
SILENT_CAMERA_S = 4.0
"""A camera that has hung for this long counts as missing, whatever its driver does."""
OPENING_CAMERA_S = 20.0
SLOW_LOOK_S = 5.0
RESTLESS_LOOKS = 30
"""The screen says "Starting..." for at most this many looks without a still picture."""
STARTING = N_("Starting...")
FAREWELL_S = 1.5
NO_BUTTON = N_("No button. Run the doctor")
NO_OOPS = N_("No Oops button. Run the doctor")
NO_SCREEN = N_("I can't find my screen. Ask a grown-up to check its wires.")
NO_STREAM = N_("No stream. Check the camera app")
NO_FILM = N_("Can't play the film. See the log")


class LiveRunner:
    """Drives a `Loop` from real devices, through a queue of inputs.

    `warnings` are shown on the screen again and again, until somebody presses the button.
    """

    def __init__(
        self,
        clock: Clock,
        camera: ManagedCamera,
        display: ManagedDisplay,
        open_button: Callable[[Callable[[bool], None]], Button],
        speech: Speech | None,
        notifier: Notifier | None = None,
        warnings: Sequence[str] = (),
    ) -> None:
        self._clock, self._camera, self._display, self._speech = clock, camera, display, speech
        self.button: ManagedDevice[Button] = ManagedDevice(partial(open_button, self._on_edge))
        self._oops: ManagedDevice[Button] | None = None

        # Options and hooks.
        self.open_oops: Callable[[Button, Callable[[bool], None]], Button] | None = None
        """Opens the optional second button, beside the first."""
        self.loading_s = 0.0
        """Extra time that opening the camera may take, for its library to load."""
        self.camera_trouble = ""
        """A message that says more than "No camera", and takes turns with that screen."""
        self.handle: Callable[[Loop, Input, float], None] = Loop.handle
        """Gives the loop each input. A `FilmOperator` replaces it, to add presses."""
        self.on_frame: Callable[[Reading, Frame | None], None] | None = None
        """Called with each new reading, on the camera's thread."""
        self.on_look: Callable[[Frame | None, ReadResult | None], None] | None = None
        """Called with every frame, on the camera's thread."""

        # Shared between the threads.
        self._inputs: queue.Queue[tuple[Input, float]] = queue.Queue()
        self._image: Image.Image | None = None
        self._redraw, self._done = threading.Event(), threading.Event()
        self._alertness, self._wake_camera = Alertness.AWAKE, threading.Event()
        self._looks, self._look_began = 0, clock.now()
        self._was_overdue = False
        self._crash: BaseException | None = None
        self.is_stopping = False

        # For the main thread alone.
        self._notifier = notifier or Notifier({})
        self._warnings, self._notices = list(warnings), Notices(clock.now())
        self._reported: set[str] = set()
        """The devices whose faults the players have been told of."""
        self.has_read = False
        """Whether the first reading has come, even one that says that there is no camera."""

    def stop(self) -> None:
        """Make `run` return. This is safe in a signal handler."""
        self.is_stopping = True

    def show(self, image: Image.Image) -> None:
        self._image = image
        self._redraw.set()

    def say(self, utterance: Utterance) -> None:
        if self._speech is not None:
            self._speech.say(utterance)

    def _think(self, question: Think) -> None:
        """Work out the computer's move on a thread of its own, and post it."""

        def answer() -> None:
            try:
                self.post(question.answer())
            except Exception as error:  # the menu can still give the seat to a person
                FaultLog().note("the computer was thinking", error)

        threading.Thread(target=answer, name="thinker", daemon=True).start()

    def post(self, given: Input) -> None:
        """Queue an input for the loop. Any thread may call it."""
        self._inputs.put((given, self._clock.now()))

    def _on_edge(self, down: bool) -> None:
        self.post(ButtonDown() if down else ButtonUp())

    def run(self, loop: Loop) -> None:
        """Play until `stop`, or the menu's "switch off"."""
        loop.think = self._think
        self._open_buttons()  # before any other thread: loading lgpio changes the working directory
        display_thread = self._start_thread(self._run_display)
        camera_thread = self._start_thread(self._run_camera)
        try:
            while not (self.is_stopping or loop.switched_off):
                self._handle_next_input(loop)
            if loop.switched_off:
                self._done.wait(FAREWELL_S)
        finally:
            self._shut_down(display_thread, camera_thread)
        if self._crash is not None:
            raise self._crash

    def _start_thread(self, job: Callable[[], None]) -> threading.Thread:
        thread = threading.Thread(target=self._run_guarded, args=(job,), daemon=True)
        thread.start()
        return thread

    def _handle_next_input(self, loop: Loop) -> None:
        """Give the loop the next input, or a tick if none comes in time."""
        try:
            given, when = self._inputs.get(timeout=TICK_S)
        except queue.Empty:
            when = self._clock.now()
            given = Seen(NO_CAMERA) if self._is_overdue(when) else Tick()
        self._open_buttons()
        self.has_read |= isinstance(given, Seen) and given.reading.status is not Status.MOVING
        loop.busy = self._choose_busy_text(when)
        self.handle(loop, given, when)
        if isinstance(given, ButtonDown):
            self._warnings.clear()
        self._set_alertness(loop.alertness)
        self._report_faults(loop)

    def _shut_down(self, display_thread: threading.Thread, camera_thread: threading.Thread) -> None:
        """Stop the threads, which close their own devices, and close the rest."""
        self._done.set()
        self._redraw.set()
        self._wake_camera.set()
        for thread in (display_thread, camera_thread):
            thread.join(SILENT_CAMERA_S)
        if self._camera.waiting is None:  # if it is still running, it is reading a frame and has not hung
            camera_thread.join(LAST_LOOK_S)
        for button in filter(None, (self._oops, self.button)):
            button.close()
        if self._speech is not None:
            self._speech.close()

    def _is_overdue(self, now: float) -> bool:
        """Whether the camera has hung. If so, its next reading is posted even if it is unchanged."""
        since, is_opening = self._camera.waiting or (now, False)
        overdue = now - since > (OPENING_CAMERA_S + self.loading_s if is_opening else SILENT_CAMERA_S)
        self._was_overdue |= overdue
        return overdue

    def _choose_busy_text(self, now: float) -> str:
        """The text for `Loop.busy`. A slow Pi needs several seconds for its first reading of a board."""
        is_slow_reading = self._camera.waiting is None and now - self._look_began > SLOW_LOOK_S
        if not self.has_read:
            return _(STARTING) if is_slow_reading or self._looks < RESTLESS_LOOKS else ""
        return _("Looking at the board") if is_slow_reading else ""

    def _open_buttons(self) -> None:
        """Open the buttons, unless they are open already."""
        self.button.use(self._open_oops_button, self._clock.now())

    def _open_oops_button(self, main: Button) -> None:
        if self._oops is None and self.open_oops:
            self._oops = ManagedDevice(
                partial(self.open_oops, main, lambda down: self.post(Oops()) if down else None)
            )
        if self._oops:
            self._oops.use(lambda button: None, self._clock.now())

    def _set_alertness(self, alertness: Alertness) -> None:
        if alertness is not self._alertness:
            self._alertness = alertness
            self._redraw.set()
            self._wake_camera.set()

    def _report_faults(self, loop: Loop) -> None:
        """Report each missing device through those that are left. The referee reports the camera."""
        now = self._clock.now()
        devices = (self._camera, self._display, self.button, self._speech)
        # I2C has glitches, so the display counts as missing only from its second failure in a row.
        excused = self._display if self._display.failures == 1 else None
        faults = [fault for each in devices if each and each is not excused and (fault := each.fault)]
        missing = {fault.device for fault in faults}
        if "oled" in missing - self._reported:
            self.say(Utterance((_(NO_SCREEN),), "oops"))
        if "speaker" in missing - self._reported:
            loop.announce("speaker", _(NO_SOUND))
        if self._oops and self._oops.fault and "oops" not in self._reported:
            loop.announce("warning", _(NO_OOPS))
            self._reported.add("oops")
        self._reported |= missing
        lasting = [_(NO_BUTTON)] * ("button" in missing) + self._warnings
        if self.camera_trouble and "camera" in missing and loop.state.cannot_see:
            lasting.append(_(self.camera_trouble))
        if text := self._notices.take_due(lasting, now):
            loop.announce("warning", text)
        self._notifier.alive("; ".join(map(str, faults)) or "Running", now)

    def _run_guarded(self, job: Callable[[], None]) -> None:
        """Run a thread's job. An exception ends the program, which systemd restarts to resume the game."""
        try:
            job()
        except BaseException as error:
            self._crash, self.is_stopping = error, True

    def _run_display(self) -> None:
        """The display's thread: send the latest image whenever there is a redraw."""
        try:
            while self._redraw.wait() and not self._done.is_set():
                self._redraw.clear()
                if self._image is not None:
                    self._display.show(self._image, self._clock.now(), BRIGHTNESS[self._alertness])
        finally:
            self._display.close()

    def _run_camera(self) -> None:
        """The camera's thread: look again and again, and post each reading that differs from the last."""
        try:
            last = None
            while not self._done.is_set():
                began = self._look_began = self._clock.now()
                self._camera.resting = self._alertness is Alertness.ASLEEP
                reading = self._camera.look(self._clock.now)
                now = self._clock.now()
                was_overdue, self._was_overdue = self._was_overdue, False
                self._looks, self._look_began = self._looks + 1, now
                if reading != last or was_overdue:
                    if self.on_frame:
                        self.on_frame(reading, self._camera.frame)
                    self._inputs.put((Seen(reading), now))
                last = reading
                if self.on_look:
                    self.on_look(self._camera.frame, self._camera.sight)
                is_moving = reading.status is Status.MOVING  # somebody may be back, so use the full rate
                pause = FRAME_S if is_moving else IDLE_FRAME_S.get(self._alertness, FRAME_S)
                if self._wake_camera.wait(max(0.0, self._camera.next_look_at(began, pause) - now)):
                    self._wake_camera.clear()
        finally:
            self._camera.close()
