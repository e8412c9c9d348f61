"""Teaching a game's board: which pieces it needs, and what to warn of. The page and the command share it."""

from collections.abc import Collection

from engine.errors import BadInput, quoted
from engine.game import Refusal
from firmware import teach
from firmware.games.pack import GamePack
from firmware.language import _, capitalised, filled, listed
from firmware.library import OwnBoard
from vision.appearance import Picture

FEWEST_PLAYERS = 2
LONGEST_LISTING = 6


def _players_pieces(pack: GamePack) -> list[str]:
    match = pack.rules.start(pack.rules.full_set_up, frozenset())
    assert not isinstance(match, Refusal)
    return [pack.tabletop.piece_of(player) for player in match.players]


def pieces_to_show(pack: GamePack) -> dict[str, bool]:
    """Each kind of piece, and whether a family may do without it."""
    optional = {*_players_pieces(pack), *pack.rules.implied}
    return {piece.name: piece.name in optional for piece in pack.kit.pieces}


def shown(lesson: teach.Lesson, pack: GamePack, piece: str, place: str, picture: Picture) -> teach.Lesson:
    design = next((each for each in pack.kit.pieces if each.name == piece), None)
    if design is None:
        raise BadInput(f"no such piece: {quoted(piece)}; choose from {', '.join(pieces_to_show(pack))}")
    return teach.learn(lesson, piece, place, picture, carrier=design.carrier, stand=design.stand)


def warnings(lesson: teach.Lesson, pack: GamePack) -> list[str]:
    found, name = teach.look_alikes(lesson), pack.words.piece
    alike = _("{first} and {second} look too alike to be told apart. Use another piece for one of them.")
    faint = _("{piece} is too hard to see on {places}. Use a piece of another colour.")
    lines = [filled(alike, first=name(first), second=name(second)) for first, second in found.pairs]
    for piece, places in found.vanishing.items():
        some = (
            listed(places)
            if len(places) <= LONGEST_LISTING
            else ", ".join([*places[:LONGEST_LISTING], "..."])
        )
        lines.append(filled(faint, piece=name(piece), places=some))
    return list(map(capitalised, lines))


def lacking(pack: GamePack, learnt: Collection[str]) -> str | None:
    """Why no game could be played with only these pieces."""
    if needed := [
        piece for piece, optional in pieces_to_show(pack).items() if not optional and piece not in learnt
    ]:
        return filled(_("Still to be shown: {pieces}."), pieces=listed([pack.words.piece(p) for p in needed]))
    if sum(piece in learnt for piece in _players_pieces(pack)) < FEWEST_PLAYERS:
        return _("Show the pieces of two players or more.")
    return None


def finished(lesson: teach.Lesson, pack: GamePack, text: str = "") -> OwnBoard:
    if why := lacking(pack, [piece.name for piece in lesson.pieces]):
        raise BadInput(why)
    return OwnBoard(pack, teach.finish(lesson), text)
