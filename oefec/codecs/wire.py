"""The bytes of one point or of many, behind one interface, so that a format is written once.

A digit is a coefficient over GF(p), or in a binary tower over its base, as a number. One point's is
an integer. Many points' is a NumPy array with a row of words for each, the least significant first.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import lru_cache, reduce
from itertools import repeat
from operator import xor
from typing import Any, Literal

from oefec._base.lazy_numpy import np
from oefec.arithmetic.roots import solve_artin_schreier
from oefec.arithmetic.special_elements import element_of_trace_one
from oefec.fields.field import Field
from oefec.fields.items import ManyItems, OneItem

_TOO_LARGE = "a coefficient is too large for the field"


class Layout:
    """How an element is written. The order is that of its digits, and of the bytes of each."""

    def __init__(self, field: Field, order: Literal["little", "big"]) -> None:
        self.field, self.order, self.radix = field, order, field.base_ring().order()
        self.digit_size = 8 * -(-self.radix.bit_length() // 64)
        self.size = self.digit_size * field.relative_degree()


class Wire(OneItem, ABC):
    """Elements are placed by their number, and flags by their byte and mask."""

    def __init__(self, layout: Layout, data: Any) -> None:
        self.data, self._field, self._order = data, layout.field, layout.order
        self._radix, self._digit_size, self._size = layout.radix, layout.digit_size, layout.size

    @abstractmethod
    def digits(self, a: Any) -> list[Any]:
        """The constant one first."""

    @abstractmethod
    def exceeds(self, digit: Any, bound: int) -> Any: ...

    @abstractmethod
    def bit(self, digit: Any, place: int) -> Any: ...

    @abstractmethod
    def put(self, number: int, a: Any) -> None: ...

    @abstractmethod
    def get(self, number: int, reduces: bool = False) -> Any:
        """It refuses a digit that is too large, unless it `reduces` it."""

    @abstractmethod
    def set_flag(self, byte: int, mask: int, condition: Any) -> None: ...

    @abstractmethod
    def take_flag(self, byte: int, mask: int) -> Any:
        """It clears the flag too."""

    @abstractmethod
    def require(self, condition: Any, complaint: str) -> None: ...

    @abstractmethod
    def root(self, square: Any, complaint: str) -> Any:
        """The smaller square root, for odd p."""

    @abstractmethod
    def solve(self, c: Any) -> Any:
        """An f with f^2 + f = c if there is one, for p = 2."""


class OneWire(Wire):
    data: bytearray

    def digits(self, a: Any) -> list[Any]:
        if self._field.characteristic() > 2:
            return a.coordinates()  # type: ignore[no-any-return]
        number, places = a.to_integer(), range(self._field.relative_degree())
        return [number // self._radix**i % self._radix for i in places]

    def exceeds(self, digit: Any, bound: int) -> Any:
        return digit > bound

    def bit(self, digit: Any, place: int) -> Any:
        return digit >> place & 1 == 1

    def put(self, number: int, a: Any) -> None:
        data = b"".join([digit.to_bytes(self._digit_size, "little") for digit in self.digits(a)])
        start = number * self._size
        self.data[start : start + self._size] = data[::-1] if self._order == "big" else data

    def get(self, number: int, reduces: bool = False) -> Any:
        data, step = self.data[number * self._size :][: self._size], self._digit_size
        data = data[::-1] if self._order == "big" else data
        total = 0
        for start in reversed(range(0, self._size, step)):
            digit = int.from_bytes(data[start : start + step], "little")
            self.require(reduces or digit < self._radix, _TOO_LARGE)
            total = total * self._radix + digit % self._radix
        return self._field.from_integer(total)

    def set_flag(self, byte: int, mask: int, condition: Any) -> None:
        self.data[byte] |= mask * condition

    def take_flag(self, byte: int, mask: int) -> Any:
        flag = self.data[byte] & mask
        self.data[byte] ^= flag
        return flag != 0

    def require(self, condition: Any, complaint: str) -> None:
        if not condition:
            raise ValueError(complaint)

    def root(self, square: Any, complaint: str) -> Any:
        root = self._field.backends.now().root(square)
        self.require(root is not None, complaint)
        return root

    def solve(self, c: Any) -> Any:
        tables = _solutions(self._field)
        data = c.to_integer().to_bytes(len(tables), "little")
        values = [table[byte] for table, byte in zip(tables, data, strict=True)]
        return self._field.from_integer(reduce(xor, values))


class ManyWires(ManyItems, Wire):
    """`data` has a row of bytes for each point, of which the `first` is the number in messages."""

    def __init__(self, layout: Layout, data: Any, first: int, threads: Any = None) -> None:
        super().__init__(layout, data)
        self._first, self._threads = first, threads
        self._shape = len(data), layout.field.relative_degree(), -1

    def _words(self, a: Any) -> Any:
        coefficients = a.to_numpy().reshape(self._shape)
        if self._field.characteristic() == 2:
            return np.packbits(coefficients, 2, "little").view("<u8")
        return coefficients.astype("<u8", copy=False)

    def _bytes(self, number: int) -> Any:
        """A view, from the least significant."""
        data = self.data[:, number * self._size : (number + 1) * self._size]
        return data[:, ::-1] if self._order == "big" else data

    def digits(self, a: Any) -> list[Any]:
        return [*self._words(a).swapaxes(0, 1)]

    def exceeds(self, digit: Any, bound: int) -> Any:
        is_above: Any = False
        for i, word in enumerate(digit.T):
            limit = np.uint64(bound >> 64 * i & 2**64 - 1)
            is_above = (word > limit) | (word == limit) & is_above
        return is_above

    def bit(self, digit: Any, place: int) -> Any:
        return digit[:, place // 64] & np.uint64(1 << place % 64) != 0

    def put(self, number: int, a: Any) -> None:
        self._bytes(number)[:] = self._words(a).view("u1").reshape(len(a), -1)

    def get(self, number: int, reduces: bool = False) -> Any:
        data = np.ascontiguousarray(self._bytes(number)).reshape(self._shape)
        words = data.view("<u8")
        for digit in () if reduces else words.swapaxes(0, 1):
            self.require(~self.exceeds(digit, self._radix - 1), _TOO_LARGE)
        if self._field.characteristic() == 2:
            bits = np.unpackbits(data, 2, self._radix.bit_length() - 1, "little")
            return self._field.array(bits.reshape(len(data), -1))
        return self._field.array(words if words.shape[2] > 1 else words[:, :, 0])

    def set_flag(self, byte: int, mask: int, condition: Any) -> None:
        self.data[:, byte] |= np.uint8(mask) * condition

    def take_flag(self, byte: int, mask: int) -> Any:
        flag = self.data[:, byte] & np.uint8(mask)
        self.data[:, byte] ^= flag
        return flag != 0

    def require(self, condition: Any, complaint: str) -> None:
        if not np.all(condition):
            raise ValueError(f"item {self._first + np.argmin(condition)}: {complaint}")

    def root(self, square: Any, complaint: str) -> Any:
        try:
            return square.sqrt(threads=self._threads)
        except ValueError:
            self.require(square.is_square(), complaint)
            raise

    def solve(self, c: Any) -> Any:
        data = np.packbits(c.to_numpy(), 1, "little")
        total = reduce(xor, map(np.take, _solution_words(self._field), data.T, repeat(0)))
        return self._field.array(np.unpackbits(total.view("u1"), 1, self._field.degree(), "little"))


@lru_cache(maxsize=2)
def _solutions(field: Field) -> list[list[int]]:
    """A linear map solves f^2 + f = c for each c of trace zero. These are its values on each byte
    of c, where elements are their `to_integer()`."""
    tables, of_trace_one = [[0] for _ in range(0, field.degree(), 8)], element_of_trace_one(field)
    for i in range(field.degree()):
        c = field.from_integer(1 << i)
        f = solve_artin_schreier(c + of_trace_one if c.trace() else c).to_integer()
        tables[i // 8] += [f ^ earlier for earlier in tables[i // 8]]
    return tables


@lru_cache(maxsize=2)
def _solution_words(field: Field) -> list[Any]:
    size = -(-field.degree() // 64)
    tables = (b"".join(f.to_bytes(8 * size, "little") for f in row) for row in _solutions(field))
    return [np.frombuffer(table, "<u8").reshape(-1, size) for table in tables]
