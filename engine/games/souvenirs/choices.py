"""What is chosen before a game: the variations, the numbers and who starts (S3, S5, S15-S17).

Each is an option such as `fast`, `fast:canoe`, `number:canoe:3` or `first:museum`.
"""

from collections.abc import Sequence

from boardside.engine.games.souvenirs.pieces import FACES_UP, FIGURES, NUMBERS, TRAVELLERS
from boardside.engine.match import COOPERATIVE, LITTLE, LITTLE_ONES, OWN_DIE
from boardside.engine.position import Position

VISIBLE, FAST = "visible", "fast"
VARIATIONS = (VISIBLE, FAST, COOPERATIVE)
FAMILY_RULES = (OWN_DIE, LITTLE_ONES)
OPTIONS = (
    *VARIATIONS,
    *(f"{FAST}:{name}" for name in TRAVELLERS),
    *FAMILY_RULES,
    *(LITTLE + name for name in TRAVELLERS),
)

Options = frozenset[str]


def values(options: Options, key: str) -> list[str]:
    """What follows `key:` in each option that begins so."""
    return sorted(option.removeprefix(f"{key}:") for option in options if option.startswith(f"{key}:"))


def _set_values(options: Options, key: str, *new: object) -> Options:
    """The options with all values of a key replaced."""
    return frozenset(o for o in options if not o.startswith(f"{key}:")) | {f"{key}:{value}" for value in new}


def numbers(options: Options) -> dict[str, int]:
    """Every traveller's number. Choices that clash, or make no sense, leave the defaults."""
    chosen = {name: values(options, f"number:{name}") for name in TRAVELLERS}
    if sorted(chosen.values()) == [[str(number)] for number in NUMBERS]:
        return {name: int(number) for name, (number,) in chosen.items()}
    return dict(zip(TRAVELLERS, NUMBERS, strict=True))


def starter(options: Options, players: Sequence[str]) -> str:
    """The player who goes first."""
    return next((name for name in values(options, "first") if name in players), players[0])


def in_force(options: Options, players: Sequence[str]) -> tuple[str, ...]:
    """The options that a game is played, and journalled, with."""
    kept = [option for option in OPTIONS if option in options]
    chosen = (
        [f"number:{name}:{number}" for name, number in numbers(options).items()]
        if values(options, "number")
        else []
    )
    return (*kept, *chosen, f"first:{starter(options, players)}")


def note_set_up(seen: Position, options: Options) -> Options:
    """Remember who was put on first, and the face-up numbers that travellers then cover."""
    standing = [piece.partition(":")[2] for _, piece in seen if piece in FIGURES]
    if len(standing) <= 1:
        options = _set_values(options, "first", *standing)
    covered = {place for place, piece in seen if piece in FIGURES}
    hidden = [note for note in values(options, "saw") if note.partition("=")[0] in covered]
    return _set_values(
        options, "saw", *hidden, *(f"{place}={piece}" for place, piece in seen if piece in FACES_UP)
    )


def recall_faces(options: Options) -> dict[str, str]:
    """The face-up token that was last seen on each dot during the set-up."""
    return dict(note.split("=", 1) for note in values(options, "saw") if "=" in note)


def choices(players: Sequence[str]) -> tuple[str, ...]:
    """The lines of the house rules menu."""
    each = [f"{kind}:{name}" for kind in ("number", FAST) for name in players]
    return (*VARIATIONS, *(["first"] if players else []), *each, *FAMILY_RULES)


def apply_choice(options: Options, choice: str, players: Sequence[str]) -> Options:
    """The options once a line of the menu has been picked."""
    kind, _, name = choice.partition(":")
    if kind == "first" and players:
        return _set_values(
            options, "first", players[(players.index(starter(options, players)) + 1) % len(players)]
        )
    if kind != "number":
        return options ^ {choice}
    return assign_number(options, name, numbers(options)[name] % len(NUMBERS) + 1)


def assign_number(options: Options, name: str, number: int) -> Options:
    """Give a traveller a number. Whoever had it takes the one that is given up."""
    now = numbers(options)
    swap = {now[name]: number, number: now[name]}
    return _set_values(options, "number", *(f"{who}:{swap.get(old, old)}" for who, old in now.items()))
