"""Every setting of the Python process that is changed for speed."""

import builtins
import gc
import sys

_LARGEST_KEPT_BYTES = 31 << 20
_SWITCH_SECONDS = 0.0001


def tune_process() -> None:
    gc.disable()  # a command is soon over, and the window calls `collect_garbage`
    # Once it has freed a block this large, Linux's allocator reuses such blocks, which is
    # quicker than asking the system for each large array.
    bytes(_LARGEST_KEPT_BYTES)


def tune_for_window() -> None:
    tune_process()
    freeze_objects()
    # The window releases the GIL at many Qt calls, and each time waits for a worker's turn to end.
    sys.setswitchinterval(_SWITCH_SECONDS)


def drop_import_hook() -> None:
    """PySide's reads the source of each imported module, for its unused `__feature__` option."""
    vars(builtins)["__import__"] = vars(builtins)["__orig_import__"]


def freeze_objects() -> None:
    """Stop the collector scanning what exists now, such as all that the imports made."""
    gc.freeze()


def collect_garbage() -> None:
    """Collect the generation that Python would have collected by now, if any."""
    counts, limits = gc.get_count(), gc.get_threshold()
    if due := [generation for generation in range(3) if counts[generation] > limits[generation]]:
        gc.collect(due[-1])
