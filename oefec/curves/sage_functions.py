"""Two functions that SageMath's users call by name."""

from typing import Any, SupportsIndex

from oefec._base.arguments import one_of
from oefec.arithmetic.element import FieldElement
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point

_ADDITIVE, _MULTIPLICATIVE = ("+", "addition", "plus"), ("*", "multiplication", "product", "times")


def EllipticCurve_from_j(j: FieldElement) -> EllipticCurve:
    """The same as `EllipticCurve(j=j)`, for an element j of a field.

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
    """`a.log(base)`, for a point or for an element of a field. `ord` is a multiple of the base's
    order, and `bounds` are for points, as in `Point.log`. The `operation` may be left out; it is
    "+" for points and "*" for elements.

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
    if bounds is not None:
        raise TypeError("bounds are taken only for points")
    return a.log(base, ord)
