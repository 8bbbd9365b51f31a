"""y^2 + xy = x^3 + ax^2 + b in characteristic 2, and its ladder, after Lopez and Dahab, "Fast
multiplication on elliptic curves over GF(2^m) without precomputation"."""

from typing import Any

from oefec.formulas.models.montgomery import Abscissa
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.formulas.programs.running import by_curve_constant


def double_abscissa(E: Weierstrass, X: Any, Z: Any) -> Abscissa:
    """X^4 + b Z^4 and X^2 Z^2: 2M + 4S."""
    XX, ZZ = X**2, Z**2
    bZ4 = ZZ**2 if E.a6_is_one else by_curve_constant(ZZ**2, E.a6)
    return XX**2 + bZ4, XX * ZZ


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
        if self._is_identity:
            return value
        return by_curve_constant(value + self._shifts[i], self._inverse_scales[i])

    def _outward(self, value: Any, i: int) -> Any:
        if self._is_identity:
            return value
        return by_curve_constant(value, self._scales[i]) + self._shifts[i]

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
        return double_abscissa(self.equation, *P)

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
