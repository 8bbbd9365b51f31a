"""y^2 + xy = x^3 + ax^2 + b in characteristic 2, after Lopez and Dahab, "Improved algorithms for
elliptic curve arithmetic in GF(2^n)"."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class LopezDahab(Coordinates):
    """(X, Y, Z) stands for (X / Z, Y / Z^2). The costs are for a = 0 or 1. Any other a takes one
    more M, and b = 1 saves one in a doubling."""

    model = "binary"
    affine_shortcuts = False  # the paper's one special case is an affine addend

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z, P[1] * z**2, z

    def to_affine(self, P: Tuple) -> Tuple:
        return P[0] / P[2], P[1] / P[2] ** 2

    def negate(self, P: Tuple) -> Tuple:
        X, Y, Z = P
        return X, Y + X * Z, Z

    def double(self, P: Tuple) -> Tuple:
        """4M + 5S."""
        X, Y, Z = P
        bZ4 = Z**4 if self.b == 1 else self.b * Z**4
        X2, Z2 = X**4 + bZ4, X**2 * Z**2
        return X2, bZ4 * Z2 + X2 * (Y**2 + bZ4 + self._times_a(Z2)), Z2

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """13M + 6S, or 5S for a = 0."""
        (X0, Y0, Z0), (X1, Y1, Z1) = P, Q
        A0, B0, E = Y1 * Z0**2, X1 * Z0, Z0 * Z1
        C, D = A0 + Y0 * Z1**2, B0 + X0 * Z1
        F = D * E
        Z2, H = F**2, C * F
        X2 = C**2 + H + D**2 * (F + self._times_a(E**2))
        return X2, H * (B0 * E * D**2 + X2) + Z2 * (A0 * D**2 + X2), Z2

    def add_mixed(self, P: Tuple, Q: Tuple) -> Tuple:
        """9M + 4S."""
        (X, Y, Z), (x, y) = P, Q
        A, B = y * Z**2 + Y, x * Z + X
        C = Z * B
        Z2, E = C**2, A * C
        X2 = A**2 + E + B**2 * (C + self._times_a(Z**2))
        return X2, E * (X2 + x * Z2) + Z2 * (X2 + y * Z2), Z2

    def _times_a(self, value: Any) -> Any:
        return 0 if self.a == 0 else value if self.a == 1 else self.a * value
