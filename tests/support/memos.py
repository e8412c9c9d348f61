"""Remembering slow, pure steps, which many tests repeat on the very same input."""

from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha1
from types import SimpleNamespace
from unittest import mock

from boardside.firmware.sim import camera, table
from boardside.vision import watcher
from boardside.vision.geometry import markers

MOST_BOARDS = 8


@contextmanager
def remembering():
    draw, detector = table.board_picture, markers._detector
    shrink, wood = watcher._thumbnail, lru_cache(2)(camera._draw_wood)
    boards, found, shrunk = {}, {}, [(None, None)]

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

    def thumbnail(frame):
        """A mock camera gives the same array for as long as nothing moves."""
        last = shrunk[0]
        if last[0] is not frame:
            shrunk[0] = last = frame, shrink(frame)
        return last[1]

    with (
        mock.patch.object(watcher, "_thumbnail", thumbnail),
        mock.patch.object(camera, "_draw_wood", lambda size: wood(size).copy()),
        mock.patch.object(camera, "_light", lru_cache(2)(camera._light)),
        mock.patch.object(table, "board_picture", board_picture),
        mock.patch.object(markers, "_detector", remembering_detector),
    ):
        yield
