"""A cached property that threads do not queue for."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        """Python 3.11's holds one lock for all instances, so a worker could stall the window."""

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value


_Key = TypeVar("_Key")
_Result = TypeVar("_Result")


def cached_weakly(compute: Callable[[_Key], _Result]) -> Callable[[_Key], _Result]:
    """Keeps each result while its immutable argument lives. It must not refer to the argument."""
    results: WeakKeyDictionary[_Key, _Result] = WeakKeyDictionary()

    def cached(key: _Key) -> _Result:
        if key not in results:
            results[key] = compute(key)
        return results[key]

    return cached
