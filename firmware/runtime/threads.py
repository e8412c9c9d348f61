"""Playing on real devices. One thread owns the state; the camera and the OLED have a thread each."""

import queue
import threading
from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from boardside.engine.reading import Reading, Status
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Input, Oops, Seen, Think, Tick
from boardside.firmware.language import N_, _
from boardside.firmware.runtime.devices import NO_CAMERA, Eye, Kept, Panel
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
from boardside.vision.reader import Sight

TICK_S = 0.05
FRAME_S = 0.1
IDLE_FRAME_S = {Alertness.DIM: 0.5, Alertness.ASLEEP: 1.0}
BRIGHTNESS = {
    Alertness.AWAKE: Brightness.FULL,
    Alertness.DIM: Brightness.DIM,
    Alertness.ASLEEP: Brightness.OFF,
}
LAST_LOOK_S = 30.0
"""A look may finish for this long after a stop, since a program that ends in the middle of OpenCV aborts."""
SILENT_CAMERA_S = 4.0
"""A camera that has hung for this long counts as missing, whatever its driver does."""
OPENING_CAMERA_S = 20.0
SLOW_LOOK_S = 5.0
RESTLESS_LOOKS = 30
"""With no still picture among so many first ones, the referee is left to ask for one."""
STARTING = N_("Starting...")
FAREWELL_S = 1.5
NO_BUTTON = N_("No button. Run the doctor")
NO_OOPS = N_("No Oops button. Run the doctor")
NO_SCREEN = N_("I can't find my screen. Ask a grown-up to check its wires.")
NO_SOUND = N_("No sound. Check the speaker")
NO_STREAM = N_("No stream. Check the camera app")
NO_FILM = N_("Can't play the film. See the log")


class Live:
    def __init__(
        self,
        clock: Clock,
        eye: Eye,
        panel: Panel,
        open_button: Callable[[Callable[[bool], None]], Button],
        speech: Speech | None,
        notifier: Notifier | None = None,
        complaints: Sequence[str] = (),
    ) -> None:
        """`complaints` come up on the screen again and again, until somebody presses the button."""
        self._notifier, self._complaints = notifier or Notifier({}), list(complaints)
        self._notices, self._named = Notices(clock.now()), set[str]()
        self._alertness, self._roused = Alertness.AWAKE, threading.Event()
        self._clock, self._eye, self._panel, self._speech = clock, eye, panel, speech
        self._inputs: queue.Queue[tuple[Input, float]] = queue.Queue()
        self.button: Kept[Button] = Kept(partial(open_button, self._on_edge))
        self.open_oops: Callable[[Button, Callable[[bool], None]], Button] | None = None
        """Opens the second button beside the first. Play can do without it."""
        self._oops: Kept[Button] | None = None
        self._image: Image.Image | None = None
        self._redraw, self._done = threading.Event(), threading.Event()
        self.stopping = False
        self._was_overdue = False
        self._looks, self._look_began = 0, clock.now()
        self.loading_s = 0.0
        """What opening the camera may take besides, for its library to load."""
        self.camera_trouble = ""
        """A message that says more than "No camera", and takes turns with that screen."""
        self.handle: Callable[[Loop, Input, float], None] = Loop.handle
        """Gives the loop each input. A film's operator adds presses on the way."""
        self.has_read = False
        """The first reading has come, or the camera has been found wanting."""
        self._crash: BaseException | None = None
        self.on_frame: Callable[[Reading, Frame | None], None] | None = None
        """Told of each new reading, on the camera's thread."""
        self.on_look: Callable[[Frame | None, Sight | None], None] | None = None
        """The same, for every frame."""

    def stop(self) -> None:
        """Safe in a signal handler."""
        self.stopping = True

    def show(self, image: Image.Image) -> None:
        self._image = image
        self._redraw.set()

    def say(self, utterance: Utterance) -> None:
        if self._speech is not None:
            self._speech.say(utterance)

    def _think(self, question: Think) -> None:
        def answer() -> None:
            try:
                self.post(question.answer())
            except Exception as error:  # the menu can still give the seat to a person
                FaultLog().note("the computer was thinking", error)

        threading.Thread(target=answer, name="thinker", daemon=True).start()

    def post(self, given: Input) -> None:
        """From any thread."""
        self._inputs.put((given, self._clock.now()))

    def _on_edge(self, down: bool) -> None:
        self.post(ButtonDown() if down else ButtonUp())

    def run(self, loop: Loop) -> None:
        """Until `stop`, or the menu's "switch off"."""
        loop.think = self._think
        self._keep_button()  # before any other thread: loading lgpio changes the working directory
        threads = [
            threading.Thread(target=self._guarded, args=(job,), daemon=True)
            for job in (self._paint, self._watch)
        ]
        for thread in threads:
            thread.start()
        try:
            while not (self.stopping or loop.switched_off):
                try:
                    given, when = self._inputs.get(timeout=TICK_S)
                except queue.Empty:
                    when = self._clock.now()
                    given = Seen(NO_CAMERA) if self._is_overdue(when) else Tick()
                self._keep_button()
                self.has_read |= isinstance(given, Seen) and given.reading.status is not Status.MOVING
                loop.busy = self._busy(when)
                self.handle(loop, given, when)
                if isinstance(given, ButtonDown):
                    self._complaints.clear()
                self._follow(loop.alertness)
                self._name_troubles(loop)
            if loop.switched_off:
                self._done.wait(FAREWELL_S)
        finally:
            self._done.set()
            self._redraw.set()
            self._roused.set()
            for thread in threads:
                thread.join(SILENT_CAMERA_S)
            if self._eye.waiting is None:  # it is at work, and no device has hung
                threads[-1].join(LAST_LOOK_S)
            for button in filter(None, (self._oops, self.button)):
                button.close()
            if self._speech is not None:
                self._speech.close()
        if self._crash is not None:
            raise self._crash

    def _is_overdue(self, now: float) -> bool:
        since, opening = self._eye.waiting or (now, False)
        overdue = now - since > (OPENING_CAMERA_S + self.loading_s if opening else SILENT_CAMERA_S)
        self._was_overdue |= overdue
        return overdue

    def _busy(self, now: float) -> str:
        """Getting to know a board takes a slow Pi several seconds, which is no fault of the camera's."""
        reading = self._eye.waiting is None and now - self._look_began > SLOW_LOOK_S
        if not self.has_read:
            return _(STARTING) if reading or self._looks < RESTLESS_LOOKS else ""
        return _("Looking at the board") if reading else ""

    def _keep_button(self) -> None:
        self.button.use(self._keep_oops, self._clock.now())

    def _keep_oops(self, main: Button) -> None:
        if self._oops is None and self.open_oops:
            self._oops = Kept(partial(self.open_oops, main, lambda down: self.post(Oops()) if down else None))
        if self._oops:
            self._oops.use(lambda button: None, self._clock.now())

    def _follow(self, alertness: Alertness) -> None:
        if alertness is not self._alertness:
            self._alertness = alertness
            self._redraw.set()
            self._roused.set()

    def _name_troubles(self, loop: Loop) -> None:
        """Each missing device is named through those that are left. The referee names the camera itself."""
        now = self._clock.now()
        devices = (self._eye, self._panel, self.button, self._speech)
        glitch = (
            self._panel if self._panel.failures == 1 else None
        )  # I2C has them, and the next try will tell
        faults = [fault for kept in devices if kept and kept is not glitch and (fault := kept.fault)]
        missing = {fault.device for fault in faults}
        if "oled" in missing - self._named:
            self.say(Utterance((_(NO_SCREEN),), "oops"))
        if "speaker" in missing - self._named:
            loop.announce("speaker", _(NO_SOUND))
        if self._oops and self._oops.fault and "oops" not in self._named:
            loop.announce("warning", _(NO_OOPS))
            self._named.add("oops")
        self._named |= missing
        troubles = [_(NO_BUTTON)] * ("button" in missing) + self._complaints
        if self.camera_trouble and "camera" in missing and loop.state.cannot_see:
            troubles.append(_(self.camera_trouble))
        if text := self._notices.due(troubles, now):
            loop.announce("warning", text)
        self._notifier.alive("; ".join(map(str, faults)) or "Running", now)

    def _guarded(self, job: Callable[[], None]) -> None:
        """A fault in a thread ends the program, which is then restarted and resumes its game."""
        try:
            job()
        except BaseException as error:
            self._crash, self.stopping = error, True

    def _paint(self) -> None:
        try:
            while self._redraw.wait() and not self._done.is_set():
                self._redraw.clear()
                if self._image is not None:
                    self._panel.show(self._image, self._clock.now(), BRIGHTNESS[self._alertness])
        finally:
            self._panel.close()

    def _watch(self) -> None:
        try:
            last = None
            while not self._done.is_set():
                began = self._look_began = self._clock.now()
                self._eye.resting = self._alertness is Alertness.ASLEEP
                reading = self._eye.look(self._clock.now)
                now = self._clock.now()
                was_overdue, self._was_overdue = self._was_overdue, False
                self._looks, self._look_began = self._looks + 1, now
                if reading != last or was_overdue:
                    if self.on_frame:
                        self.on_frame(reading, self._eye.frame)
                    self._inputs.put((Seen(reading), now))
                last = reading
                if self.on_look:
                    self.on_look(self._eye.frame, self._eye.sight)
                moving = reading.status is Status.MOVING  # somebody may be back: keep up with them
                pause = FRAME_S if moving else IDLE_FRAME_S.get(self._alertness, FRAME_S)
                if self._roused.wait(max(0.0, self._eye.next_look_at(began, pause) - now)):
                    self._roused.clear()
        finally:
            self._eye.close()
