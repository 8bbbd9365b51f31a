"""The projective formulas for y^2 = x^3 + ax + b of Lim and Hwang, "Fast Implementation of Elliptic
Curve Arithmetic in GF(p^n)", section 2.2.

A point is None, or (X, Y, Z) with Z != 0 for (X / Z^2, Y / (2 Z^3)). The second operand of a sum
may also be (X, Y), for Z = 1.
"""

from typing import Any

from oefec.formulas.coordinates.jacobian import AnyForm, rescale
from oefec.formulas.models.weierstrass import Weierstrass


def from_affine(P: tuple[Any, ...], *one: Any) -> tuple[Any, ...]:
    """(x, 2y), and with the field's 1 given, (x, 2y, 1)."""
    return P[0], 2 * P[1], *one


def to_jacobian(P: tuple[Any, ...]) -> tuple[Any, ...]:
    return (4 * P[0], 4 * P[1], 2 * P[2])


def add(E: Weierstrass, P: tuple[Any, ...], Q: tuple[Any, ...]) -> AnyForm:
    """Of finite points: 12M + 4S; 8M + 3S if Q has no Z."""
    x0, y0 = rescale(P, *Q[2:])
    x1, y1 = rescale(Q, P[2])
    B, D = x0 - x1, y0 - y1
    if B == 0:
        return double(E, P) if D == 0 else None
    A, C, twice_B = x0 + x1, y0 + y1, 2 * B
    EE = twice_B**2  # the paper's E^2
    AEE = A * EE
    X = D**2 - AEE
    return X, D * (AEE - 2 * X) - EE * (B * C), twice_B * (P[2] * Q[2] if Q[2:] else P[2])


def double(E: Weierstrass, P: AnyForm) -> AnyForm:
    """4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0."""
    if P is None or P[1] == 0:
        return None
    X, _, Z = P
    if E.a4_is_zero:
        A = 3 * X**2
    elif E.a4_is_minus_3:
        ZZ = Z**2
        A = 3 * ((X + ZZ) * (X - ZZ))
    else:
        A = 3 * X**2 + E.a4 * (Z**2) ** 2
    return _double_with(P, A)[0]


def double_chained(E: Weierstrass, P: AnyForm, k: int) -> AnyForm:
    """2^k P for 4k M + (4k + 2) S: W = a Z^4 is found once, and then updated as C W."""
    W = C = None
    for _ in range(k):
        if P is None or P[1] == 0:
            return None
        W = E.a4 * (P[2] ** 2) ** 2 if W is None else C * W
        P, C = _double_with(P, 3 * P[0] ** 2 + W)
    return P


def _double_with(P: tuple[Any, ...], A: Any) -> tuple[AnyForm, Any]:
    """2P and C = Y^4, given A = 3 X^2 + a Z^4."""
    X, Y, Z = P
    YY = Y**2
    B, C = 2 * (X * YY), YY**2
    X2 = A**2 - B
    return (X2, A * (B - 2 * X2) - C, Y * Z), C
