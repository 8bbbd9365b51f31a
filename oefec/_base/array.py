"""What arrays of elements and of points share."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import repeat
from numbers import Number
from typing import Any, NoReturn, SupportsIndex, TypeVar, overload

from oefec._base import numpy_protocols as protocols
from oefec._base.arguments import maybe_integer
from oefec._base.lazy_numpy import np
from oefec._base.masks import unmasked

CHUNK = 4096  # rows that are converted at a time, which bounds the working memory
_Item = TypeVar("_Item")
_Array = TypeVar("_Array", bound="Array[Any]")


def chunks(count: int, size: int = CHUNK) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def pick(rows: Any, index: Any) -> Any:
    """From a list or from NumPy's rows, by a slice or by NumPy's integers or booleans."""
    if not isinstance(rows, list):
        return np.ascontiguousarray(rows[index])
    if isinstance(index, slice):
        return rows[index]
    return [rows[i] for i in np.arange(len(rows))[index].tolist()]


def join(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], list):
        return [item for part in parts for item in part]
    return np.concatenate(parts)


def check_lengths(first: Sized, second: Sized) -> None:
    if len(first) != len(second):
        raise ValueError(f"the arrays differ in length: {len(first):,} and {len(second):,}")


def beside(first: Sequence[_Item], second: Sequence[_Item]) -> Iterator[tuple[_Item, _Item]]:
    """Each item with its partner. A single one is the partner of all."""
    if len(first) == len(second):
        return zip(first, second, strict=True)
    left, right = (side if len(side) != 1 else repeat(side[0]) for side in (first, second))
    return zip(left, right, strict=False)


def room_for_pairs(first: Any, second: Any) -> Any:
    """Empty rows for the results of `beside`."""
    return np.empty_like(second if len(first) == 1 else first)


class Array(Sequence[_Item]):
    """`rows` holds the items in the kernel's words. Where there is no kernel it is a list of the
    items, since the garbage collector cannot see into a NumPy array of objects."""

    __slots__ = ()

    @property
    @abstractmethod
    def rows(self) -> Any: ...

    @abstractmethod
    def _item(self, index: int) -> _Item: ...

    @abstractmethod
    def _select(self: _Array, index: Any) -> _Array: ...

    @abstractmethod
    def like(self: _Array, values: object) -> _Array:
        """Any number of values, as an array over the same field or curve."""

    def widened(self: _Array, other: object) -> _Array:
        """Itself, in a form that can hold the other's items too."""
        return self

    @abstractmethod
    def _operand(self: _Array, other: object) -> _Array | None:
        """An array of this length, or of one item that stands for all; None for another type."""

    @abstractmethod
    def joined(self: _Array, parts: Sequence[_Array]) -> _Array:
        """The parts are over the same field or curve."""

    @abstractmethod
    def _is_stored_like(self, other: Array[Any]) -> bool:
        """Whether both have words from one kernel."""

    @abstractmethod
    def _equal_rows(self, other: Array[Any]) -> Any:
        """Of an array that is stored alike, and is as long or has one item."""

    @abstractmethod
    def _is_foreign_item(self, value: object) -> bool:
        """An element of another field, or a point of another curve."""

    @abstractmethod
    def dot(self, other: Any, *, threads: SupportsIndex | None = None) -> Any:
        """The sum of the products, item by item."""

    @abstractmethod
    def is_zero(self) -> Any: ...

    @abstractmethod
    def to_numpy(self, dtype: Any = None) -> Any: ...

    def __iter__(self) -> Iterator[_Item]:
        return map(self._item, range(len(self)))

    @overload
    def __getitem__(self, index: SupportsIndex) -> _Item: ...
    @overload
    def __getitem__(self: _Array, index: slice | Iterable[Any]) -> _Array: ...
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._select(index)
        if isinstance(index, tuple) and len(index) == 1:  # as from np.where
            return self[index[0]]
        number = index if type(index) is int else maybe_integer(index := unmasked(index))
        if number is not None:
            if not -len(self) <= number < len(self):
                raise IndexError(f"index {number} is out of range for {len(self)} items")
            return self._item(number % len(self))
        if isinstance(index, tuple | Array) or np.ndim(index) != 1:
            raise TypeError("an index is an integer, a slice, or a list of integers or of booleans")
        return self._select(index)

    def __pos__(self: _Array) -> _Array:
        return self

    def __matmul__(self, other: object) -> Any:
        return np.dot(self, other)

    def __rmatmul__(self, other: object) -> Any:
        return np.dot(other, self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("coefficients are computed, so they cannot be had without a copy")
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return protocols.apply_ufunc(self, ufunc, method, inputs, options)

    def __array_function__(self, function: Any, _types: Any, arguments: Any, options: Any) -> Any:
        return protocols.apply_function(self, function, arguments, options)

    @property
    def _data(self) -> NoReturn:
        """numpy.ma follows neither protocol, but asks for this before it takes the integers."""
        raise TypeError(
            f"numpy.ma cannot compute with a {type(self).__name__}, which has no masked entry; "
            "make the masked array a plain one with compressed() or filled(value)"
        )

    def __eq__(self, other: object) -> Any:
        """One bool beside an array of ours or a list. Beside one value or a NumPy array, a NumPy
        array of booleans."""
        if not isinstance(other, Array | list | tuple | range):
            return self.eq(other)
        if isinstance(other, Array) and self._is_stored_like(other):
            return len(self) == len(other) and bool(self._equal_rows(other).all())
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __ne__(self, other: object) -> Any:
        is_equal = self.__eq__(other)
        return is_equal if is_equal is NotImplemented else is_equal ^ True

    def eq(self, other: Any) -> Any:
        """Tells for each item whether it equals another value, as a NumPy array of booleans.

        Between two arrays, the operator `==` instead gives one bool for the whole.

        Args:
            other: An array of the same length, or one item.

        >>> import oefec
        >>> E = oefec.curve("kobayashi-7")
        >>> G = E.generator()
        >>> E.array([G, -G]).eq(G)
        array([ True, False])
        """
        if self._is_foreign_item(other):
            return np.fromiter((item == other for item in self), bool, len(self))
        operand = self._operand(other)
        if operand is None and isinstance(other, Number):
            raise TypeError(f"the items of a {type(self).__name__} cannot equal the number {other}")
        if operand is None:
            return NotImplemented
        if self._is_stored_like(operand):
            return self._equal_rows(operand)
        return np.fromiter((a == b for a, b in beside(self, operand)), bool, len(self))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = [*map(repr, self)] if len(self) <= 4 else [repr(self[0]), "...", repr(self[-1])]
        return f"{type(self).__name__} of {len(self):,}: [{', '.join(shown)}]"
