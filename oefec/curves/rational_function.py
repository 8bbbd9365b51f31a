"""The coordinates of an isogeny, as formulas."""

from __future__ import annotations

from typing import Any

from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.polynomial_roots import from_flint
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.formulas.models.function_field import Function
from oefec.formulas.models.text import write_function


@only_in_sage("degree derivative factor parent reduce", subs="f(x, y)", substitute="f(x, y)")
class RationalFunction:
    """A formula for one coordinate of an isogeny, as `Isogeny.rational_maps` returns it.

    It has the form (a + b y) / d in lowest terms, where a, b and d are polynomials in x and d is
    monic. Call it on x and y to get its value, or on x alone if it does not involve y.

    >>> from oefec import GF, EllipticCurve
    >>> X, Y = EllipticCurve(GF(11), [1, 0]).multiplication_by_m(2)
    >>> X, X(5), Y(5, 3)
    ((3*x^4 + 5*x^2 + 3)/(x^3 + x), 5, 8)
    """

    __slots__ = ("_parts",)

    def __init__(self, *parts: Any, is_checked: bool = False) -> None:
        if not is_checked:
            raise TypeError("a rational function is made by an isogeny's rational_maps()")
        self._parts: tuple[Polynomial, ...] = parts

    def numerator(self) -> Polynomial | RationalFunction:
        """Returns the numerator, which is a `Polynomial` if it does not involve y.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).multiplication_by_m(2, x_only=True).numerator()
        3*x^4 + 5*x^2 + 3
        """
        a, b, d = self._parts
        return RationalFunction(a, b, d**0, is_checked=True) if b else a

    def denominator(self) -> Polynomial:
        """Returns the denominator, which is a monic `Polynomial` in x.

        >>> from oefec import GF, EllipticCurve
        >>> EllipticCurve(GF(11), [1, 0]).multiplication_by_m(2, x_only=True).denominator()
        x^3 + x
        """
        return self._parts[2]

    def __call__(self, x: object, y: object = None) -> Any:
        """Returns the value of the formula at x and y.

        Args:
            x: An element of the field, or a value that the field converts, such as an integer.
            y: The other coordinate. It is needed only if the formula involves y.

        Raises:
            ZeroDivisionError: The denominator is zero at x.

        >>> from oefec import GF, EllipticCurve
        >>> X, Y = EllipticCurve(GF(11), [1, 0]).multiplication_by_m(2)
        >>> X(5), Y(5, 3)
        (5, 8)
        """
        a, b, d = self._parts
        if b and y is None:
            raise TypeError("this function takes both x and y")
        return (a(x) + b(x) * y if b else a(x)) / d(x)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RationalFunction):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self._parts)

    def _write(self, latex: bool) -> str:
        a, b, d = map(tuple, self._parts)
        return write_function(a, b, d, latex)

    def __repr__(self) -> str:
        return self._write(latex=False)

    def _repr_latex_(self) -> str:
        return f"${self._write(latex=True)}$"

    def __reduce__(self) -> Reduced:
        return stored("rational-function", *self._parts)


@restores("rational-function")
def trusted_function(a: Polynomial, b: Polynomial, d: Polynomial) -> RationalFunction:
    return RationalFunction(a, b, d, is_checked=True)


def as_polynomial(field: Any, f: Any) -> Polynomial:
    """One of FLINT's, in x."""
    return PolynomialRing(field)(from_flint(field, f))


def as_rational_function(f: Function) -> RationalFunction:
    return trusted_function(*(as_polynomial(f.parent.field, part) for part in (f.a, f.b, f.d)))
