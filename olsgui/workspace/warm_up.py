"""Gets ready for real work once the window is up, so that starting does not wait for it."""

import gc
import sys
from functools import cache
from threading import Thread

from olsgui.model.statistics import special

_TURN_SECONDS = 0.0001


@cache
def warm_up() -> None:
    # The window gives up Python's lock at many Qt calls, and waits a worker's turn each time.
    sys.setswitchinterval(_TURN_SECONDS)
    Thread(target=_load).start()


def _load() -> None:
    from olsgui.formats.reading import load_libraries

    special()
    load_libraries()
    gc.freeze()  # what the libraries hold lives for ever, and need not be looked through again
