"""Many multiplications in one call. A short batch goes straight to the bindings."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec._core._native import short_products, short_total
from oefec.batches.many import planned_products
from oefec.batches.multiscalar import planned_total
from oefec.curves.fixed_base import FixedBase
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray, array_without_curve
from oefec.formulas.coordinates.system import Coordinates
from oefec.methods.listing import Method


def multiply_many(
    scalars: Iterable[SupportsIndex] | SupportsIndex,
    points: Iterable[Point] | Point | FixedBase,
    threads: SupportsIndex | None = None,
    *,
    coordinates: str | type[Coordinates] = "auto",
) -> PointArray:
    """Returns the `PointArray` of k * P for each scalar k and its point P.

    Args:
        scalars: The integers, or one integer for all the points.
        points: The points. One point, or a `FixedBase`, serves for all the scalars.
        threads: The most threads that may share the work. By default there is one for each CPU.
        coordinates: The name or the class of a coordinate system in which to take every product.

    >>> from oefec import GF, EllipticCurve, multiply_many
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> multiply_many([1, 2, 3], E(3, 8))
    PointArray of 3: [(3, 8), (6, 6), (0, 1)]
    >>> multiply_many([2, 4], [E(3, 8), E(0, 1)])
    PointArray of 2: [(6, 6), (6, 5)]
    """
    is_plain = coordinates == "auto"
    products: Any = short_products(scalars, points, threads) if is_plain else (scalars, points)
    if type(products) is tuple:
        products = planned_products(products[0], products[1], threads, coordinates)
    return array_without_curve() if products is None else products


def multiscalar(
    scalars: Iterable[SupportsIndex] | SupportsIndex,
    points: Iterable[Point] | Point | FixedBase,
    threads: SupportsIndex | None = None,
    *,
    method: str | Method = "auto",
    coordinates: str | type[Coordinates] = "auto",
    **options: Any,
) -> Point:
    """Returns the sum of k * P over the scalars and their points.

    Args:
        scalars: The integers, or one integer for all the points.
        points: The points. One point, or a `FixedBase`, serves for all the scalars.
        threads: The most threads that may share the work. By default there is one for each CPU.
        method: "straus" or "pippenger". "auto" takes the one with fewer additions, or for a few
            terms neither. "shamir", "jsf" and your own function `f(group, points, scalars)` are
            first recorded as a `Plan`, which is slower. Your function is proved right before it
            runs.
        coordinates: The name or the class of the coordinate system for the partial sums, such as
            "xyzz".
        **options: Options for a method that is recorded as a plan, as for `Point.multiply`.

    >>> import oefec
    >>> G = oefec.curve("kobayashi-7").generator()
    >>> oefec.multiscalar([3**100, -5], [G, 2 * G]) == (3**100 - 10) * G
    True
    """
    if coordinates != "auto":
        options["coordinates"] = coordinates
    is_plain = method == "auto" and not options
    total = short_total(scalars, points, threads) if is_plain else (scalars, points)
    if type(total) is tuple:
        total = planned_total(total[0], total[1], threads, method, options)
    return total  # type: ignore[return-value]
