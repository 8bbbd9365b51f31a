"""2^k P in affine coordinates with one inversion, on y^2 = x^3 + ax + b: Adachi and Hirata,
"Refined Computations for Points of the Form 2^k P Based on Montgomery Trick".

What is inverted is a multiple of each y on the way. It is zero exactly if the run meets a point of
order 2, and the result is then the point at infinity.
"""

from typing import Any, NamedTuple, TypeAlias

from oefec.formulas.coordinates.jacobian import rescale
from oefec.formulas.models.weierstrass import Affine, Weierstrass

_Finite: TypeAlias = tuple[Any, Any]


class _Quadrupling(NamedTuple):
    """Steps 1 and 2 of Algorithm A, where its E is the division polynomial psi4."""

    m: Any
    t: Any
    psi3: Any
    e: Any
    psi4: Any


def _start_quadrupling(E: Weierstrass, P: _Finite) -> _Quadrupling:
    """3M + 4S."""
    x, two_y = P[0], 2 * P[1]
    m, u = 3 * x**2 + E.a4, two_y**2
    t, psi3 = u**2, 3 * (x * u) - m**2
    e = 2 * (m * psi3) - t
    return _Quadrupling(m, t, psi3, e, two_y * e)


def mueller(E: Weierstrass, P: _Finite) -> Affine:
    """4P from the division polynomials: I + 11M + 7S, where Mueller is quoted at I + 14M + 7S."""
    _, t, psi3, e, psi4 = _start_quadrupling(E, P)
    if psi4 == 0:
        return None
    inverse = (2 * psi4) ** -1
    scale, c = (2 * inverse) ** 2, psi3**2 * psi3
    psi5 = t * e - c
    return P[0] - psi3 * psi5 * scale, (psi5 * (c - psi5) - c * e**2) * (scale * inverse)


def algorithm_a(E: Weierstrass, P: _Finite) -> Affine:
    """4P as two doublings that share an inversion: I + 9M + 7S."""
    m, t, _, e, psi4 = _start_quadrupling(E, P)
    if psi4 == 0:
        return None
    inverse = psi4**-1
    Q = _double_along(P, m * (e * inverse))
    return _double_along(Q, (3 * Q[0] ** 2 + E.a4) * (t * inverse))


def sakai_sakurai(E: Weierstrass, P: _Finite, k: int) -> Affine:
    """2^k P for k >= 1: I + (4k + 1) M + (4k + 1) S."""
    X, Y, Z, _, _ = _recurrence(E, P, k)
    return None if Z == 0 else rescale((X, Y), Z**-1)


def algorithm_b(E: Weierstrass, P: _Finite, k: int) -> Affine:
    """2^k P for k >= 2, with the last doubling affine: I + (4k + 2) M + (4k - 1) S."""
    X, Y, Z, W, eight_C4 = _recurrence(E, P, k - 1)
    two_Y = 2 * Y
    product = two_Y * Z
    if product == 0:
        return None
    inverse = product**-1
    slope = (3 * X**2 + 2 * (W * eight_C4)) * inverse  # equation (8)
    return _double_along(rescale((X, Y), two_Y * inverse), slope)


def _recurrence(E: Weierstrass, P: _Finite, k: int) -> tuple[Any, ...]:
    """Sakai and Sakurai's A, B and C, for (4k - 2) M + 4k S. Returns 2^k P as Jacobian X, Y and Z
    (equations (2) to (4)), then W = a Z^4 of the point before, and 8 C_k^4."""
    (A, Y), Z, W, eight_C4 = P, None, E.a4, None
    for _ in range(k):
        C = -Y
        if Z is None:
            Z = 2 * C
        else:
            Z, W = 2 * (Z * C), 2 * (W * eight_C4)
        B, CC = 3 * A**2 + W, C**2
        eight_C4, four_ACC = 8 * CC**2, 4 * (A * CC)
        A = B**2 - 2 * four_ACC
        Y = eight_C4 - B * (four_ACC - A)
    return A, Y, Z, W, eight_C4


def _double_along(P: _Finite, slope: Any) -> _Finite:
    x, y = P
    doubled_x = slope**2 - 2 * x
    return doubled_x, slope * (x - doubled_x) - y
