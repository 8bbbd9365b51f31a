"""The equation y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, and its short model."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from oefec.formulas.programs.running import by_curve_constant

Affine: TypeAlias = tuple[Any, Any] | None


class Weierstrass:
    def __init__(self, invariants: Sequence[Any]) -> None:
        self.invariants = tuple(invariants)
        self.a1, self.a2, self.a3, self.a4, self.a6 = invariants
        self.is_short = bool(self.a1 == 0 and self.a2 == 0 and self.a3 == 0)
        # y^2 + xy = x^3 + ax^2 + b in characteristic 2
        self.is_binary = bool(self.a1 == 1 and self.a1 + 1 == 0 and self.a3 == 0 == self.a4)
        self.a6_is_one = bool(self.a6 == 1)
        self.a4_is_zero = bool(self.a4 == 0)
        self.a4_is_minus_3 = bool(self.a4 + 3 * self.a4**0 == 0)

    def cross_terms(self, x: Any) -> Any:
        return x if self.is_binary else by_curve_constant(x, self.a1) + self.a3

    def right_side(self, x: Any) -> Any:
        return ((x + self.a2) * x + self.a4) * x + self.a6

    def contains(self, x: Any, y: Any) -> bool:
        left = y**2 if self.is_short else (y + self.cross_terms(x)) * y
        return bool(left == self.right_side(x))

    # The standard invariants: Silverman, "The Arithmetic of Elliptic Curves", III.1.
    def b_invariants(self) -> tuple[Any, Any, Any, Any]:
        a1, a2, a3, a4, a6 = self.invariants
        b2 = a1**2 + 4 * a2
        b8 = b2 * a6 - a1 * a3 * a4 + a2 * a3**2 - a4**2
        return b2, 2 * a4 + a1 * a3, a3**2 + 4 * a6, b8

    def c_invariants(self) -> tuple[Any, Any]:
        b2, b4, b6, _ = self.b_invariants()
        return b2**2 - 24 * b4, 36 * b2 * b4 - b2**3 - 216 * b6

    def discriminant(self) -> Any:
        b2, b4, b6, b8 = self.b_invariants()
        return 9 * b2 * b4 * b6 - b2**2 * b8 - 8 * b4**3 - 27 * b6**2

    def j_invariant(self) -> Any:
        return self.c_invariants()[0] ** 3 / self.discriminant()

    def cubic(self) -> tuple[Any, Any, Any]:
        """c0, c1 and c2 in (y + (a1 x + a3) / 2)^2 = x^3 + c2 x^2 + c1 x + c0, for odd p."""
        b2, b4, b6, _ = self.b_invariants()
        return b6 / 4, b4 / 2, b2 / 4

    def conjugate(self, power: int) -> "Weierstrass":
        """Where the p^power-power map takes the points."""
        return Weierstrass([a.frobenius(power) for a in self.invariants])

    def twisted(self, d: Any, characteristic: int) -> "Weierstrass":
        """The twist by a non-square d, or in characteristic 2 by a d of trace one."""
        a1, a2, a3, a4, a6 = self.invariants
        if characteristic == 2:
            return Weierstrass([a1, a2 + d * a1**2, a3, a4, a6 + d * a3**2])
        c0, c1, c2 = self.cubic()
        return Weierstrass([0 * d, d * c2, 0 * d, d**2 * c1, d**3 * c0])


class ShortModel:
    """The isomorphism onto y^2 = x^3 + ax + b, in characteristic above 3. It is defined over the
    curve's own field, so it commutes with the Frobenius map. 1M each way."""

    def __init__(self, general: Weierstrass) -> None:
        c4, c6 = general.c_invariants()
        zero = 0 * c4
        self.equation = Weierstrass([zero, zero, zero, -c4 / 48, -c6 / 864])
        self._x_shift = general.b_invariants()[0] / 12
        self._half_a1, self._half_a3 = general.a1 / 2, general.a3 / 2

    def enter(self, P: Affine) -> Affine:
        if P is None:
            return None
        x, y = P
        return x + self._x_shift, y + (by_curve_constant(x, self._half_a1) + self._half_a3)

    def leave(self, P: Affine) -> Affine:
        if P is None:
            return None
        x = P[0] - self._x_shift
        return x, P[1] - (by_curve_constant(x, self._half_a1) + self._half_a3)
