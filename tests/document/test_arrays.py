import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from olsgui.document.arrays import appended, inserted, overwritten, without


@given(st.sets(st.integers(0, 5)))
def test_each_change_gives_a_read_only_copy_of_what_numpy_gives(chosen):
    array, rows = np.arange(6.0), np.array(sorted(chosen), int)
    new = -1.0 - rows
    for made, expected in [
        (overwritten(array, rows, new), [-1 - v if v in chosen else v for v in array]),
        (appended(array, new), np.append(array, new)),
        (inserted(array, rows, new), np.insert(array, rows, new)),
        (without(array, rows), np.delete(array, rows)),
    ]:
        assert np.array_equal(made, expected)
        assert not np.shares_memory(made, array)
        with pytest.raises(ValueError, match="read-only"):
            made[:] = 0
    assert array.tolist() == [0, 1, 2, 3, 4, 5]
