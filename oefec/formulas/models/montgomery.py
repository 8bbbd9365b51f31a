"""Abscissas on B v^2 = u^3 + A u^2 + u, after Montgomery, "Speeding the Pollard and elliptic curve
methods of factorization".

(X, Z) stands for u = X / Z, and Z = 0 for the point at infinity.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

from oefec.arithmetic.polynomial_roots import monic_roots
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.formulas.programs.running import by_curve_constant

Abscissa: TypeAlias = tuple[Any, Any]


def double(P: Abscissa, a24: Any) -> Abscissa:
    """3M + 2S, for a24 = (A + 2) / 4."""
    plus, minus = (P[0] + P[1]) ** 2, (P[0] - P[1]) ** 2
    four_XZ = plus - minus
    return plus * minus, four_XZ * (minus + by_curve_constant(four_XZ, a24))


def add(P: Abscissa, Q: Abscissa, u: Any) -> Abscissa:
    """3M + 2S, where u != 0 is the abscissa of P - Q."""
    s, t = (P[0] - P[1]) * (Q[0] + Q[1]), (P[0] + P[1]) * (Q[0] - Q[1])
    return (s + t) ** 2, u * (s - t) ** 2


def recover(A: Any, B: Any, P: tuple[Any, Any], Q: Abscissa, successor: Abscissa) -> Affine:
    """The point Q, from P = (u, v) with v != 0 and the abscissas of Q and Q + P, by the formula of
    Okeya and Sakurai: I + 14M + S."""
    (u, v), (X, Z), (next_X, next_Z) = P, Q, successor
    if Z == 0 or next_Z == 0:
        return None if Z == 0 else (u, -v)
    uZ, two_AZ = u * Z, 2 * by_curve_constant(Z, A)
    Y = ((X + uZ + two_AZ) * (u * X + Z) - two_AZ * Z) * next_Z - (X - uZ) ** 2 * next_X
    scale = 2 * by_curve_constant(v, B) * Z * next_Z
    inverse = (scale * Z) ** -1
    return scale * X * inverse, Y * inverse


def may_have_even_order(E: Weierstrass) -> bool:
    """Whether the cubic has a root, for p > 3. This spares a search for one on every curve of
    prime order, where `k * P` asks."""
    c0, c1, c2 = E.cubic()
    field = c0.parent()
    if field.characteristic() == 3:
        return True
    a, b = c1 - c2**2 / 3, c0 - c1 * c2 / 3 + 2 * c2**3 / 27
    if not (-4 * a**3 - 27 * b**2).is_square():
        return True  # it has exactly one
    third = (field.order() + 1) // 3  # of whichever of q - 1 and q + 1 is a multiple of 3
    if not a:
        return bool(b**third == 1)
    # By Cardano it has three if u / v is a cube, for u + v = -b and u v = -a^3 / 27. A Lucas
    # ladder takes the trace of u / v to that of its power.
    trace = -27 * b**2 / a**3 - 2
    low, high = field(2), trace
    for bit in f"{third:b}":
        middle = low * high - trace
        low, high = (middle, high**2 - 2) if bit == "1" else (low**2 - 2, middle)
    return bool(low == 2)


def montgomery_roots(E: Weierstrass) -> Iterator[tuple[Any, Any]]:
    """Each root of the cubic that gives a Montgomery form, the least first, with the cubic's
    derivative there, which is a square. For odd p."""
    _, c1, c2 = cubic = E.cubic()
    for root in monic_roots(cubic) if may_have_even_order(E) else ():
        if (derivative := (3 * root + 2 * c2) * root + c1).is_square():
            yield root, derivative


class MontgomeryModel:
    """The isomorphism u = B (x - root), v = B (y + (a1 x + a3) / 2), in odd characteristic.

    With the square completed, the equation's right side is a cubic f; `root` is one of its roots,
    and B^2 f'(root) = 1.
    """

    def __init__(self, E: Weierstrass, root: Any, B: Any) -> None:
        self.A, self.B = B * (3 * root + E.cubic()[2]), B
        self.ladder_constant = (self.A + 2) / 4
        self._root, self._over_B = root, B**-1
        self._half_a1, self._half_a3 = E.a1 / 2, E.a3 / 2
        self._is_square = bool(E.a1 == 0 and E.a3 == 0)  # whether the left side is y^2 already

    def to_u(self, x: Any) -> Any:
        return by_curve_constant(x - self._root, self.B)

    def to_x(self, u: Any) -> Any:
        return by_curve_constant(u, self._over_B) + self._root

    def enter(self, P: tuple[Any, Any]) -> tuple[Any, Any]:
        x, y = P
        return self.to_u(x), by_curve_constant(y if self._is_square else y + self._shift(x), self.B)

    def leave(self, P: Affine) -> Affine:
        if P is None:
            return None
        x, y = self.to_x(P[0]), by_curve_constant(P[1], self._over_B)
        return x, y if self._is_square else y - self._shift(x)

    def negate(self, P: Affine) -> Affine:
        return P and (P[0], -P[1])

    def has_order_two(self, P: tuple[Any, Any]) -> bool:
        return bool(P[1] == 0)

    def first_double(self, u: Any, one: Any) -> Abscissa:
        return self.double((u, one))

    def double(self, P: Abscissa) -> Abscissa:
        return double(P, self.ladder_constant)

    add = staticmethod(add)

    def recover(self, P: tuple[Any, Any], Q: Abscissa, successor: Abscissa) -> Affine:
        return recover(self.A, self.B, P, Q, successor)

    def _shift(self, x: Any) -> Any:
        return by_curve_constant(x, self._half_a1) + self._half_a3
