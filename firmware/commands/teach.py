"""`boardside teach`: teaching a board from picture files, and marker cards for one that needs them."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import cv2

from boardside.engine.errors import BadInput, short_repr
from boardside.firmware import teach
from boardside.firmware.allocator import limit_heap
from boardside.firmware.games.board_files import read_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.image_files import load_picture, long_side
from boardside.firmware.own_boards.board import TAUGHT, write_lesson
from boardside.firmware.teach import for_game
from boardside.firmware.text_files import write_atomically
from boardside.vision.annotate import draw_outlines
from boardside.vision.appearance import Picture, Point


def run(arguments: Namespace) -> None:
    if arguments.cards is not None:
        path = (arguments.out or Path()) / f"cards-{arguments.cards}.pdf"
        _write(path, teach.cards_pdf(arguments.cards, arguments.paper))
        print(path)
        return
    if not (arguments.board and arguments.empty and (arguments.corners or arguments.dot)):
        raise BadInput("give --board, --empty, and --corners or each --dot; or else --cards NUMBER")
    limit_heap()
    pack = read_board(arguments.board)
    with _open_picture(arguments.empty) as empty:
        lesson = _mark_places(
            teach.begin(empty), pack, arguments, max(empty.shape) / long_side(arguments.empty)
        )
    if arguments.out:
        _write(
            path := arguments.out / "places.jpg",
            cv2.imencode(".jpg", draw_outlines(empty, lesson.outlines))[1].tobytes(),
        )
        print(f"Check that the places lie right in {path}")
    del empty  # to leave room for decoding the next
    positions = arguments.position or []
    if not (arguments.piece or positions):
        _ask_for_pieces(lesson, pack)
        return
    for file, *placings in positions:
        with _open_picture(Path(file)) as picture:
            lesson = for_game.learn_pieces(lesson, pack, _parse_position(placings, pack), picture)
        del picture  # to leave room for decoding the next
    for piece, place, file in arguments.piece or ():
        with _open_picture(Path(file)) as picture:
            lesson = for_game.learn_piece(
                lesson, pack, _spell(piece, pack.rules.pieces), _spell(place, pack.rules.places), picture
            )
        del picture
    learnt = [piece.name for piece in lesson.pieces]
    unused = [piece for piece in for_game.players_pieces(pack) if piece not in learnt]
    if positions and (more := for_game.position_to_show(lesson, pack, unused)):
        print(f"To show what is new, or a figure from another side, add:\n{_format_position_flag(more)}")
    board = for_game.finish_board(lesson, pack)
    assert board.taught is not None
    for warning in for_game.check_lesson(lesson, pack):
        print(f"Warning: {warning}")
    if earlier := write_lesson(path := arguments.board.with_suffix(TAUGHT), board.taught.to_bytes()):
        print(f"The lesson that was there is kept as {earlier}.")
    print(f"Wrote {path}. Keep it beside the board file, and pass that to --board.")


@contextmanager
def _open_picture(path: Path) -> Iterator[Picture]:
    """Load a picture. Any `BadInput`, from loading it or from the block, gets the file's name."""
    try:
        yield load_picture(path)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _parse_point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise BadInput(f"a point is X,Y in pixels, not {short_repr(text)}") from None
    return x, y


def _mark_places(lesson: teach.Lesson, pack: GamePack, arguments: Namespace, scale: float) -> teach.Lesson:
    """Mark the places that `--corners` or `--dot` give.

    Their points are in the file's own pixels. `scale` converts those to the loaded picture, which may be
    smaller.
    """

    def at(text: str) -> Point:
        x, y = _parse_point(text)
        return x * scale, y * scale

    cells = for_game.cells_of(pack)
    if arguments.corners:
        if not cells:
            raise BadInput(f"the places of {pack.kind} make no grid: give --dot NAME X,Y for each")
        return teach.with_grid(lesson, list(map(at, arguments.corners)), cells)
    dots = {_spell(name, pack.rules.places): at(point) for name, point in arguments.dot}
    if mismatched := set(dots) ^ set(pack.rules.places):
        name = min(mismatched)
        raise BadInput(
            f"the board has no dot {short_repr(name)}" if name in dots else f"--dot {name} is missing"
        )
    return teach.with_dots(lesson, dots, cells)


def _spell(name: str, names: Collection[str]) -> str:
    """Spell a name as the game does, in whatever case it was typed."""
    return name if name in names else next((each for each in names if each.lower() == name.lower()), name)


def _parse_position(placings: list[str], pack: GamePack) -> dict[str, list[str]]:
    position = defaultdict(list)
    for placing in placings:
        piece, _, places = placing.partition("=")
        if not (piece and places):
            raise BadInput(f"after the picture, give each PIECE=PLACE,PLACE, not {short_repr(placing)}")
        for place in places.split(","):
            position[_spell(place, pack.rules.places)].append(_spell(piece, pack.rules.pieces))
    return position


def _format_position_flag(position: Mapping[str, Sequence[str]]) -> str:
    """Write a position as the `--position` flag that gives it."""
    places = defaultdict(list)
    for place, there in position.items():
        for piece in there:
            places[piece].append(place)
    words = (f"{piece}={','.join(dict.fromkeys(at))}" for piece, at in places.items())
    return f"  --position PICTURE {' '.join(words)}"


def _ask_for_pieces(lesson: teach.Lesson, pack: GamePack) -> None:
    """Print the flags to add for showing the pieces."""
    print("Set the game up, photograph it, and run this again with the line below.")
    print("Leave out the players that you do not use. It then says what else to show.")
    print(_format_position_flag(for_game.position_to_show(lesson, pack)))
    print("Or photograph each piece alone on its place:")
    used: list[str] = []
    for piece, optional in for_game.pieces_to_show(pack).items():
        used.append(teach.best_place(lesson, used))
        print(f"  --piece {piece} {used[-1]} PICTURE" + "  (if you have it)" * optional)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
