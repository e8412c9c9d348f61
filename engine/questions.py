"""Reading the keys of a question to `boardside ask`."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from engine.errors import BadInput, quoted
from engine.game import Value

T = TypeVar("T", bound=Value)


def needed(question: Mapping[str, object], key: str) -> object:
    if key not in question:
        raise BadInput(f'"{key}" is missing')
    return question[key]


def one_of(question: Mapping[str, object], key: str, choices: Sequence[T]) -> T:
    value = needed(question, key)
    for choice in choices:
        if type(value) is type(choice) and value == choice:
            return choice
    raise BadInput(f'"{key}" must be one of {", ".join(map(str, choices))}, not {quoted(value)}')
