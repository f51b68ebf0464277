import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.arrays import appended, inserted, overwritten, without

LONG = 60_000


def changed(kind, array, plain, row, new):
    """In one of six ways; and the same, done by NumPy alone."""
    match kind:
        case 0:
            return overwritten(array, row, new), np.where(np.arange(len(plain)) == row, new, plain)
        case 1:
            return appended(array, new), np.append(plain, new)
        case 2:
            return inserted(array, row, new), np.insert(plain, row, new)
        case 3:
            return without(array, np.array([len(array) - 1])), plain[:-1]
        case 4:
            return without(array, row), np.delete(plain, row)
    return array[1:], plain[1:]


@given(st.integers(0, 10**6))
def test_no_change_is_seen_through_any_array_or_view_that_is_still_held(seed):
    random = np.random.default_rng(seed)
    held = [(np.arange(LONG * 1.0), np.arange(LONG * 1.0))]  # each array, and what it should hold
    for step in range(30):
        array, plain = held[random.choice([0, -1, random.integers(len(held))])]
        row, new = random.integers(len(array), size=1), np.array([-1.0 - step])
        kind = random.choice(6, p=[0.4, 0.25, 0.05, 0.15, 0.05, 0.1])
        held.append(changed(kind, array, plain, row, new))
        del array
        if len(held) > 3:
            del held[random.integers(1, len(held))]
        assert all(np.array_equal(*pair) for pair in held)


def test_a_drag_and_a_run_of_clicks_copy_nothing():
    original = np.zeros(LONG)
    places = {overwritten(original, np.array([i]), 1.0).ctypes.data for i in range(20)}
    assert len(places) == 1
    grown = appended(original, np.ones(1))
    assert np.shares_memory(grown, appended(grown, np.ones(1)))
