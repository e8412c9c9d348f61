"""Boardside for other programs: reading a picture, the rules, the referee, saved games, devices and their
mocks.

What is listed in `__all__`, and `boardside.testing`, keeps working in every later release. docs/makers/api.md has
examples.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardside._public import *  # noqa: F403
else:
    # pytest imports this package in every run, so nothing is loaded until a name is asked for.
    def __getattr__(name: str) -> object:
        public = import_module("boardside._public")
        if name not in ("__all__", *public.__all__):
            raise AttributeError(f"module 'boardside' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "testing"]
