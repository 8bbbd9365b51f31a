"""The function field of one or two general points of a curve, on SymPy's sparse polynomials."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oefec.formulas.programs.factored import Factored
from oefec.formulas.programs.program import FormulaError

_MAX_TERM_PRODUCTS = 3 * 10**7  # about a minute of SymPy's work


class Polynomials:
    """Over the integers, or modulo p. They are reduced by the curve's equation only to be compared
    with zero: most identities of point formulas hardly use it."""

    def __init__(self, names: Sequence[str], p: int) -> None:
        from sympy import ZZ, ring

        self.p, self._work = p, 0
        self._ring, *generators = ring(list(names), ZZ)
        self._generators = dict(zip(names, generators, strict=True))
        self._relations: list[tuple[int, list[Any]]] = []
        self._vanishing: dict[Any, bool] = {}

    def symbol(self, name: str) -> Symbolic:
        return Symbolic(self, {self._generators[name]: 1})

    def one(self) -> Symbolic:
        return Symbolic(self, {})

    def relate(self, name: str, lead: Symbolic, linear: Symbolic, constant: Symbolic) -> None:
        """From now on, lead y^2 = linear y + constant for the symbol y of that name."""
        sides = [side.expanded() for side in (lead, linear, constant)]
        self._relations.append(([*self._generators].index(name), sides))

    def _reduced(self, a: Any) -> Any:
        return a.trunc_ground(self.p) if self.p else a

    def constant(self, number: Fraction) -> Any:
        return self._reduced(self._ring(int(number)))

    def add(self, a: Any, b: Any) -> Any:
        return self._reduced(a + b)

    def subtract(self, a: Any, b: Any) -> Any:
        return self._reduced(a - b)

    def scale(self, a: Any, factor: Fraction) -> Any:
        return self._reduced(a * int(factor))

    def multiply(self, a: Any, b: Any) -> Any:
        self._work += len(a) * len(b)
        if self._work > _MAX_TERM_PRODUCTS:
            raise FormulaError("its polynomials are too long for a proof")
        return self._reduced(a * b)

    def power(self, a: Any, exponent: int) -> Any:
        if exponent == 1:
            return a
        square = self.multiply(half := self.power(a, exponent // 2), half)
        return self.multiply(square, a) if exponent % 2 else square

    def vanishes(self, a: Any) -> bool:
        if a not in self._vanishing:
            self._vanishing[a] = self._lies_in_ideal(a, self._relations)
        return self._vanishing[a]

    def _lies_in_ideal(self, a: Any, relations: list[tuple[int, list[Any]]]) -> bool:
        """By pseudo-division. The curve is irreducible, so 1 and y are independent."""
        if not a or not relations:
            return not a
        (place, (lead, linear, constant)), *others = relations
        parts: list[dict[Any, Any]] = [{} for _ in range(a.degree(place) + 1)]
        for monomial, coefficient in a.items():
            parts[monomial[place]][(*monomial[:place], 0, *monomial[place + 1 :])] = coefficient
        by_power = [*map(self._ring.from_dict, parts)]
        while len(by_power) > 2:
            top = by_power.pop()
            if lead != 1:
                by_power = [self.multiply(lead, part) for part in by_power]
            by_power[-1] = self.add(by_power[-1], self.multiply(top, linear))
            by_power[-2] = self.add(by_power[-2], self.multiply(top, constant))
        return all(self._lies_in_ideal(part, others) for part in by_power)


class Symbolic(Factored):
    """A rational function, which equals another if they agree on the curve."""

    __slots__ = ()
    ring: Polynomials

    def __bool__(self) -> bool:
        p, numerator = self.ring.p, self.scale.numerator
        if not (numerator % p if p else numerator):
            return False
        return not any(self.ring.vanishes(f) for f, e in self.exponents.items() if e > 0)

    def __eq__(self, other: object) -> bool:
        return not self - other  # type: ignore[operator]

    __hash__ = None  # type: ignore[assignment]

    def __pow__(self, n: int) -> Any:
        if n < 0 and not self:
            raise ZeroDivisionError
        return super().__pow__(n)

    def __add__(self, other: Factored | int) -> Any:
        total = super().__add__(other)
        is_zero = any(not f for f in total.exponents) or (
            self.ring.p and total.scale.numerator % self.ring.p == 0
        )
        return self._like({}, 0) if is_zero else total

    __radd__ = __add__
