"""The rules as a filter: the questions of `boardside ask`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import LEVELS
from boardside.engine.games.souvenirs import choices
from boardside.engine.games.souvenirs.board import Board
from boardside.engine.games.souvenirs.match import SouvenirsMatch
from boardside.engine.games.souvenirs.mistakes import tokens_on, validate_position
from boardside.engine.games.souvenirs.pieces import (
    BACK,
    FACES_UP,
    NUMBERS,
    PIECES,
    TOKENS,
    TRAVELLERS,
    ZONE_SIZE,
    token,
    traveller,
)
from boardside.engine.games.souvenirs.players import choose
from boardside.engine.match import COOPERATIVE, FACES
from boardside.engine.position import Position
from boardside.engine.questions import read_flag, read_luck, require_choice, require_key
from boardside.engine.seating import Seating


def answer(board: Board, question: Mapping[str, object]) -> dict[str, object]:
    """Answer one question: the legal dots, or the best one. Raises `BadInput`."""
    position = Position.parse(require_key(question, "position"), board.cells, PIECES)
    figures = position.without(*TOKENS)
    if fault := validate_position(board, figures, face_up=False):
        cause = f"two travellers are on {fault.place}" if fault.place else f"there are two of {fault.piece}"
        raise BadInput(f"impossible position: {cause}")
    name, roll = require_choice(question, "turn", TRAVELLERS), require_choice(question, "roll", FACES)
    fast = read_flag(question, "fast")
    if not (places := figures.places_of(traveller(name))):
        raise BadInput(f"{name} is not on the board")
    if "level" not in question:
        return {"legal": board.landings(places[0], roll, fast, [dot for dot, _ in figures])}
    level = require_choice(question, "level", LEVELS)
    match = replace(_read_match(board, position, name, question), roll=roll)
    return {"best": choose(match, level, read_luck(question)).board.places_of(traveller(name))[0]}


def _read_match(
    board: Board, position: Position, name: str, question: Mapping[str, object]
) -> SouvenirsMatch:
    for dot in board.cells:
        if len(tokens_on(position, dot)) > (dot in board.token_dots):
            raise BadInput(f"impossible position: there is a token too many on {dot}")
    players = (
        name,
        *(other for other in TRAVELLERS if other != name and position.places_of(traveller(other))),
    )
    options = frozenset(option for option in (choices.FAST, COOPERATIVE) if read_flag(question, option))
    number = (
        require_choice(question, "number", NUMBERS)
        if "number" in question
        else choices.numbers(options)[name]
    )
    shown = _read_shown(position, question.get("shown", []))
    known = frozenset(dict(shown).items())
    if max(Counter(p for _, p in (*position, *known) if p in FACES_UP).values(), default=0) > ZONE_SIZE:
        raise BadInput(f"impossible position: more than {ZONE_SIZE} tokens have one number")
    turns = len(shown) * len(players)
    return SouvenirsMatch(
        board,
        position,
        Seating(players, turns=turns),
        tuple(sorted(choices.assign_number(options, name, number))),
        known=known,
        shown_at=frozenset({dot: turns - len(shown) + n for n, (dot, _) in enumerate(shown)}.items()),
    )


def _read_shown(position: Position, given: object) -> list[tuple[str, str]]:
    if not isinstance(given, list):
        raise BadInput(f'"shown" is a list such as [["c4", 2]], not {short_repr(given)}')
    faces: dict[str, str] = {}
    for entry in given:
        if not isinstance(entry, list) or list(map(type, entry)) != [str, int] or entry[1] not in NUMBERS:
            raise BadInput(f'each of "shown" is a dot and a number from 1 to 4, not {short_repr(entry)}')
        if tokens_on(position, entry[0]) != (BACK,):
            raise BadInput(f'"shown" names {short_repr(entry[0])}, where no token lies face down')
        if faces.setdefault(entry[0], token(entry[1])) != token(entry[1]):
            raise BadInput(f'"shown" gives {entry[0]} two numbers')
    return [(dot, faces[dot]) for dot, _ in given]
