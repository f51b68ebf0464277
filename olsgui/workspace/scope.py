"""A flag that is on inside a `with` block."""

from contextlib import ContextDecorator


class Scope(ContextDecorator):
    """Blocks may be nested. For the window's thread only."""

    def __init__(self) -> None:
        self._depth = 0

    @property
    def is_on(self) -> bool:
        return self._depth > 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
