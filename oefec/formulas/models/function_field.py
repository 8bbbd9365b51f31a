"""The rational functions on a curve, exactly. A formula in x and y that is run on these gives the
function that it computes at all points at once."""

from __future__ import annotations

from typing import Any, NoReturn

from oefec._base.arguments import integer, maybe_integer
from oefec.arithmetic.chains import binary_power
from oefec.arithmetic.element import AnyField, FieldElement, require_field
from oefec.arithmetic.polynomial_roots import flint_polynomials, from_flint
from oefec.formulas.models.weierstrass import Weierstrass

MAX_MAP_DEGREE = 512


class FunctionField:
    """That of y^2 + cross y = cubic."""

    def __init__(self, field: AnyField, E: Weierstrass) -> None:
        self.field, self._polynomial = field, flint_polynomials(field)
        self.most_degree = MAX_MAP_DEGREE
        self.cross = self._polynomial([E.a3, E.a1])
        self.cubic = self._polynomial([E.a6, E.a4, E.a2, field.one()])
        self._zero, self._one = self._polynomial([]), self._polynomial([field.one()])
        self.x = Function(self, self._one.left_shift(1), self._zero, self._one)
        self.y = Function(self, self._zero, self._one, self._one)

    def __call__(self, value: object) -> Function:
        if isinstance(value, Function) and value.parent is self:
            return value
        if isinstance(value, FieldElement):
            require_field(value, self.field)
        elif (number := maybe_integer(value)) is not None:
            value = self.field(number % self.field.characteristic())
        else:
            raise TypeError(
                "a rational map computes with x, y, integers and elements of the field, not with "
                f"{type(value).__name__}"
            )
        return Function(self, self._polynomial([value]), self._zero, self._one)

    def coefficients(self, polynomial: Any) -> tuple[FieldElement, ...]:
        return from_flint(self.field, polynomial)


class Function:
    """(a + b y) / d in lowest terms, for polynomials in x of which d is monic."""

    def __init__(self, parent: FunctionField, a: Any, b: Any, d: Any) -> None:
        common = d.gcd(a).gcd(b) * d.leading_coefficient()
        self.parent, self.a, self.b, self.d = parent, a // common, b // common, d // common
        if max(self.a.degree(), self.b.degree(), self.d.degree()) > parent.most_degree:
            raise ValueError(
                f"the polynomials of a rational map are limited to the degree {MAX_MAP_DEGREE:,}; "
                "for powers of p, pass frobenius="
            )

    def is_zero(self) -> bool:
        return bool(self.a.is_zero() and self.b.is_zero())

    def degree(self) -> int:
        """Of a function of x alone."""
        return int(max(self.a.degree(), self.d.degree()))

    def __add__(self, other: object) -> Function:
        f, g = self, self.parent(other)
        return Function(self.parent, f.a * g.d + g.a * f.d, f.b * g.d + g.b * f.d, f.d * g.d)

    def __neg__(self) -> Function:
        return Function(self.parent, -self.a, -self.b, self.d)

    def __pos__(self) -> Function:
        return self

    def __sub__(self, other: object) -> Function:
        return self + -self.parent(other)

    def __rsub__(self, other: object) -> Function:
        return -self + other

    def __mul__(self, other: object) -> Function:
        f, g, parent = self, self.parent(other), self.parent
        top = f.b * g.b
        a, b = f.a * g.a + top * parent.cubic, f.a * g.b + f.b * g.a - top * parent.cross
        return Function(parent, a, b, f.d * g.d)

    __radd__, __rmul__ = __add__, __mul__

    def inverse(self) -> Function:
        """Its conjugate, at the opposite point, over its norm."""
        if self.is_zero():
            raise ZeroDivisionError(
                "the rational map divides by a function that is zero everywhere"
            )
        a = self.a - self.b * self.parent.cross
        norm = self.a * a - self.b * self.b * self.parent.cubic
        return Function(self.parent, a * self.d, -self.b * self.d, norm)

    def __truediv__(self, other: object) -> Function:
        return self * self.parent(other).inverse()

    def __rtruediv__(self, other: object) -> Function:
        return self.inverse() * other

    def __pow__(self, exponent: object) -> Function:
        n = integer(exponent, "an exponent")
        base = self.inverse() if n < 0 else self
        return binary_power(Function.__mul__, base, abs(n)) if n else self.parent(1)

    def frobenius(self, *_: object) -> NoReturn:
        raise TypeError(
            "a rational map cannot take the Frobenius map itself; pass frobenius=i, and it is "
            "handed the p^i-th powers of x and y"
        )

    def __bool__(self, *_: object) -> NoReturn:
        raise TypeError(
            "a rational map must not branch on x or y; write its general formula alone, and the "
            "points where that divides by zero are taken care of"
        )

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __int__ = __bool__
