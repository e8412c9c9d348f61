"""Teaching a game's board: which pieces it needs, and what to warn of. The page and the command share it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product

import numpy as np

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.no_die import look_alikes
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal
from boardside.firmware import teach
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, capitalise, format_message, join_with_and
from boardside.firmware.own_boards.board import OwnBoard
from boardside.firmware.teach.layout import Cells
from boardside.vision.appearance import Picture

FEWEST_PLAYERS = 2
OFF_GRID = 0.02
"""In cells."""
LONGEST_LISTING = 6
SIDES = 3
"""A toy figure looks different from each side, so it is asked for this often."""


def cells_of(pack: GamePack) -> Cells:
    """Each place's columns and lines.

    A pack that gives none has those of its kit, if that is an even grid.
    """
    if pack.cells:
        return pack.cells
    boxes = np.array(list(pack.kit.places.values()))
    spans = (boxes - (*boxes[:, :2].min(axis=0), 0, 0)) / np.tile(boxes[:, 2:].min(axis=0), 2)
    if np.abs(spans - spans.round()).max() > OFF_GRID:
        return {}
    return {
        place: tuple(product(range(left, left + width), range(top, top + height)))
        for place, (left, top, width, height) in zip(
            pack.kit.places, spans.round().astype(int).tolist(), strict=True
        )
    }


def players_pieces(pack: GamePack) -> list[str]:
    """The kind of piece that each player has."""
    match = pack.rules.start(pack.rules.full_set_up, frozenset())
    assert not isinstance(match, Refusal)
    return [pack.tabletop.piece_of(player) for player in match.players]


def pieces_to_show(pack: GamePack) -> dict[str, bool]:
    """Each kind of piece, and whether a family may do without it."""
    players = players_pieces(pack)
    optional = {*(players if len(players) > FEWEST_PLAYERS else ()), *pack.rules.implied}
    apart = look_alikes(pack.rules)
    return {piece.name: piece.name in optional for piece in pack.kit.pieces if piece.name not in apart}


def position_to_show(
    lesson: teach.Lesson, pack: GamePack, skipped: Collection[str] = (), avoid: Collection[str] = ()
) -> dict[str, list[str]]:
    """The pieces to ask for next: the game's set-up, then whatever that lacks.

    It is empty once all are known.
    """
    if not (lesson.pieces or avoid) and (set_up := _set_up_to_show(lesson, pack).without(*skipped)):
        return set_up.to_json()
    learnt = {piece.name: piece for piece in lesson.pieces}
    wanted = [
        name
        for name in pieces_to_show(pack)
        for _copy in range(2 if name in pack.secrets else 1)
        if name not in skipped and (name not in learnt or _has_unseen_sides(learnt[name]))
    ]
    free = [place for place in pack.rules.places if place not in avoid and place not in pack.rules.piles]
    places = teach.best_places(lesson, min(len(wanted), len(free)), {*pack.rules.places} - {*free})
    return {place: [name] for place, name in zip(places, wanted, strict=False)}


def _set_up_to_show(lesson: teach.Lesson, pack: GamePack) -> Position:
    """The game's set-up, as a position to learn from.

    It is empty if the set-up mixes kinds on a place, since nothing would say which is which. A game that can
    be set up on either colour of square is shown on the darker, as that is how people play.
    """
    set_up = pack.rules.full_set_up
    stackable = {piece.name for piece in pack.kit.pieces if piece.carrier or piece.stand}
    if any(len({*there} - stackable) > 1 for there in set_up.to_json().values()):
        return Position()
    mirrored = _mirror(set_up, cells_of(pack))
    if mirrored is None or isinstance(pack.rules.start(mirrored, frozenset()), Refusal):
        return set_up
    return min(set_up, mirrored, key=lambda each: teach.measure_lightness(lesson, each.to_json()))


def _mirror(position: Position, cells: Cells) -> Position | None:
    """Mirror a position left to right. `None` unless that puts every piece on a square that was free."""
    at = {cell: place for place, own in cells.items() for cell in own}
    last = max((column for column, _line in at), default=0)
    opposite = {place: at.get((last - column, line), place) for (column, line), place in at.items()}
    moved = Position.of((opposite.get(place, place), piece) for place, piece in position)
    return moved if moved.to_json().keys().isdisjoint(position.to_json()) else None


def _has_unseen_sides(piece: teach.Piece) -> bool:
    return (piece.height_mm > 0 or (piece.stand and not piece.plain)) and 0 < len(piece.cutouts) < SIDES


def learn_piece(
    lesson: teach.Lesson, pack: GamePack, piece: str, place: str, picture: Picture
) -> teach.Lesson:
    """Learn one kind of piece afresh, from a picture of it alone on `place`."""
    return learn_pieces(teach.forget(lesson, piece), pack, {place: [piece]}, picture)


def learn_pieces(
    lesson: teach.Lesson, pack: GamePack, position: Mapping[str, Sequence[str]], picture: Picture
) -> teach.Lesson:
    """Learn from a picture of several of the game's pieces."""
    if unknown := {piece for there in position.values() for piece in there} - {*pieces_to_show(pack)}:
        raise BadInput(
            f"no such piece: {short_repr(min(unknown))}; choose from {', '.join(pieces_to_show(pack))}"
        )
    carriers = [piece.name for piece in pack.kit.pieces if piece.carrier]
    stands = [piece.name for piece in pack.kit.pieces if piece.stand]
    return teach.learn_position(
        lesson, position, picture, carriers=carriers, stands=stands, piles=pack.rules.piles
    )


def check_lesson(lesson: teach.Lesson, pack: GamePack) -> list[str]:
    """Check the lesson, and word what the players should be warned of."""
    return describe_look_alikes(teach.look_alikes(lesson), pack)


def describe_look_alikes(
    found: teach.LookAlikes, pack: GamePack, name_place: Callable[[str], str] = str
) -> list[str]:
    """Word the warnings about pieces that are alike or hard to see.

    `name_place` gives a place's name. Without it, places are named as a command takes them.
    """
    name = pack.words.piece
    alike = _("{first} and {second} look too alike to be told apart. Use another piece for one of them.")
    faint = _(
        "{piece} is hard to see on {places}. If I miss it there, use a thicker piece or another colour."
    )
    lines = [format_message(alike, first=name(first), second=name(second)) for first, second in found.pairs]
    lines += [
        format_message(faint, piece=name(piece), places=_list_places(at, name_place))
        for piece, at in found.vanishing.items()
    ]
    return list(map(capitalise, lines))


def explain_misreading(found: teach.LookAlikes, name_place: Callable[[str], str] = str) -> str | None:
    """Why the lesson is not done, if it cannot read its own pictures."""
    if not found.misread:
        return None
    number = found.misread[0][0]
    text = _(
        "I can't read {places} in picture {number}. Show the pieces again, a little apart, in even light."
    )
    places = [at for picture, at in found.misread if picture == number]
    return format_message(text, number=number, places=_list_places(places, name_place))


def _list_places(places: Sequence[str], name_place: Callable[[str], str]) -> str:
    """List the first few places by name."""
    names = list(map(name_place, places))
    return (
        join_with_and(names)
        if len(names) <= LONGEST_LISTING
        else ", ".join([*names[:LONGEST_LISTING], "..."])
    )


def explain_missing_pieces(pack: GamePack, learnt: Collection[str]) -> str | None:
    """Why no game could be played with only these pieces."""
    if needed := [
        piece for piece, optional in pieces_to_show(pack).items() if not optional and piece not in learnt
    ]:
        return format_message(
            _("Still to be shown: {pieces}."), pieces=join_with_and([pack.words.piece(p) for p in needed])
        )
    if sum(piece in learnt for piece in players_pieces(pack)) < FEWEST_PLAYERS:
        return _("Show the pieces of two players or more.")
    return None


def finish_board(lesson: teach.Lesson, pack: GamePack, text: str = "") -> OwnBoard:
    """Turn a lesson into a board that can be played on. Raises `BadInput` if it is not complete."""
    if why := explain_missing_pieces(pack, [piece.name for piece in lesson.pieces]) or explain_misreading(
        teach.look_alikes(lesson)
    ):
        raise BadInput(why)
    return OwnBoard(pack, teach.finish(lesson), text)
