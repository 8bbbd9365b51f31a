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
    """k * P for each scalar and its point. One scalar, one point or a precomputed one stands for
    all. By default there is a thread for each CPU. With `coordinates`, a name or a class as for
    `Point.multiply`, every product is taken in that system.

    >>> import oefec
    >>> G = oefec.curve("kobayashi-7").generator()
    >>> points = multiply_many(range(1000), G)
    >>> multiply_many(range(1000), points)[30] == 900 * G
    True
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
    """The sum of k * P over the scalars and their points, which are as for `multiply_many`. The
    method is "straus" or "pippenger"; "auto" takes that with fewer additions, or for a few
    terms neither. Their buckets are in the `coordinates`, such as "xyzz". Or the method is recorded
    as a plan: "shamir", "jsf", or a function `f(group, points, scalars)`, which is proved first.
    These take options as `Point.multiply` does.

    >>> import oefec
    >>> G = oefec.curve("kobayashi-7").generator()
    >>> multiscalar([3**100, -5], [G, 2 * G]) == (3**100 - 10) * G
    True
    """
    if coordinates != "auto":
        options["coordinates"] = coordinates
    is_plain = method == "auto" and not options
    total = short_total(scalars, points, threads) if is_plain else (scalars, points)
    if type(total) is tuple:
        total = planned_total(total[0], total[1], threads, method, options)
    return total  # type: ignore[return-value]
