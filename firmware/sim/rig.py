"""The real loop, vision and screens, on mock devices and a simulated clock."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial

from boardside.engine.errors import BadInput
from boardside.engine.position import Position
from boardside.engine.reading import Reading
from boardside.engine.referee import menu
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Chose, Corrected, Oops, Seen
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, current_language
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.devices import NO_SOUND, ManagedCamera, ManagedDisplay
from boardside.firmware.runtime.loop import Loop
from boardside.firmware.sim.camera import USUAL_BOARD_MM, Shot, photograph, shot_for
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.table import Table
from boardside.firmware.storage.journal import Journal
from boardside.firmware.storage.saved_games import LatestJournals, Reopened, Store
from boardside.firmware.voice.lines import Utterance
from boardside.hardware.button import MockButton
from boardside.hardware.camera import Frame, MockCamera
from boardside.hardware.clock import MockClock
from boardside.hardware.display import MockDisplay
from boardside.vision.appearance import middle
from boardside.vision.watcher import MOVING

FRAME_S = 0.1
REMEMBERED_UTTERANCES = 100
QUIET_S = 15.0
"""After this long with nothing new, the rest of a wait passes in one step."""


def table_for(pack: GamePack) -> Table:
    """The drawn table for a game's kit, in the edition of the device's language."""
    return draw_table(pack, current_language())


@lru_cache(maxsize=1)
def draw_table(pack: GamePack, language: str) -> Table:
    """The last one is cached, since drawing is slow."""
    return Table(pack.kit.in_language(language))


class Rig:
    """The whole device on mocks. Its methods change what the camera sees, press buttons and pass time."""

    def __init__(
        self,
        store: Store,
        chance: ChanceSource,
        options: Iterable[str] = (),
        saved: LatestJournals | None = None,
        computers: Mapping[str, str] | None = None,
        library: Library | None = None,
    ) -> None:
        self.library = library or Library()
        self.store, self.chance, self.shot = store, chance, Shot()
        self.clock, self.display = MockClock(), MockDisplay()
        self.said: deque[Utterance] = deque(maxlen=REMEMBERED_UTTERANCES)
        self.spoken: list[str] = []
        """Each line that has been heard during a script's latest line."""
        self.has_speaker, self._has_missed_speaker = True, False
        self.camera = MockCamera(photograph(None, self.shot))
        self.button = MockButton(self._on_button)
        self.managed_camera, self._panel = (
            ManagedCamera(lambda: self.camera, self.library),
            ManagedDisplay(lambda: self.display),
        )
        self._is_moving = False
        self._picture_count = 0
        self._laid_out: tuple[str, Position] | None = None
        self.on_frame: Callable[[Reading, Frame | None], None] | None = None
        self.loop = self._start_loop(store.open() if saved is None else saved, options, computers)

    def _start_loop(
        self, saved: LatestJournals, options: Iterable[str], computers: Mapping[str, str] | None
    ) -> Loop:
        loop = Loop(
            self.store,
            saved,
            self.chance,
            self.library,
            lambda image: self._panel.show(image, self.clock.now()),
            self._hear,
            options,
            self.clock.now(),
            computers,
        )
        loop.aim = partial(self.managed_camera.aim, self.library)
        return loop

    def _hear(self, utterance: Utterance) -> None:
        if self.has_speaker:
            self.said.append(utterance)
            self.spoken += utterance.lines
        elif not self._has_missed_speaker:  # as on the real device, the screen names it once
            self._has_missed_speaker = True
            self.loop.announce("speaker", _(NO_SOUND))

    def plug_speaker(self, is_plugged: bool) -> None:
        self.has_speaker = is_plugged

    def restart(
        self,
        saved: LatestJournals | None = None,
        options: Iterable[str] = (),
        pairing: bool = False,
        computers: Mapping[str, str] | None = None,
        opening: bool = False,
    ) -> None:
        """Switch off and on again, to the latest saved games or to these."""
        if saved is None:
            saved = self.store.open()
        else:
            self.store.take_up(saved)
        listeners = self.loop.listeners
        self.managed_camera.forget_frames()
        self.loop = self._start_loop(saved, options, computers)
        self.loop.listeners = listeners
        self.loop.state = self.loop.state.with_settings(may_pair=pairing, may_open=opening)

    def choose(self, name: str) -> None:
        """Pick a menu item by name, as the page does. An item that is not on offer does nothing."""
        if item := menu.named_items(self.loop.state).get(name):
            self.loop.handle(Chose(item), self.clock.now())

    def point_at(self, name: str) -> None:
        """Bring the open menu to this item, if it has it."""
        self.loop.state = menu.point_at(self.loop.state, name)

    def carry_on(self, journal: Journal) -> None:
        """Reopen a saved game, as the page does."""
        assert journal.history is not None
        self.loop.handle(Reopened(journal.history, journal), self.clock.now())

    def start_from(self, journal: Journal) -> None:
        """Lay out a saved game's board, and take the game up as a family would."""
        assert journal.history is not None
        game, heard = journal.history.game, len(self.spoken)
        self.show_board(game.name, game.dressed(journal.history.match.position))
        self.wait(1)
        self.carry_on(journal)
        del self.spoken[heard:]  # what is said on the way there is no part of the game
        self.press()

    def correct(self, game: str, position: Position) -> None:
        """Tell the referee how the board really lies. It is ignored if another game is on the table."""
        if game == self.loop.state.game.name:
            self.loop.handle(Corrected(position), self.clock.now())

    def _on_button(self, down: bool) -> None:
        self.loop.handle(ButtonDown() if down else ButtonUp(), self.clock.now())

    def show(self, frame: Frame) -> None:
        """Put a picture in front of the camera."""
        self._is_moving, self._laid_out = False, None
        self.camera.show(frame)

    def show_board(self, game: str, position: Position) -> None:
        """Show the camera a game's board, with its pieces in this position."""
        table = table_for(self.library.pack_named(game))
        self._picture_count += 1
        self.show(photograph(table.draw(table.arrange(position)), self.shot_of(game), self._picture_count))
        self._laid_out = game, position

    def show_hand(self, game: str, position: Position, place: str) -> None:
        """Show the camera the board, with a hand over this place."""
        table = table_for(self.library.pack_named(game))
        under_hand = paint_hand(table.draw(table.arrange(position)), middle(table.design.places[place]))
        self.show(photograph(under_hand, self.shot_of(game)))

    def move(self, piece: str, source: str | None, target: str | None, count: int) -> None:
        """Move pieces on the board that was last laid out, or else on the board that the camera last read."""
        view = self.loop.state.view
        name, board = self._laid_out or (
            self.loop.state.game.name,
            view.usable.pieces if view.usable else Position(),
        )
        game = self.library.pack_named(name).rules
        Position.parse({at: [piece] for at in (source, target) if at is not None}, game.places, game.pieces)
        if source is not None and board.count(source, piece) < count:
            raise BadInput(f"there are not {count} of {piece} on {source}")
        board = board.moved(piece, source, target, count)
        self.show_board(name, board if piece in game.implied else game.dressed(board))

    def do_chores(self) -> None:
        """Make the board as the referee wants it. Before a first game, that is a set-up for two."""
        state = self.loop.state
        wanted = state.ruling.position
        if not (wanted or state.history):
            wanted = self.loop.pack.tabletop.set_up(2, state.settings.options)[0]
        self.show_board(state.game.name, state.game.dressed(wanted))

    @property
    def is_oled_lost(self) -> bool:
        return self._panel.fault is not None

    def answer(self) -> dict[str, object]:
        """The loop's report and what has been spoken, which is the answer to a script's line."""
        said = " ".join(self.said[-1].lines) if self.said else ""
        return self.loop.report() | {"said": said, "spoken": list(self.spoken)}

    def shot_of(self, game: str) -> Shot:
        pack = self.library.pack_named(game)
        size = pack.kit.size_mm
        fits = all(side <= usual for side, usual in zip(size, USUAL_BOARD_MM, strict=True))
        return self.shot if fits and not pack.board_text else shot_for(size)

    def set_moving(self, moving: bool = True) -> None:
        """Make the camera report movement over the board, until the next picture is shown."""
        self._is_moving = moving
        self.managed_camera.forget_frames()

    def press(self, seconds: float = 0.1) -> None:
        self.button.down()
        self.wait(seconds)
        self.button.up()

    def oops(self) -> None:
        """Push the second button."""
        self.loop.handle(Oops(), self.clock.now())

    def wait(self, seconds: float) -> None:
        """Advance the clock, and give the loop a camera reading for each frame."""
        passed = 0.0
        while seconds - passed > 1e-9:
            step = seconds - passed if passed >= QUIET_S else min(FRAME_S, seconds - passed)
            self.clock.advance(step)
            passed += step
            reading = MOVING if self._is_moving else self.managed_camera.look(self.clock.now)
            if self.on_frame:
                self.on_frame(reading, self.managed_camera.frame)
            self.loop.handle(Seen(reading), self.clock.now())
