"""Homogeneous coordinates on y^2 = x^3 + ax + b, after Cohen, Miyaji and Ono, "Efficient elliptic
curve exponentiation using mixed coordinates"."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class Projective(Coordinates):
    """(X, Y, Z) stands for (X / Z, Y / Z)."""

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z, P[1] * z, z

    def to_affine(self, P: Tuple) -> Tuple:
        return P[0] / P[2], P[1] / P[2]

    def negate(self, P: Tuple) -> Tuple:
        return P[0], -P[1], P[2]

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """12M + 2S; 9M + 2S if Q is affine."""
        (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
        u, v = Y2 * Z1 - Y1 * Z2, X2 * Z1 - X1 * Z2
        R = v**2 * (X1 * Z2)
        A = u**2 * (Z1 * Z2) - v**3 - 2 * R
        return v * A, u * (R - A) - v**3 * (Y1 * Z2), v**3 * (Z1 * Z2)

    def double(self, P: Tuple) -> Tuple:
        """7M + 5S; 7M + 3S for a = -3; 6M + 4S for a = 0."""
        X, Y, Z = P
        if self.a == 0:
            w = 3 * X**2
        elif self.a == -3:
            w = 3 * ((X - Z) * (X + Z))
        else:
            w = 3 * X**2 + self.a * Z**2
        s = 2 * (Y * Z)
        R = Y * s
        B = 2 * (X * R)
        h = w**2 - 2 * B
        return h * s, w * (B - h) - 2 * R**2, s**3
