"""Compiled, or counting? Python asks here and nowhere else.

The bindings ask once more, on their short paths past the back ends: `is_counting` in field.pxi.
"""

from typing import Generic, TypeVar

from oefec._base.counting import active_scope

BACKENDS = ("native", "python")  # what users may ask for

_Backend = TypeVar("_Backend", covariant=True)


class Backends(Generic[_Backend]):
    """Two ways to do the same work, which give equal values."""

    __slots__ = ("counted", "fastest")

    def __init__(self, counted: _Backend, fastest: _Backend) -> None:
        self.counted, self.fastest = counted, fastest

    def now(self) -> _Backend:
        """The one for this thread or task at this moment. Hand it on, but do not keep it."""
        return self.fastest if active_scope.get() is None else self.counted
