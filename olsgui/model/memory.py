"""Large arrays cost more to get from the system than to fill."""

from collections.abc import Iterator

import numpy as np

_LARGEST_KEPT = 31 << 20
_CACHED_ROWS = 200_000


def keep_freed_memory() -> None:
    """Once it has seen a block this large freed, Linux's allocator keeps such for reuse."""
    np.empty(_LARGEST_KEPT, np.uint8)


def cached_parts(rows: int) -> Iterator[slice]:
    """The rows, so few at a time that what is worked out from them stays in the cache."""
    return (slice(start, start + _CACHED_ROWS) for start in range(0, rows, _CACHED_ROWS))
