"""Playing on real devices. One thread owns the state; the camera and the OLED have a thread each."""

import queue
import threading
from collections.abc import Callable
from functools import partial

from PIL import Image

from engine.reading import Reading
from engine.referee.messages import ButtonDown, ButtonUp, Cue, Input, Seen, Tick
from firmware.devices import NO_CAMERA, Eye, Kept, Panel
from firmware.loop import Loop
from firmware.sounds import wav_for
from hardware.button import Button
from hardware.camera import Frame
from hardware.clock import Clock
from hardware.speaker import Speaker

TICK_S = 0.05
FRAME_S = 0.1
SILENT_CAMERA_S = 4.0
"""A camera that has hung for this long counts as missing, whatever its driver does."""
OPENING_CAMERA_S = 20.0
FAREWELL_S = 1.5


class Live:
    def __init__(
        self,
        clock: Clock,
        eye: Eye,
        panel: Panel,
        open_button: Callable[[Callable[[bool], None]], Button],
        speaker: Kept[Speaker] | None,
    ) -> None:
        self._clock, self._eye, self._panel, self._speaker = clock, eye, panel, speaker
        self._inputs: queue.SimpleQueue[tuple[Input, float]] = queue.SimpleQueue()
        self.button: Kept[Button] = Kept(partial(open_button, self._on_edge))
        self._image: Image.Image | None = None
        self._redraw, self._done = threading.Event(), threading.Event()
        self._stopping = False
        self._camera_due = clock.now() + OPENING_CAMERA_S
        self._crash: BaseException | None = None
        self.on_frame: Callable[[Reading, Frame | None], None] | None = None

    def stop(self) -> None:
        """Safe in a signal handler."""
        self._stopping = True

    def show(self, image: Image.Image) -> None:
        self._image = image
        self._redraw.set()

    def play(self, cue: Cue) -> None:
        if self._speaker is not None:
            self._speaker.use(lambda speaker: speaker.play(wav_for(cue)), self._clock.now())

    def _on_edge(self, down: bool) -> None:
        self._inputs.put((ButtonDown() if down else ButtonUp(), self._clock.now()))

    def run(self, loop: Loop) -> None:
        """Until `stop`, or the menu's "switch off"."""
        self._keep_button(loop)  # before any other thread: loading lgpio changes the working directory
        threads = [
            threading.Thread(target=self._guarded, args=(job,), daemon=True)
            for job in (self._paint, self._watch)
        ]
        for thread in threads:
            thread.start()
        try:
            while not (self._stopping or loop.switched_off):
                try:
                    given, when = self._inputs.get(timeout=TICK_S)
                except queue.Empty:
                    when = self._clock.now()
                    given = Seen(NO_CAMERA) if when > self._camera_due else Tick()
                self._keep_button(loop)
                loop.handle(given, when)
            if loop.switched_off:
                self._done.wait(FAREWELL_S)
        finally:
            self._done.set()
            self._redraw.set()
            for thread in threads:
                thread.join(SILENT_CAMERA_S)
            self.button.close()
            if self._speaker is not None:
                self._speaker.close()
        if self._crash is not None:
            raise self._crash

    def _keep_button(self, loop: Loop) -> None:
        self.button.use(lambda _: None, self._clock.now())
        if self.button.fault:
            loop.announce("warning", "No button. See the log")

    def _guarded(self, job: Callable[[], None]) -> None:
        """A fault in a thread ends the program, which is then restarted and resumes its game."""
        try:
            job()
        except BaseException as error:
            self._crash, self._stopping = error, True

    def _paint(self) -> None:
        try:
            while self._redraw.wait() and not self._done.is_set():
                self._redraw.clear()
                if self._image is not None:
                    self._panel.show(self._image, self._clock.now())
        finally:
            self._panel.close()

    def _watch(self) -> None:
        try:
            last = None
            while not self._done.is_set():
                began = self._clock.now()
                reading = self._eye.look(self._clock.now)
                now = self._clock.now()
                was_overdue, self._camera_due = now > self._camera_due, now + SILENT_CAMERA_S
                if reading != last or was_overdue:
                    if self.on_frame:
                        self.on_frame(reading, self._eye.frame)
                    self._inputs.put((Seen(reading), now))
                last = reading
                self._done.wait(max(0.0, began + FRAME_S - now))
        finally:
            self._eye.close()
