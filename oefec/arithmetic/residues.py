"""Coefficients that count what is done to them, so that an algorithm can be written as printed.

The rules are those of Table 6 in Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic
in GF(p^n)". A product with `ZERO` or `ONE`, which are known before the input is, costs nothing.
`% p` is one reduction, however many products were summed, and is free if there were none.
"""

from __future__ import annotations

from collections.abc import Iterable

from oefec._base.counting import record


class Residue:
    __slots__ = ("has_product", "value")

    def __init__(self, value: int, has_product: bool = False) -> None:
        self.value, self.has_product = value, has_product

    def __mul__(self, other: Residue) -> Residue:
        if self is ZERO or other is ZERO:
            return ZERO
        if self is ONE or other is ONE:
            return other if self is ONE else self
        record("base", "mul_omega" if Omega in (type(self), type(other)) else "mul")
        return Residue(self.value * other.value, True)

    def __add__(self, other: Residue) -> Residue:
        if other is ZERO:
            return self
        return Residue(self.value + other.value, self.has_product or other.has_product)

    def __sub__(self, other: Residue) -> Residue:
        if other is ZERO:
            return self
        return Residue(self.value - other.value, self.has_product or other.has_product)

    def __mod__(self, p: int) -> Residue:
        if self.has_product:
            record("base", "reduce")
        return ZERO if self is ZERO else Residue(self.value % p)


class Omega(Residue):
    """The constant of a binomial modulus. Products with it are counted apart."""

    __slots__ = ()


ZERO, ONE = Residue(0), Residue(1)


class Polynomial:
    """F[i] is the coefficient of x^i for any integer i, and so is `ZERO` beyond both ends."""

    __slots__ = ("_coefficients", "degree")

    def __init__(self, coefficients: Iterable[Residue]) -> None:
        self._coefficients = kept = list(coefficients)
        while kept and not kept[-1].value:
            kept.pop()
        self.degree = len(kept) - 1

    def __getitem__(self, i: int) -> Residue:
        return self._coefficients[i] if 0 <= i <= self.degree else ZERO
