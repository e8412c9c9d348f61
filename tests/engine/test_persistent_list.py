import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardside.engine.persistent_list import PersistentList

ENDS = st.none() | st.integers(-9, 9)


@given(st.lists(st.integers(), max_size=6).map(tuple), ENDS, ENDS, st.sampled_from([None, 2, -1]))
def test_a_trail_reads_as_a_tuple_does(items, start, stop, step):
    trail = PersistentList(items)
    assert (trail, items, hash(trail), trail[start:stop:step]) == (
        items,
        trail,
        hash(items),
        items[start:stop:step],
    )
    assert [trail[n] for n in range(-len(items), len(items))] == [*items, *items]
    assert (trail.with_item(7), trail.first(2), trail) == ((*items, 7), items[:2], items)
    assert trail.with_item(7) != trail.with_item(8)
    with pytest.raises(IndexError):
        trail[len(items)]


def test_a_long_trail_can_be_copied():
    trail = PersistentList(range(50_000))
    assert pickle.loads(pickle.dumps(trail)) == copy.deepcopy(trail) == trail
