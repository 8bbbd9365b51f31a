"""The reference arithmetic of GF(2^n), on the bits of an integer.

It counts its operations in GF(2) as `Arithmetic` does: a sum is free, and so a linear map is too.
"""

from abc import ABC, abstractmethod
from collections import Counter
from itertools import accumulate, repeat
from operator import xor

from propcache.api import cached_property

from oefec._base.counting import record
from oefec.arithmetic.bits import LinearMap, Modulus, comb, pack_bits, spread
from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.coefficients import Coefficients, power_sums

# The ways to a^(2^i). Those in the middle are counted as i squarings.
MAP_ALGORITHMS = ("auto", "squaring", "quadrupling", "table")
BY_SQUARING = MAP_ALGORITHMS[1:3]

_KEPT_TABLES = 32


class BinaryBasis(ABC):
    """An element is the integer whose bits are its coordinates."""

    degree: int
    one: int
    add = subtract = staticmethod(xor)

    def constant(self, value: int) -> int:
        return self.times_integer(self.one, value)

    def times_integer(self, a: int, n: int) -> int:
        return a if n & 1 else 0

    def norm(self, a: int) -> int:
        return int(a != 0)

    def invert(self, a: int) -> int:
        """Computes 1 / a = a^(2 + 4 + ... + 2^(n-1)) by the chain of Itoh and Tsujii."""
        if self.degree == 1:
            return a
        return self.square(conjugate_product(self.multiply, self.frobenius, a, self.degree - 1))

    @abstractmethod
    def encode(self, polynomial: int) -> int: ...
    @abstractmethod
    def decode(self, a: int) -> int: ...
    @abstractmethod
    def multiply(self, a: int, b: int) -> int: ...
    @abstractmethod
    def square(self, a: int) -> int: ...
    @abstractmethod
    def frobenius(self, a: int, power: int, algorithm: str = "auto") -> int: ...
    @abstractmethod
    def trace(self, a: int) -> int: ...


class PolynomialBasis(BinaryBasis):
    one = 1

    def __init__(self, modulus: Coefficients) -> None:
        self._coefficients, self.degree = modulus, len(modulus) - 1
        self.modulus = Modulus(pack_bits(modulus))
        self._tables: dict[int, LinearMap] = {}
        self._squarings_spent: Counter[int] = Counter()  # on each power with no table

    def encode(self, polynomial: int) -> int:
        return polynomial

    def decode(self, a: int) -> int:
        return a

    def _fold(self, a: int, factors: int) -> int:
        """Reduces a product of so many elements."""
        high = (factors - 1) * (self.degree - 1)
        record("base", "mul_omega", high * len(self.modulus.tail))
        record("base", "reduce", high + self.degree)
        return self.modulus.reduce(a)

    def multiply(self, a: int, b: int) -> int:
        record("base", "mul", self.degree**2)
        return self._fold(comb(a, b), 2)

    def square(self, a: int) -> int:
        return self._fold(spread(a, 2), 2)

    def frobenius(self, a: int, power: int, algorithm: str = "auto") -> int:
        """Computes a^(2^power) for 0 < power < n, by squarings, by quadruplings or from a table.
        Section III.2.C of Lee, Chee, Hwang and Ryou takes phi by quadruplings where they pay."""
        if algorithm in BY_SQUARING:
            quadruplings = power // 2 if algorithm == "quadrupling" else 0
            for _ in range(quadruplings):
                a = self._fold(spread(a, 4), 4)
            for _ in range(power - 2 * quadruplings):
                a = self.square(a)
            return a
        if a < 2:
            return a
        # A table takes n products to build, so squarings are used until they have cost as much.
        self._squarings_spent[power] += power
        if algorithm == "auto" and (power < 3 or self._squarings_spent[power] < 8 * self.degree):
            return self._squared(a, power)
        return self._table(power)(a)

    def _squared(self, a: int, times: int) -> int:
        for _ in range(times):
            a = self.modulus.reduce(spread(a, 2))
        return a

    def _table(self, power: int) -> LinearMap:
        table = self._tables.get(power)
        if table is None:
            if len(self._tables) >= _KEPT_TABLES:
                self._tables.clear()
                self._squarings_spent.clear()
            factors = repeat(self._squared(0b10, power), self.degree - 1)
            images = accumulate(factors, lambda a, b: self.modulus.reduce(comb(a, b)), initial=1)
            table = self._tables[power] = LinearMap(list(images))
        return table

    def trace(self, a: int) -> int:
        return (a & self.trace_mask).bit_count() & 1

    @cached_property
    def trace_mask(self) -> int:
        """The powers of x whose trace is one."""
        return pack_bits(power_sums(2, self._coefficients))
