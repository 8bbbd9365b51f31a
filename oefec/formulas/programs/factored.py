"""Fractions over a ring with no division, as products of powers that are multiplied out late.

Equal factors above and below the line cancel without a gcd. That is how the denominators of a
traced formula are found and cleared, and what keeps the polynomials of a proof small.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import reduce
from math import lcm
from typing import Any, Protocol


class Ring(Protocol):
    """On hashable elements."""

    def constant(self, number: Fraction, /) -> Any: ...
    def add(self, a: Any, b: Any, /) -> Any: ...
    def subtract(self, a: Any, b: Any, /) -> Any: ...
    def multiply(self, a: Any, b: Any, /) -> Any: ...
    def scale(self, a: Any, factor: Fraction, /) -> Any: ...
    def power(self, a: Any, exponent: int, /) -> Any: ...


class Factored:
    """`scale` times each factor to its exponent."""

    __slots__ = ("exponents", "ring", "scale")

    def __init__(self, ring: Ring, exponents: Mapping[Any, int], scale: Fraction | int = 1) -> None:
        self.ring, self.scale = ring, Fraction(scale)
        self.exponents: dict[Hashable, int] = {f: e for f, e in exponents.items() if e and scale}

    def _like(self, exponents: Mapping[Any, int], scale: Fraction | int = 1) -> Any:
        return type(self)(self.ring, exponents, scale)

    def _operand(self, other: Factored | int) -> Factored:
        return other if isinstance(other, Factored) else self._like({}, other)

    def divisors(self) -> list[Any]:
        return [factor for factor, exponent in self.exponents.items() if exponent < 0]

    def expanded(self, inverses: Mapping[Any, Any] | None = None) -> Any:
        """As one element of the ring, given the inverses of divisors that it cannot invert."""
        ring, known = self.ring, inverses or {}
        powers = [
            ring.power(known[f], -e) if e < 0 and f in known else ring.power(f, e)
            for f, e in self.exponents.items()
        ]
        if not powers:
            return ring.constant(self.scale)
        return ring.scale(reduce(ring.multiply, powers), self.scale)

    def __mul__(self, other: Factored | int) -> Any:
        factor, exponents = self._operand(other), dict(self.exponents)
        for f, e in factor.exponents.items():
            exponents[f] = exponents.get(f, 0) + e
        return self._like(exponents, self.scale * factor.scale)

    __rmul__ = __mul__

    def __pow__(self, n: int) -> Any:
        return self._like({f: e * n for f, e in self.exponents.items()}, self.scale**n)

    def __truediv__(self, other: Factored | int) -> Any:
        return self * self._operand(other) ** -1

    def __neg__(self) -> Any:
        return self * -1

    def __add__(self, other: Factored | int) -> Any:
        addend = self._operand(other)
        if not self.scale or not addend.scale:
            return addend if addend.scale else self
        if self.exponents == addend.exponents:
            return self._like(self.exponents, self.scale + addend.scale)
        least = {
            f: min(self.exponents.get(f, 0), addend.exponents.get(f, 0))
            for f in {**self.exponents, **addend.exponents}
        }
        common = self._like(
            least, Fraction(1, lcm(self.scale.denominator, addend.scale.denominator))
        )
        rest = self._like({f: -e for f, e in least.items()}, 1 / common.scale)
        first, second = self * rest, addend * rest
        if second.scale < 0:
            total = self.ring.subtract(first.expanded(), (-second).expanded())
        else:
            total = self.ring.add(first.expanded(), second.expanded())
        return common * self._like({total: 1})

    __radd__ = __add__

    def __sub__(self, other: Factored | int) -> Any:
        return self + -self._operand(other)

    def __rsub__(self, other: int) -> Any:
        return -self + other
