"""For other people's tests. Installing Boardside gives pytest the fixture `boardside_table`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

import boardside

if TYPE_CHECKING:
    from boardside import GamePack, MockTable

__all__ = ["boardside_table", "check_game"]


@pytest.fixture
def boardside_table(tmp_path_factory: pytest.TempPathFactory) -> Iterator["MockTable"]:
    """A `boardside.MockTable`: the whole device on mock hardware, with an empty table and no saved games.

    Example:
        def test_a_game_starts(boardside_table):
            boardside_table.set_up("migration", players=2).press()
            assert boardside_table.awaits == "pieces"
    """
    folder: Path = tmp_path_factory.mktemp("boardside")
    with closing(boardside.MockTable(folder)) as table:
        yield table


def check_game(pack: "GamePack") -> None:
    """Hold an installed game to the contract that the built-in ones keep.

    Random games must end, save, reload and undo; the kit, the rules and the pictures must agree; the camera
    must know the board; and a whole game must play through the camera, the button and the OLED.

    Args:
        pack: As `boardside.game_named` gives it.

    Raises:
        AssertionError: At the first thing that fails.
    """
    from boardside import _contract

    _contract.check(pack)
