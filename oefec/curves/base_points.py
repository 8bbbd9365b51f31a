"""Algorithm 2 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient Exponentiation
over GF(p^m)"."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from oefec._arguments import one_of
from oefec.curves.point import Point, make_point
from oefec.curves.solving import ordinates
from oefec.fields.powers import POWERS, root_exponent

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve


def base_point(curve: EllipticCurve, source: Random, method: str) -> Point:
    """The paper skips Z = 0. Here the cofactor kills that point, unless the prime is 2."""
    field, orders, engine = curve._field, curve._orders, curve._engine
    exponentiation = None
    if method != "auto":
        one_of(method, ("auto", *POWERS), "base point method")
        root_exponent(field, method)
        exponentiation = method
    is_prime = orders.subgroup_order() == orders.order
    kernel = engine.kernel if engine.equation.is_short and engine.runs_compiled() else None
    u = field._root_exponent(exponentiation) if kernel and exponentiation else None
    size = field._order
    bits = (size - 1).bit_length() + 1  # for x, and for the choice of y
    while True:
        drawn = source.getrandbits(bits)
        number, is_larger = drawn >> 1, drawn & 1
        if number >= size:
            continue
        if kernel:
            xy = kernel.lift(number, is_larger, u)
        else:
            x = field.from_integer(number)
            roots = ordinates(engine.equation, x, exponentiation)
            xy = (x, roots[-is_larger]) if roots else None
        if xy is None:
            continue
        if is_prime:
            return make_point(curve, xy, None, True)
        if G := orders.into_subgroup(make_point(curve, xy)):
            return G
