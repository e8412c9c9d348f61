"""Keeping released names working when their code has moved."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


class MovedModules(MetaPathFinder, Loader):
    """Each old name imports the very same module as the new one, so patches and pickles keep working."""

    def __init__(
        self, package: str, moved: Mapping[str, str], retired: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        """`retired` are the names that a moved module has lost to its old namesake in `_retired`."""
        self._package, self._moved, self._retired = package, moved, retired or {}

    def install(self) -> None:
        sys.meta_path.insert(0, self)  # or the modules of a moved package would load twice

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if self._old_name(fullname) else None

    def _old_name(self, fullname: str) -> str | None:
        """Of the moved module, or of the moved package that it lies in."""
        inside = (name for name in self._moved if f"{fullname}.".startswith(f"{self._package}.{name}."))
        return next(inside, None)

    def exec_module(self, module: ModuleType) -> None:
        package, name = self._package, self._old_name(module.__name__) or ""
        inner = module.__name__.removeprefix(f"{package}.{name}")
        moved = sys.modules[module.__name__] = import_module(f"{package}.{self._moved[name]}{inner}")
        for lost in self._retired.get(name, ()):
            setattr(moved, lost, getattr(import_module(f"{package}._retired.{name}"), lost))


def moved_names(module: str, **homes: str) -> Callable[[str], object]:
    """A module's `__getattr__`, for names that are now in modules which it must not import."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)

    return find
