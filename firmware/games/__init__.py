"""The registry of games. Nothing outside a game's own two folders asks which game is running."""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.errors import BadInput, quoted
from engine.game import LEVELS, MEDIUM, Refusal
from firmware.games.migration.pack import migration_pack
from firmware.games.pack import GamePack
from firmware.games.souvenirs.pack import souvenirs_pack
from firmware.language import _
from vision.reader import Reader


@cache
def all_games() -> Mapping[str, GamePack]:
    return {pack.rules.name: pack for pack in (migration_pack(), souvenirs_pack())}


def game_named(name: object) -> GamePack:
    if not isinstance(name, str) or name not in all_games():
        raise BadInput(f"no such game: {quoted(name)}; choose from {', '.join(all_games())}")
    return all_games()[name]


_OWN: dict[str, GamePack] = {}
"""A board's name is a digest of its rules, so whoever asks for that name means this board."""


def remember(pack: GamePack) -> GamePack:
    _OWN[pack.rules.name] = pack
    return pack


def pack_for(name: str) -> GamePack:
    """A built-in board, or one that has been remembered. Raises `KeyError`."""
    return all_games()[name] if name in all_games() else _OWN[name]


def title_of(pack: GamePack) -> str:
    """For the page and the transcript. The OLED's fonts cannot show every title that a family may type."""
    if pack.kit.title != all_games()[pack.kind].kit.title:
        return pack.kit.title
    return (
        _("{game}, on your own board").format(game=pack.words.title())
        if pack.board_text
        else pack.words.title()
    )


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


def checked_seats(seats: Iterable[object]) -> dict[str, str]:
    """Each is PLAYER or PLAYER:LEVEL."""
    levels = {}
    for seat in seats:
        player, colon, level = (part.strip() for part in str(seat).lower().partition(":"))
        if player not in everybody():
            raise BadInput(f"no such player: {quoted(player)}; choose from {', '.join(everybody())}")
        if colon and level not in LEVELS:
            raise BadInput(f"no such level: {quoted(level)}; choose from {', '.join(LEVELS)}")
        levels[player] = level or MEDIUM
    return levels
