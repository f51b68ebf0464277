"""Some of a long table's rows, to stand for them all."""

import numpy as np

from olsgui.model.types import Ints


def sample_of(rows: Ints, most: int) -> Ints:
    """At random, since every tenth row may all be alike, but the same each time."""
    if len(rows) <= most:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), most, replace=False))]
