"""y^2 + xy = x^3 + ax^2 + b in characteristic 2, after Lopez and Dahab: "Improved algorithms for
elliptic curve arithmetic in GF(2^n)", and for the ladder "Fast multiplication on elliptic curves
over GF(2^m) without precomputation".

A point is None, or (X, Y, Z) with Z != 0 for (X / Z, Y / Z^2). The second operand of a sum may also
be (x, y). The costs are for a = 0 or 1. Any other a takes one more M, and b = 1 saves one in a
doubling.
"""

from typing import Any

from oefec.formulas.coordinates.jacobian import AnyForm
from oefec.formulas.models.montgomery import Abscissa
from oefec.formulas.models.weierstrass import Affine, Weierstrass


def negate(P: AnyForm) -> AnyForm:
    """1M, unless P is affine."""
    return P and (P[0], P[1] + (P[0] * P[2] if P[2:] else P[0]), *P[2:])


def _plus_a_times(E: Weierstrass, total: Any, factor: Any) -> Any:
    return total if E.a2_is_zero else total + (factor if E.a2_is_one else E.a2 * factor)


def _double_abscissa(E: Weierstrass, X: Any, Z: Any) -> tuple[Any, Any, Any]:
    """X^4 + b Z^4 and X^2 Z^2, and b Z^4 itself: 2M + 4S."""
    XX, ZZ = X**2, Z**2
    bZ4 = ZZ**2 if E.a6_is_one else E.a6 * ZZ**2
    return XX**2 + bZ4, XX * ZZ, bZ4


def double(E: Weierstrass, P: AnyForm) -> AnyForm:
    """DBL: 4M + 5S."""
    if P is None or P[0] == 0:
        return None
    X, Z, bZ4 = _double_abscissa(E, P[0], P[2])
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


class BinaryModel:
    """The isomorphism of a curve with a1 != 0 onto this form (Silverman, A.1.1), and the ladder
    there. It is defined over the curve's own field, so it commutes with the Frobenius map."""

    def __init__(self, general: Weierstrass) -> None:
        a1, a2, a3, a4, _ = general.invariants
        self._is_identity = general.is_binary
        shift = a3 / a1
        self._shifts = shift, (a4 + shift**2) / a1
        self._scales = a1**2, a1**3
        self._inverse_scales = a1**-2, a1**-3
        a, b = (a2 + shift) / a1**2, general.discriminant() / a1**12
        self.equation = Weierstrass([a1**0, a, 0 * a, 0 * a, b])
        self.ladder_constant = b

    def _inward(self, value: Any, i: int) -> Any:
        return value if self._is_identity else (value + self._shifts[i]) * self._inverse_scales[i]

    def _outward(self, value: Any, i: int) -> Any:
        return value if self._is_identity else value * self._scales[i] + self._shifts[i]

    def to_u(self, x: Any) -> Any:
        return self._inward(x, 0)

    def to_x(self, u: Any) -> Any:
        return self._outward(u, 0)

    def enter(self, P: Affine) -> Affine:
        return P and (self._inward(P[0], 0), self._inward(P[1], 1))

    def leave(self, P: Affine) -> Affine:
        return P and (self._outward(P[0], 0), self._outward(P[1], 1))

    def negate(self, P: Affine) -> Affine:
        return P and (P[0], P[0] + P[1])

    def has_order_two(self, P: tuple[Any, Any]) -> bool:
        return bool(P[0] == 0)

    def first_double(self, x: Any, _one: Any) -> Abscissa:
        """2S."""
        xx = x**2
        return xx**2 + self.equation.a6, xx

    def double(self, P: Abscissa) -> Abscissa:
        """2M + 4S."""
        return _double_abscissa(self.equation, *P)[:2]

    def add(self, P: Abscissa, Q: Abscissa, x: Any) -> Abscissa:
        """4M + S, where x is the abscissa of P - Q."""
        s, t = P[0] * Q[1], Q[0] * P[1]
        Z = (s + t) ** 2
        return x * Z + s * t, Z

    def recover(self, P: tuple[Any, Any], Q: Abscissa, successor: Abscissa) -> Affine:
        """The point Q, from P with x != 0 and the abscissas of Q and Q + P: I + 10M + S."""
        (x, y), (X, Z), (next_X, next_Z) = P, Q, successor
        if Z == 0 or next_Z == 0:
            return None if Z == 0 else self.negate(P)
        both, x_next_Z = Z * next_Z, x * next_Z
        inverse = (x * both) ** -1
        abscissa = X * x_next_Z * inverse
        numerator = (X + x * Z) * (next_X + x_next_Z) + (x**2 + y) * both
        return abscissa, (x + abscissa) * (numerator * inverse) + y
