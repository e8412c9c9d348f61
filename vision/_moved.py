"""Released modules of `vision` that have moved. Each old name imports the very same module as the new one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "atlas": "geometry.atlas",
    "audit": "checks.audit",
    "carriers": "pieces.carriers",
    "cover": "pieces.cover",
    "discs": "pieces.discs",
    "found": "pieces.found",
    "grids": "teaching.grids",
    "heaps": "checks.heaps",
    "light": "lighting.flat_field",
    "locate": "geometry.locate",
    "markers": "geometry.markers",
    "outlines": "geometry.outlines",
    "pawns": "pieces.pawns",
    "placement": "geometry.placement",
    "places": "checks.places",
    "pose": "geometry.pose",
    "quality": "checks.quality",
    "rectify": "teaching.rectify",
    "register": "geometry.register",
    "stands": "pieces.stands",
    "survey": "surveys.printed",
    "evidence": "_retired.evidence",
    "hiding": "_retired.hiding",
    "huddles": "_retired.huddles",
    "leftovers": "_retired.leftovers",
    "likeness": "_retired.likeness",
    "odds": "_retired.odds",
    "overlay": "_retired.overlay",
    "plain": "_retired.plain",
    "rivals": "_retired.rivals",
    "shades": "_retired.shades",
    "study": "_retired.study",
    "tones": "_retired.tones",
    "uprights": "_retired.uprights",
}
RETIRED_FROM = {
    "audit": ("strangers",),
    "found": ("covered_by",),
    "heaps": ("forgive_wide_underlay",),
    "survey": ("Surveyor",),
}
"""What a moved module has lost to its namesake in `_retired`. Importing it by its old name brings that
back."""


class OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        return ModuleSpec(fullname, self) if package == "vision" and name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.partition(".")[2]
        moved = sys.modules[module.__name__] = import_module(f"vision.{MOVED[name]}")
        for lost in RETIRED_FROM.get(name, ()):
            setattr(moved, lost, getattr(import_module(f"vision._retired.{name}"), lost))
