"""The functions that SageMath's users call by name."""

from typing import Any, SupportsIndex

from oefec._base.arguments import one_of, scalar
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.logarithms import bounded_logarithm
from oefec.curves.curve import EllipticCurve
from oefec.curves.isogeny import Isogeny
from oefec.curves.point import Point
from oefec.curves.point_questions import pair_of
from oefec.fields.polynomial import Polynomial, PolynomialRing

_ADDITIVE, _MULTIPLICATIVE = ("+", "addition", "plus"), ("*", "multiplication", "product", "times")


def EllipticCurve_from_j(j: FieldElement) -> EllipticCurve:
    """Returns a curve with the given j-invariant, as `EllipticCurve(j=j)` does.

    Args:
        j: An element of a field.

    >>> from oefec import GF, EllipticCurve_from_j
    >>> EllipticCurve_from_j(GF(11)(5)).j_invariant()
    5
    """
    return EllipticCurve(j=j)


def discrete_log(
    a: Any,
    base: Any,
    ord: SupportsIndex | None = None,
    bounds: Any = None,
    operation: str | None = None,
) -> int:
    """Returns the discrete logarithm of a point or a field element, as `a.log(base)` does.

    Args:
        a: The point or the element.
        base: The base of the logarithm, which is of the same kind as `a`.
        ord: A multiple of the base's order.
        bounds: A pair of integers between which to search, in a group of any size.
        operation: "+" for points and "*" for elements. It may be left out.

    Raises:
        ValueError: There is no logarithm, or none within the bounds.

    >>> from oefec import GF, EllipticCurve, discrete_log
    >>> P = EllipticCurve(GF(11), [1, 1])(0, 1)
    >>> discrete_log(3 * P, P, operation="+"), discrete_log(GF(11)(9), 2)
    (3, 6)
    """
    if isinstance(a, Point):
        one_of(operation, (None, *_ADDITIVE), "operation on points")
        return a.log(base, ord, bounds=bounds)  # type: ignore[no-any-return]
    if not isinstance(a, FieldElement):
        raise TypeError(f"a logarithm is that of a point or an element, not {type(a).__name__}")
    one_of(operation, (None, *_MULTIPLICATIVE), "operation on elements")
    if bounds is None:
        return a.log(base, ord)
    least, most = map(scalar, pair_of(bounds, "the bounds are a pair of integers"))
    factor = a.parent().one() * base
    return bounded_logarithm(factor.parent()(a), factor, least, most)


def EllipticCurveIsogeny(
    E: EllipticCurve,
    kernel: Any,
    codomain: EllipticCurve | None = None,
    degree: SupportsIndex | None = None,
    model: str | None = None,
    check: bool = True,
) -> Isogeny:
    """Returns the isogeny with the given kernel, as `E.isogeny(kernel)` does.

    Args:
        E: The curve on which the isogeny starts.
        kernel: A point, a list of points or a polynomial.
        codomain: The curve on which the isogeny should end. An isomorphism onto it is appended.
        degree: The degree that you expect, which is verified.
        model: "short_weierstrass" or "montgomery", in the place of a codomain.
        check: This option is accepted for SageMath's sake, and changes nothing.

    >>> from oefec import GF, EllipticCurve, EllipticCurveIsogeny
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> EllipticCurveIsogeny(E, E(0, 1)).degree()
    7
    """
    if not isinstance(E, EllipticCurve):
        raise TypeError(f"an isogeny starts on an EllipticCurve, not {type(E).__name__}")
    return E.isogeny(kernel, codomain, degree, model, check)


def polygen(base: Any, name: str = "x") -> Polynomial:
    """Returns the variable of a polynomial ring, as `PolynomialRing(base, name).gen()` does.

    Args:
        base: A field, or `int`.
        name: The name of the variable.

    >>> from oefec import GF, polygen
    >>> x = polygen(GF(7))
    >>> GF(49, "i", modulus=x**2 + 1).gen() ** 2
    6
    """
    return PolynomialRing(base, name).gen()
