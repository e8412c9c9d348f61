"""The whole device on mocks, for tests that act as the players do."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from PIL import Image

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.match import Value
from boardside.firmware.games import game_named, parse_computer_seats, parse_house_rules
from boardside.firmware.language import LANGUAGES, current_language, in_language
from boardside.firmware.own_boards.library import Library, open_board
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.sim.rig import Rig
from boardside.firmware.sim.script import play_line
from boardside.firmware.storage.saved_games import Store


class MockTable:
    """The real loop, reader and screens, on a mock camera, button, OLED and speaker.

    The camera is shown a drawn picture of each board. Every action lets a second of simulated time pass, and
    returns the table, so actions can be chained. A name or move that cannot be raises `BadInput`.

    Args:
        folder: For the saved games. It is locked until `close`.
        seed: For the rolls and cards that `load_dice` does not give.
        rules: House rules.
        computers: The computer's seats, such as `"yellow:hard"`.
        board: A board file of your own. `set_up` then lays its game out on that board.
        language: `"en"`, which is the default, or `"es"`.

    Example:
        table = MockTable(folder).load_dice(3, first=["red"]).set_up("migration").press().do_chores()
        table.press().move("penguin:red", "colony:red", "a4")
        assert table.awaits == "press"
    """

    def __init__(
        self,
        folder: Path,
        seed: int = 0,
        rules: Iterable[str] = (),
        computers: Iterable[str] = (),
        board: Path | None = None,
        language: str | None = None,
    ) -> None:
        if language is not None and language not in LANGUAGES:
            raise BadInput(f"no such language: {short_repr(language)}; choose from {', '.join(LANGUAGES)}")
        options, seats = parse_house_rules(rules), parse_computer_seats(computers)
        library = Library(first=open_board(Path(board)) if board else None)
        self._store, self._language = Store(folder), language
        with in_language(language or current_language()):
            self._rig = Rig(self._store, ChanceSource(seed), options, computers=seats, library=library)
        self._spoken = list(self._rig.spoken)

    def play(self, **line: object) -> Self:
        """Play one line of a script, which may have any of a script's keys."""
        with in_language(self._language or current_language()):
            play_line(self._rig, line, Path())
        self._spoken += self._rig.spoken
        return self

    def set_up(self, game: str, players: int = 2) -> Self:
        """Lay out a game for its first so many seats. A press then starts it."""
        own = self._rig.library.first
        pack = own if own and own.kind == game else game_named(game)
        if players not in range(2, len(pack.rules.seats) + 1):
            raise BadInput(f"{game} is for 2 to {len(pack.rules.seats)} players, not {short_repr(players)}")
        self._rig.show_board(pack.rules.name, pack.tabletop.set_up(players, frozenset())[0])
        return self.wait(1)

    def start_from(self, position: Mapping[str, Sequence[str]], turn: str) -> Self:
        """Begin a game in this position, with that player about to roll, or with no die to move."""
        return self.play(start={"position": _as_json(position), "turn": turn})

    def show(self, position: Mapping[str, Sequence[str]]) -> Self:
        """Lay out just these pieces, such as `{"a7": ["shark"]}`."""
        return self.play(board=_as_json(position))

    def move(self, piece: str, source: str | None, target: str | None, count: int = 1) -> Self:
        """Move pieces. A place of `None` is off the board."""
        return self.play(move={"piece": piece, "from": source, "to": target, "count": count})

    def do_chores(self) -> Self:
        """Make the board as the referee wants it."""
        return self.play(chores=True)

    def press(self, seconds: float = 0.1) -> Self:
        """Press the button. Holding it for two seconds or more opens the menu, or picks its item."""
        return self.play(press=seconds)

    def oops(self) -> Self:
        """Push the second button: once to be asked, and again to take the last turn back."""
        return self.play(oops=True)

    def choose(self, item: str) -> Self:
        """Pick from the menu by name, such as `"undo:1"` or `"hint"`."""
        return self.play(choose=item)

    def wait(self, seconds: float) -> Self:
        """Let simulated time pass. The referee speaks of a mistake once it has lasted 2.5 s."""
        return self.play(wait=seconds)

    def load_dice(self, *rolls: int, **draws: Sequence[Value]) -> Self:
        """Fix the next rolls, and other draws by name: `load_dice(3, 5, first=["red"], blue=["free"])`."""
        return self.play(
            chance={"dice": list(rolls)} | {name: list(each) for name, each in draws.items()}, wait=0
        )

    def unplug(self, device: str) -> Self:
        """Disconnect the `"camera"`, the `"oled"` or the `"speaker"`."""
        return self.play(**{_check_device(device): False})

    def plug_in(self, device: str) -> Self:
        """Connect a device again, and wait two seconds: a lost device is retried once a second."""
        return self.play(**{_check_device(device): True}, wait=2)

    def restart(self) -> Self:
        """Cut the power, and switch on again."""
        return self.play(restart={})

    @property
    def answer(self) -> dict[str, object]:
        """The full report that a script gets after each line."""
        return self._rig.answer()

    @property
    def awaits(self) -> str:
        """What the referee is waiting for: `board`, `press`, `move`, `pieces`, `token` or `nothing`."""
        return self._rig.loop.state.awaits

    @property
    def problem(self) -> str | None:
        """What is wrong, if anything: the number of a broken rule, or a word for another problem."""
        return self._rig.loop.state.problem

    @property
    def words(self) -> str:
        """What is written on the OLED; nothing, while it is unplugged."""
        return "" if self._rig.is_oled_lost else self._rig.loop.screen.words

    @property
    def spoken(self) -> list[str]:
        """Every line that the speaker has been given since the table was made, in order."""
        return list(self._spoken)

    @property
    def picture(self) -> Image.Image:
        """The last picture that reached the OLED: 128 x 64, of one bit."""
        return (self._rig.display.image or self._rig.loop.screen.image).copy()

    def close(self) -> None:
        """Unlock the folder of saved games."""
        self._store.close()


def _as_json(position: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    return {place: list(pieces) for place, pieces in position.items()}


def _check_device(name: str) -> str:
    if name not in ("camera", "oled", "speaker"):
        raise BadInput(f"no such device: {short_repr(name)}; choose from camera, oled, speaker")
    return name
