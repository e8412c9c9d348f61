"""Joining the parts of one piece."""

from types import SimpleNamespace
from unittest import mock

import pytest

from vision.surveys import candidates


@pytest.mark.parametrize(("joined_on", "left"), [("a3", ["a3"]), (None, ["a3", None])])
def test_a_piece_is_never_joined_off_the_board(joined_on, left):
    def part(place, mass):
        return SimpleNamespace(place=place, thing=mock.Mock(mass=mass))

    with mock.patch.multiple(candidates, _may_be_one=lambda *_: True, _is_one=lambda *_: True):
        wholes = candidates.mended(
            [part("a3", 0.7), part(None, 0.5)], lambda _: [part(joined_on, 1)], None, ()
        )
    assert [each.place for each in wholes] == left
