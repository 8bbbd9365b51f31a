"""Jacobian and mixed coordinates on y^2 = x^3 + ax + b, after Cohen, Miyaji and Ono, "Efficient
elliptic curve exponentiation using mixed coordinates".

A point is None, affine (x, y), or (X, Y, Z) with Z != 0 for (X / Z^2, Y / Z^3).
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from oefec.arithmetic.batch_inversion import invert_all
from oefec.formulas.models.weierstrass import Affine, Weierstrass

AnyForm: TypeAlias = tuple[Any, ...] | None


def negate(P: AnyForm) -> AnyForm:
    return P and (P[0], -P[1], *P[2:])


def double(E: Weierstrass, P: AnyForm) -> AnyForm:
    """4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0; 2M + 4S from an affine point."""
    if P is None or P[1] == 0:
        return None
    x, y, *z = P
    if E.a4_is_zero:
        slope = 3 * x**2
    elif not z:
        slope = 3 * x**2 + E.a4
    elif E.a4_is_minus_3:
        zz = z[0] ** 2
        slope = 3 * ((x - zz) * (x + zz))
    else:
        slope = 3 * x**2 + E.a4 * (z[0] ** 2) ** 2
    yy = y**2
    s = 4 * (x * yy)
    x3 = slope**2 - 2 * s
    return x3, slope * (s - x3) - 8 * yy**2, 2 * (y * z[0] if z else y)


def add(E: Weierstrass, P: AnyForm, Q: AnyForm) -> AnyForm:
    """12M + 4S; 8M + 3S if one point is affine; 4M + 2S if both are."""
    if P is None or Q is None:
        return P or Q
    x1, y1 = rescale(P, *Q[2:])
    x2, y2 = rescale(Q, *P[2:])
    run, rise = x2 - x1, y2 - y1
    if run == 0:
        return double(E, min(Q, P, key=len)) if rise == 0 else None
    run_squared = run**2
    run_cubed, v = run_squared * run, run_squared * x1
    x3 = rise**2 - run_cubed - 2 * v
    z3 = run
    for z in (*P[2:], *Q[2:]):
        z3 = z3 * z
    return x3, rise * (v - x3) - y1 * run_cubed, z3


def rescale(P: tuple[Any, ...], factor: Any = None) -> tuple[Any, Any]:
    """(X factor^2, Y factor^3), for 3M + S."""
    if factor is None:
        return P[0], P[1]
    square = factor**2
    return P[0] * square, P[1] * (square * factor)


def normalise_all(
    points: Sequence[AnyForm], divide: Callable[[Any, Any], Affine] = rescale
) -> list[Affine]:
    """The affine forms: one inversion, 3M for each point but one, and `divide(P, 1 / Z)`."""
    inverses = iter(invert_all([P[2] for P in points if P and len(P) == 3]))
    return [P and (divide(P, next(inverses)) if P[2:] else rescale(P)) for P in points]
