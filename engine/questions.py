"""Reading the keys of a JSON object, such as a question to `boardside ask` or a command from the page."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from boardside.engine.errors import BadInput, quoted
from boardside.engine.match import Value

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


def named(question: Mapping[str, object], key: str, known: Collection[str]) -> str:
    """As `one_of`, for names that are too many to list."""
    value = needed(question, key)
    if not isinstance(value, str) or value not in known:
        raise BadInput(f'"{key}" cannot be {quoted(value)}')
    return value


def flag(question: Mapping[str, object], key: str) -> bool:
    if not isinstance(value := question.get(key, False), bool):
        raise BadInput(f'"{key}" is true or false, not {quoted(value)}')
    return value


def luck_of(question: Mapping[str, object]) -> int:
    if type(luck := question.get("luck", 0)) is not int:
        raise BadInput(f'"luck" is a whole number, not {quoted(luck)}')
    return luck
