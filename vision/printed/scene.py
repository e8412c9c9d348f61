"""One picture of a printed kit, and the pieces that have been found in it so far."""

from dataclasses import dataclass

from boardside.vision.arrays import Array
from boardside.vision.geometry.placement import Placement
from boardside.vision.geometry.pose import Pose
from boardside.vision.pieces.discs import PrintedPiece
from boardside.vision.printed.correction import CorrectedPicture
from boardside.vision.printed.cubes import Cube, CubeView
from boardside.vision.printed.memory import Finds

Boxes = list[tuple[int, int, int, int]]


@dataclass(frozen=True, eq=False)
class Scene:
    """What every step needs to know of one picture."""

    placement: Placement
    poses: list[Pose]
    picture: CorrectedPicture
    ink: Array
    """How far each pixel's darkest channel is from white."""
    boxes: Boxes
    """Around all that differs from the bare board."""
    cubes: CubeView


@dataclass(frozen=True, eq=False)
class Layout:
    """The printed pieces that have been found so far."""

    discs: list[PrintedPiece]
    """The flat ones."""
    cubes: list[Cube]
    carriers: list[PrintedPiece]
    inks: Array
    """The usual ones of the discs."""
    background: Array
    """The bare board with the carriers painted in, so that what lies on them is judged as if it lay on it."""

    @property
    def faces(self) -> list[PrintedPiece]:
        """The flat discs, and those on top of the cubes."""
        return self.discs + [cube.top for cube in self.cubes]

    @property
    def finds(self) -> Finds:
        """Those that a first search could find."""
        return Finds(
            [each for each in self.discs if each.whole], [cube.top for cube in self.cubes], self.carriers
        )
