"""Affine coordinates on y^2 = x^3 + ax + b, for the direct doublings to build on."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class Affine(Coordinates):
    """A sum takes I + 2M + S, and a double I + 2M + 2S.

    `coordinates="affine"` alone needs no traced formula. It is the complete law of
    formulas/affine.py, which takes any equation and the exceptional cases of every other system.
    """

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P

    def to_affine(self, P: Tuple) -> Tuple:
        return P

    def negate(self, P: Tuple) -> Tuple:
        return P[0], -P[1]

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        (x1, y1), (x2, y2) = P, Q
        slope = (y2 - y1) / (x2 - x1)
        x3 = slope**2 - x1 - x2
        return x3, slope * (x1 - x3) - y1

    def double(self, P: Tuple) -> Tuple:
        return self.double_along(P, (3 * P[0] ** 2 + self.a) / (2 * P[1]))

    def double_along(self, P: Tuple, slope: Any) -> Tuple:
        """2P from the slope of the tangent: M + S."""
        x, y = P
        doubled_x = slope**2 - 2 * x
        return doubled_x, slope * (x - doubled_x) - y
