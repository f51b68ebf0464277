"""Large arrays cost more to get from the system than to fill."""

import numpy as np

_LARGEST_KEPT = 31 << 20


def keep_freed_memory() -> None:
    """Once it has seen a block this large freed, Linux's allocator keeps such for reuse."""
    np.empty(_LARGEST_KEPT, np.uint8)
