"""Blind a taught board's detector to one piece at a time. The reading should never be `ok`.

Usage: python -m benchmarks.blinded FOLDER..., each a `seed-N` folder of `benchmarks.taught`.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.calibration import read_folder
from boardside.engine.reading import Status
from boardside.firmware.image_files import load_picture
from boardside.vision.appearance import Picture
from boardside.vision.arrays import Array
from boardside.vision.checks.places import PlacedPiece
from boardside.vision.pieces.found import FoundPiece
from boardside.vision.pieces.things import Detection
from boardside.vision.reader import Reader
from boardside.vision.taught.scan import Scan, Scanner


def _is_part_of(thing: Detection, piece: FoundPiece) -> bool:
    assert piece.example is not None
    spots = (thing.cells - piece.pixel + len(piece.example.mask) / 2).astype(int)
    x, y = np.clip(spots, 0, len(piece.example.mask) - 1).T
    return bool(piece.example.mask[y, x].mean() > 0.5)


def _scan_without(piece: FoundPiece, scan: Scan, *_: Array) -> Scan:
    """As if the detector had taken the piece for bare board."""
    return replace(scan, detections=[thing for thing in scan.detections if not _is_part_of(thing, piece)])


def blind_in_turn(reader: Reader, picture: Picture, step: int = 1) -> Iterator[tuple[PlacedPiece, bool]]:
    """Every `step`th piece of a picture that is `ok`, and whether it is still `ok` without that piece."""
    scans, scan = list[Scan](), Scanner.scan
    with mock.patch.object(Scanner, "scan", lambda *given: scans.append(scan(*given)) or scans[-1]):  # type: ignore[func-returns-value]
        sight = reader.look(picture)
    counted = [piece for piece in sight.pieces if not piece.found.sample.carrier]
    for piece in counted[::step] if sight.reading.status is Status.OK else ():
        with mock.patch.object(Scanner, "scan", partial(_scan_without, piece.found, scans[-1])):
            blinded = reader.look(picture, sight.placement).reading
        yield piece, blinded.status is Status.OK


def main(folders: list[Path]) -> int:
    missed = 0
    for folder in folders:
        trials = []
        for reader, path, _ in read_folder(folder):
            for piece, unnoticed in blind_in_turn(reader, load_picture(path)):
                trials.append(unnoticed)
                if unnoticed:
                    print(f"{path.name}: {piece.found.sample.name} on {piece.places[0]}", file=sys.stderr)
        print(f"{folder}: {sum(trials)} of {len(trials)} went unnoticed")
        missed += sum(trials)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main([*map(Path, sys.argv[1:])]) if sys.argv[1:] else __doc__)
