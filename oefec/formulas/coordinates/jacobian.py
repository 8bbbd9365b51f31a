"""Jacobian and mixed coordinates on y^2 = x^3 + ax + b, after Cohen, Miyaji and Ono, "Efficient
elliptic curve exponentiation using mixed coordinates"."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class Mixed(Coordinates):
    """(X, Y, Z) stands for (X / Z^2, Y / Z^3), and a method's table is affine."""

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z**2, P[1] * z**3, z

    def to_affine(self, P: Tuple) -> Tuple:
        return P[0] / P[2] ** 2, P[1] / P[2] ** 3

    def negate(self, P: Tuple) -> Tuple:
        return P[0], -P[1], P[2]

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """12M + 4S; 8M + 3S if one point is affine; 4M + 2S if both are."""
        (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
        U1, S1 = X1 * Z2**2, Y1 * Z2 * Z2**2
        H, r = X2 * Z1**2 - U1, Y2 * Z1 * Z1**2 - S1
        V = U1 * H**2
        X3 = r**2 - H**3 - 2 * V
        return X3, r * (V - X3) - S1 * H**3, Z1 * Z2 * H

    def double(self, P: Tuple) -> Tuple:
        """4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0."""
        return self._double_along(P, self._tangent(P))

    def double_affine(self, P: Tuple) -> Tuple:
        """2M + 4S."""
        return self._double_along((*P, 1), 3 * P[0] ** 2 + (0 if self.a == 0 else self.a))

    def triple(self, P: Tuple) -> Tuple:
        """After Dimitrov, Imbert and Mishra, "Efficient and Secure Elliptic Curve Point
        Multiplication using Double-Base Chains": 9M + 7S; 9M + 5S for a = -3."""
        X, Y, Z = P
        M, two_YY = self._tangent(P), 2 * Y**2
        E, T = 6 * (X * two_YY) - M**2, 2 * two_YY**2
        U = M * E - T
        return X * E**2 - 4 * (two_YY * U), Y * (4 * (U * (T - U)) - E**3), Z * E

    def _tangent(self, P: Tuple) -> Any:
        """3 X^2 + a Z^4."""
        X, _, Z = P
        if self.a == 0:
            return 3 * X**2
        if self.a == -3:
            return 3 * ((X - Z**2) * (X + Z**2))
        return 3 * X**2 + self.a * Z**4

    def _double_along(self, P: Tuple, M: Any) -> Tuple:
        X, Y, Z = P
        two_YY = 2 * Y**2
        S = 2 * (X * two_YY)
        X3 = M**2 - 2 * S
        return X3, M * (S - X3) - 2 * two_YY**2, 2 * Y * Z


class Jacobian(Mixed):
    """The same with no affine point, so that the only inversion is the last."""

    affine_tables = False
