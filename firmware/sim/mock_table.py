"""The whole device for a test, in the players' own verbs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from PIL import Image

from boardside.engine.errors import BadInput, quoted
from boardside.engine.match import Value
from boardside.firmware.games import checked_options, checked_seats, game_named
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.script import play_line
from boardside.firmware.storage.saved_games import Store


class MockTable:
    """The real loop, reader and screens, on a mock camera, button and OLED, and a simulated clock.

    The camera is shown a drawn picture of each board. Every action lets a second of simulated time pass, and
    returns the table, so actions can be chained. A name or move that cannot be raises `BadInput`.

    Args:
        folder: For the saved games. It is locked until `close`.
        seed: For the rolls and cards that `load_dice` does not give.
        rules: House rules.
        computers: The computer's seats, such as `"yellow:hard"`.

    Example:
        table = MockTable(folder).load_dice(3, first=["red"]).set_up("migration").press().do_chores()
        table.press().move("penguin:red", "colony:red", "a4")
        assert table.awaits == "press"
    """

    def __init__(
        self, folder: Path, seed: int = 0, rules: Iterable[str] = (), computers: Iterable[str] = ()
    ) -> None:
        options, seats, self._store = checked_options(rules), checked_seats(computers), Store(folder)
        self._rig = Rig(self._store, ChanceSource(seed), options, computers=seats)

    def play(self, **line: object) -> Self:
        """One line of a script, with any of its keys."""
        play_line(self._rig, line, Path())
        return self

    def set_up(self, game: str, players: int = 2) -> Self:
        """Lay out a game for its first so many seats. A press then starts it."""
        pack = game_named(game)
        if players not in range(2, len(pack.rules.seats) + 1):
            raise BadInput(f"{game} is for 2 to {len(pack.rules.seats)} players, not {quoted(players)}")
        self._rig.show_board(game, pack.tabletop.set_up(players, frozenset())[0])
        return self.wait(1)

    def show(self, position: Mapping[str, Sequence[str]]) -> Self:
        """Lay out just these pieces, such as `{"a7": ["shark"]}`."""
        return self.play(board={place: list(pieces) for place, pieces in position.items()})

    def move(self, piece: str, source: str | None, target: str | None, count: int = 1) -> Self:
        """Move pieces. A place of `None` is off the board."""
        return self.play(move={"piece": piece, "from": source, "to": target, "count": count})

    def do_chores(self) -> Self:
        """Make the board as the referee wants it."""
        return self.play(chores=True)

    def press(self, seconds: float = 0.1) -> Self:
        """Two seconds or more open the menu, or pick its item."""
        return self.play(press=seconds)

    def oops(self) -> Self:
        """Push the second button: once to be asked, and again to take the last turn back."""
        return self.play(oops=True)

    def choose(self, item: str) -> Self:
        """Pick from the menu by name, such as `"undo:1"` or `"hint"`."""
        return self.play(choose=item)

    def wait(self, seconds: float) -> Self:
        """The referee speaks of a mistake once it has stood for 2.5 s."""
        return self.play(wait=seconds)

    def load_dice(self, *rolls: int, **draws: Sequence[Value]) -> Self:
        """Fix the next rolls, and other draws by name: `load_dice(3, 5, first=["red"], blue=["free"])`."""
        return self.play(
            chance={"dice": list(rolls)} | {name: list(each) for name, each in draws.items()}, wait=0
        )

    def unplug(self, device: str) -> Self:
        """`"camera"` or `"oled"`."""
        return self.play(**{_device(device): False})

    def plug_in(self, device: str) -> Self:
        """It is tried again every second, so this takes two."""
        return self.play(**{_device(device): True}, wait=2)

    def restart(self) -> Self:
        """Cut the power, and switch on again."""
        return self.play(restart={})

    @property
    def answer(self) -> dict[str, object]:
        """All that a script's line is answered with."""
        return self._rig.answer()

    @property
    def awaits(self) -> str:
        """`board`, `press`, `move`, `pieces`, `token` or `nothing`."""
        return self._rig.loop.state.awaits

    @property
    def problem(self) -> str | None:
        """A rule's number, or a word for what else is wrong."""
        return self._rig.loop.state.problem

    @property
    def words(self) -> str:
        """What is written on the OLED; nothing, while it is unplugged."""
        return "" if self._rig.oled_is_lost else self._rig.loop.screen.words

    @property
    def picture(self) -> Image.Image:
        """The last picture that reached the OLED: 128 x 64, of one bit."""
        return (self._rig.display.image or self._rig.loop.screen.image).copy()

    def close(self) -> None:
        self._store.close()


def _device(name: str) -> str:
    if name not in ("camera", "oled"):
        raise BadInput(f"no such device: {quoted(name)}; choose from camera, oled")
    return name
