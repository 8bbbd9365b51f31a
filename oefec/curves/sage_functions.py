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
    """The same as `EllipticCurve(j=j)`.

    Args:
        j: An element of a field.

    >>> from oefec import GF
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
    """`a.log(base)`, for a point or for an element of a field.

    Args:
        a: The point or the element.
        base: One of the same kind.
        ord: A multiple of the base's order.
        bounds: A pair of integers between which to search, in a group of any size.
        operation: "+" for points and "*" for elements. It may be left out.

    >>> from oefec import GF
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
    """The same as `E.isogeny`.

    Args:
        E: The domain.
        kernel: A point, a list of points or a polynomial.
        codomain: A curve onto which an isomorphism then leads.
        degree: The degree that you expect, which is verified.
        model: "short_weierstrass" or "montgomery", in the place of a codomain.
        check: Sage's option, which changes nothing.

    >>> from oefec import GF
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> EllipticCurveIsogeny(E, E(0, 1)).degree()
    7
    """
    if not isinstance(E, EllipticCurve):
        raise TypeError(f"an isogeny starts on an EllipticCurve, not {type(E).__name__}")
    return E.isogeny(kernel, codomain, degree, model, check)


def polygen(base: Any, name: str = "x") -> Polynomial:
    """The same as `PolynomialRing(base, name).gen()`.

    Args:
        base: A field, or `int`.
        name: That of the variable.

    >>> from oefec import GF
    >>> x = polygen(GF(7))
    >>> GF(49, "i", modulus=x**2 + 1).gen() ** 2
    6
    """
    return PolynomialRing(base, name).gen()
