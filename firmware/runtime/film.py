"""Refereeing a video file: reading it on its own clock, and pressing the button for its players."""

from collections.abc import Callable
from pathlib import Path

from boardside.engine.match import FIRST_PLAYER, OWN_CARDS, OWN_DIE
from boardside.engine.position import Position
from boardside.engine.reading import Reading, Status
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import Input, Seen, Tick
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import ManagedCamera
from boardside.firmware.runtime.film_presses import INPUT_S, Trial, is_accepted, try_first_players
from boardside.firmware.runtime.loop import Loop
from boardside.hardware.camera import Camera, Frame
from boardside.hardware.film import STEP_S, Film
from boardside.vision.watcher import PictureReader

FILM_RULES = frozenset({OWN_DIE, OWN_CARDS})
"""The players in a film cannot follow the referee's rolls and cards."""
MOST_CATCHING_UP_S = 2.0
LOOKS_AT_THE_END = 10
"""Enough for the last frame to settle, and to be read."""


class FilmCamera(ManagedCamera):
    """A film in place of the camera.

    Stillness is timed by the film, so that it is read alike on a slow computer and a fast one.
    """

    def __init__(self, path: Path, reader: PictureReader) -> None:
        super().__init__(self._open_film, reader)
        self._path = path
        self._film: Film | None = None
        self._last_frame: Frame | None = None
        self._looks = self._looks_since_end = 0
        self._due_at = 0.0
        self.paused = False

    @property
    def length_s(self) -> float | None:
        """The film's length, or `None` until it has ended and its last frame has been read."""
        return self._film.position_s if self._film and self._looks_since_end > LOOKS_AT_THE_END else None

    def next_look_at(self, began: float, pause_s: float) -> float:
        """Keep to the film's pace even when the device is idle, and catch up after a slow reading."""
        if self._film is None or self.length_s is not None:
            return super().next_look_at(began, pause_s)
        self._due_at = max(self._due_at, began - MOST_CATCHING_UP_S) + STEP_S if self._looks > 1 else began
        return self._due_at

    def _open_film(self) -> Film:
        self._film = Film(self._path)
        return self._film

    def _capture(self, clock: Callable[[], float], camera: Camera) -> Frame:
        self.waiting = None  # decoding may be slow, but waits for no device
        self._looks += 1
        if self._last_frame is None or not self.paused:
            self._last_frame = camera.capture()
        self._looks_since_end += bool(self._film and self._film.ended)
        return self._last_frame

    def _picture_time(self, clock: Callable[[], float]) -> float:
        return self._looks * STEP_S


class FilmOperator:
    """Passes a film's readings to the loop, and adds the button presses. People may press too.

    The game starts once the film has shown who moves first. Until then its boards are held back.

    Args:
        on_end: Told the film's length in seconds, once its last move has been judged.
    """

    def __init__(
        self, film_camera: FilmCamera, chance: ChanceSource, on_end: Callable[[float], None]
    ) -> None:
        self._film_camera, self._chance, self._on_end = film_camera, chance, on_end
        self._start_trials: list[Trial] = []
        """One trial for each player who may have started."""
        self._set_up = Position()
        self._play_has_begun = self._has_ended = False
        self._accepted: Reading | None = None
        """The last reading that the referee accepted."""
        self._skipped_s = 0.0
        """The loop's clock is put forward for each added input, so that nothing has to wait."""

    def handle(self, loop: Loop, given: Input, now: float) -> None:
        """Give the loop an input, after any presses that it needs. It replaces `Loop.handle`."""
        if loop.state.playing:
            self._start_trials, self._play_has_begun = [], False
        if isinstance(given, Seen) and given.reading.status is not Status.MOVING:
            (self._see_in_play if loop.state.playing else self._see_before_play)(loop, given.reading, now)
        else:
            loop.handle(given, now + self._skipped_s)
        if is_accepted(loop.state):
            self._accepted = loop.state.view.raw
        self._film_camera.paused = loop.state.menu is not None
        # A tick comes only when no reading waits.
        if (
            isinstance(given, Tick)
            and not self._has_ended
            and (length_s := self._film_camera.length_s) is not None
        ):
            self._has_ended = True
            self._finish(loop, now)
            self._on_end(length_s)

    def _see_in_play(self, loop: Loop, reading: Reading, now: float) -> None:
        trial = Trial(loop.state, self._accepted or reading).with_reading(reading)
        if trial.inputs == (Seen(reading),) or loop.state.menu:
            loop.handle(Seen(reading), now + self._skipped_s)
        else:
            self._carry_out(loop, trial, now)

    def _see_before_play(self, loop: Loop, reading: Reading, now: float) -> None:
        """Pass set-ups on. Once play has begun, wait until one first player fits best, and start."""
        self._start_trials = [trial.with_reading(reading) for trial in self._start_trials]
        self._play_has_begun |= any(_shows_play(trial, reading, self._set_up) for trial in self._start_trials)
        if not self._play_has_begun:
            loop.handle(Seen(reading), now + self._skipped_s)
            view = loop.state.view
            if view.clear and view.usable and loop.state.ruling.stage in (Stage.READY, Stage.OFFER):
                self._start_trials, self._set_up = try_first_players(loop.state, reading), view.usable.pieces
            return
        best, *others = sorted(self._start_trials, key=lambda trial: trial.cost)
        if all(other.cost > best.cost for other in others):
            self._carry_out(loop, best, now)

    def _finish(self, loop: Loop, now: float) -> None:
        """At the film's end, start a game that is still held back, or make the last move final."""
        last = loop.state.view.raw
        if self._play_has_begun and not loop.state.playing:
            self._carry_out(loop, min(self._start_trials, key=lambda trial: trial.cost), now)
        elif self._accepted and last and loop.state.playing:
            self._carry_out(loop, Trial(loop.state, self._accepted).finish(), now)
            loop.handle(Seen(last), now + self._skipped_s)

    def _carry_out(self, loop: Loop, trial: Trial, now: float) -> None:
        """Give a trial's inputs to the real loop."""
        if trial.first is not None:
            self._chance.give(FIRST_PLAYER, [trial.first])
        for given in trial.inputs:
            self._skipped_s += INPUT_S
            loop.handle(given, now + self._skipped_s)


def _shows_play(trial: Trial, reading: Reading, set_up: Position) -> bool:
    """Whether the reading is a legal step on from the set-up, and not more of setting up."""
    usable = trial.state.view.usable
    return trial.board is reading and usable is not None and usable.pieces != set_up
