"""The registry of games. Nothing outside a game's own two folders asks which game is running."""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.errors import BadInput, quoted
from engine.game import Refusal
from firmware.games.migration.pack import migration_pack
from firmware.games.pack import GamePack
from firmware.games.souvenirs.pack import souvenirs_pack
from firmware.games.tabletop import Tabletop
from vision.reader import Reader


@cache
def all_games() -> Mapping[str, GamePack]:
    return {pack.rules.name: pack for pack in (migration_pack(), souvenirs_pack())}


def game_named(name: object) -> GamePack:
    if not isinstance(name, str) or name not in all_games():
        raise BadInput(f"no such game: {quoted(name)}; choose from {', '.join(all_games())}")
    return all_games()[name]


def tabletop_of(pack: GamePack) -> Tabletop:
    from firmware.games.migration.tabletop import MigrationTabletop
    from firmware.games.souvenirs.tabletop import SouvenirsTabletop

    return SouvenirsTabletop(pack.rules) if pack.secrets else MigrationTabletop(pack.rules.board)  # type: ignore


def everybody() -> list[str]:
    """The players of every game."""
    matches = (pack.rules.start(pack.rules.full_set_up, frozenset()) for pack in all_games().values())
    return [player for match in matches if not isinstance(match, Refusal) for player in match.players]


@cache
def kit_reader() -> Reader:
    """The reader for every registered game's kit."""
    return Reader(pack.appearance for pack in all_games().values())


def checked_options(names: Iterable[object]) -> frozenset[str]:
    known = [option for pack in all_games().values() for option in pack.rules.options]
    for name in (names := list(names)):
        if name not in known:
            raise BadInput(f"no such house rule: {quoted(name)}; choose from {', '.join(known)}")
    return frozenset(map(str, names))
