"""Remembering two slow, pure steps, which many tests repeat on the very same input."""

from contextlib import contextmanager
from hashlib import sha1
from types import SimpleNamespace
from unittest import mock

from boardside.firmware.sim import table
from boardside.vision.geometry import markers

MOST_BOARDS = 8


@contextmanager
def remembering():
    draw, detector = table.board_picture, markers._detector
    boards, found = {}, {}

    def board_picture(design, px_per_mm):
        key = id(design), px_per_mm  # the design is kept too, so no other can get its id
        boards[key] = entry = boards.pop(key, None) or (design, draw(design, px_per_mm))
        if len(boards) > MOST_BOARDS:
            del boards[next(iter(boards))]
        return entry[1].copy()

    def remembering_detector(thorough):
        def detect(grey):
            key = thorough, grey.shape, sha1(grey).digest()
            if key not in found:
                found[key] = (*detector(thorough).detectMarkers(grey)[:2], ())
            return found[key]

        return SimpleNamespace(detectMarkers=detect)

    with (
        mock.patch.object(table, "board_picture", board_picture),
        mock.patch.object(markers, "_detector", remembering_detector),
    ):
        yield
