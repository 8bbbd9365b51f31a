"""y^2 + xy = x^3 + ax^2 + b in characteristic 2, after Lopez and Dahab: "Improved algorithms for
elliptic curve arithmetic in GF(2^n)".

A point is None, or (X, Y, Z) with Z != 0 for (X / Z, Y / Z^2). The second operand of a sum may also
be (x, y). The costs are for a = 0 or 1. Any other a takes one more M, and b = 1 saves one in a
doubling.
"""

from typing import Any

from oefec.formulas.coordinates.jacobian import AnyForm
from oefec.formulas.models.binary import double_abscissa
from oefec.formulas.models.weierstrass import Weierstrass


def negate(P: AnyForm) -> AnyForm:
    """1M, unless P is affine."""
    return P and (P[0], P[1] + (P[0] * P[2] if P[2:] else P[0]), *P[2:])


def _plus_a_times(E: Weierstrass, total: Any, factor: Any) -> Any:
    return total if E.a2_is_zero else total + (factor if E.a2_is_one else E.a2 * factor)


def double(E: Weierstrass, P: AnyForm) -> AnyForm:
    """DBL: 4M + 5S."""
    if P is None or P[0] == 0:
        return None
    X, Z, bZ4 = double_abscissa(E, P[0], P[2])
    return X, bZ4 * Z + X * _plus_a_times(E, P[1] ** 2 + bZ4, Z), Z


def add(E: Weierstrass, P: tuple[Any, ...], Q: tuple[Any, ...]) -> AnyForm:
    """Of finite points. ADD1, if Q is affine: 9M + 4S. ADD2: 13M + 6S, or 5S for a = 0."""
    ZZ = P[2] ** 2
    x, y = Q[0] * P[2], Q[1] * ZZ
    if Q[2:]:
        run, rise, common = x + P[0] * Q[2], y + P[1] * Q[2] ** 2, P[2] * Q[2]
        ZZ = None if E.a2_is_zero else common**2
    else:
        run, rise, common = x + P[0], y + P[1], P[2]
    if run == 0:
        return double(E, P) if rise == 0 else None
    F, run_squared = run * common, run**2
    Z, H = F**2, rise * F
    X = rise**2 + H + run_squared * _plus_a_times(E, F, ZZ)
    x, y = (x * common * run_squared, y * run_squared) if Q[2:] else (Q[0] * Z, Q[1] * Z)
    return X, H * (x + X) + Z * (y + X), Z


def rescale(P: tuple[Any, ...], factor: Any) -> tuple[Any, Any]:
    """(X factor, Y factor^2), for 2M + S."""
    return P[0] * factor, P[1] * factor**2
