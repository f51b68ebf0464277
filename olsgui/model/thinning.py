"""Some of a long table's rows, to stand for them all."""

from typing import Any

from numpy.typing import NDArray


def thinned(values: NDArray[Any], most: int = 2000) -> NDArray[Any]:
    """At most so many, evenly spaced. Arrays of one length are thinned to the same rows."""
    return values[:: len(values) // most + 1]
