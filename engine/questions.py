"""Reading the keys of a JSON object, such as a question to `boardside ask` or a command from the page."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.match import Value

T = TypeVar("T", bound=Value)


def require_key(question: Mapping[str, object], key: str) -> object:
    """The value of a key. Raises `BadInput` if it is missing."""
    if key not in question:
        raise BadInput(f'"{key}" is missing')
    return question[key]


def require_choice(question: Mapping[str, object], key: str, choices: Sequence[T]) -> T:
    """The value of a key, which must be one of `choices`."""
    value = require_key(question, key)
    for choice in choices:
        if type(value) is type(choice) and value == choice:
            return choice
    raise BadInput(f'"{key}" must be one of {", ".join(map(str, choices))}, not {short_repr(value)}')


def require_name(question: Mapping[str, object], key: str, known: Collection[str]) -> str:
    """The value of a key, which must be a known name. The error does not list them, as they may be many."""
    value = require_key(question, key)
    if not isinstance(value, str) or value not in known:
        raise BadInput(f'"{key}" cannot be {short_repr(value)}')
    return value


def read_flag(question: Mapping[str, object], key: str) -> bool:
    """The value of a key that is true or false. A missing key is false."""
    if not isinstance(value := question.get(key, False), bool):
        raise BadInput(f'"{key}" is true or false, not {short_repr(value)}')
    return value


def read_luck(question: Mapping[str, object]) -> int:
    """The number that breaks a computer player's ties. The default is 0."""
    if type(luck := question.get("luck", 0)) is not int:
        raise BadInput(f'"luck" is a whole number, not {short_repr(luck)}')
    return luck
