"""A throw of one die, such as `4`, or of two, such as `"3+6"`."""

from itertools import product

from boardside.engine.match import FACES, Value

DOUBLES = "doubles"


def throw_of(*faces: int) -> Value:
    """The throw that shows these faces. The lower of two comes first."""
    return faces[0] if len(faces) == 1 else "+".join(map(str, sorted(faces)))


def faces_of(throw: Value) -> tuple[int, ...]:
    return tuple(map(int, str(throw).split("+")))


def total_of(throw: Value) -> int:
    return sum(faces_of(throw))


def is_doubles(throw: Value) -> bool:
    faces = faces_of(throw)
    return len(faces) == 2 and faces[0] == faces[1]


THROWS = {
    dice: tuple(sorted((throw_of(*faces) for faces in product(FACES, repeat=dice)), key=total_of))
    for dice in (1, 2)
}
"""For one die and for two: every throw, as often as it is likely, from the lowest total up."""
