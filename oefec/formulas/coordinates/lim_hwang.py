"""The projective formulas for y^2 = x^3 + ax + b of Lim and Hwang, "Fast Implementation of Elliptic
Curve Arithmetic in GF(p^n)", section 2.2."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class LimHwang(Coordinates):
    """(X, Y, Z) stands for (X / Z^2, Y / (2 Z^3))."""

    affine_shortcuts = False  # the paper's one special case is an affine addend

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z**2, 2 * P[1] * z**3, z

    def to_affine(self, P: Tuple) -> Tuple:
        X, Y, Z = P
        return X / Z**2, Y / (2 * Z**3)

    def negate(self, P: Tuple) -> Tuple:
        return P[0], -P[1], P[2]

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """12M + 4S; 8M + 3S if Q is affine."""
        (X0, Y0, Z0), (X1, Y1, Z1) = P, Q
        x0, y0, x1, y1 = X0 * Z1**2, Y0 * Z1**3, X1 * Z0**2, Y1 * Z0**3
        A, B, C, D = x0 + x1, x0 - x1, y0 + y1, y0 - y1
        E = 2 * B
        X2 = D**2 - A * E**2
        return X2, D * (A * E**2 - 2 * X2) - E**2 * (B * C), E * (Z0 * Z1)

    def double(self, P: Tuple) -> Tuple:
        """4M + 6S; 4M + 4S for a = -3; 3M + 4S for a = 0."""
        X, _, Z = P
        if self.a == 0:
            A = 3 * X**2
        elif self.a == -3:
            A = 3 * ((X + Z**2) * (X - Z**2))
        else:
            A = 3 * X**2 + self.a * Z**4
        return self._double_with(P, A)[:3]

    def _double_with(self, P: Tuple, A: Any) -> Tuple:
        """2P and C = Y^4, given A = 3 X^2 + a Z^4."""
        X, Y, Z = P
        B, C = 2 * (X * Y**2), Y**4
        X2 = A**2 - B
        return X2, A * (B - 2 * X2) - C, Y * Z, C


class Chained(LimHwang):
    """k doublings take 4k M + (4k + 2) S, since W = a Z^4 is found once and then updated as C W."""

    def start_run(self, P: Tuple) -> Tuple:
        return self.continue_run((*P, self.a * P[2] ** 4))

    def continue_run(self, state: Tuple) -> Tuple:
        X, Y, Z, W = state
        X2, Y2, Z2, C = self._double_with((X, Y, Z), 3 * X**2 + W)
        return X2, Y2, Z2, C * W

    def end_run(self, state: Tuple) -> Tuple:
        return self.continue_run(state)[:3]

    def double(self, P: Tuple) -> Tuple:
        return self.start_run(P)[:3]
