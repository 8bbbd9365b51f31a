"""Extended coordinates on ax^2 + y^2 = 1 + dx^2y^2, after Hisil, Wong, Carter and Dawson, "Twisted
Edwards Curves Revisited"."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class Edwards(Coordinates):
    """(X, Y, Z, T) with T = X Y / Z stands for (X / Z, Y / Z)."""

    model = "edwards"
    affine_tables = False  # an affine addend would save no product, as it has no T

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        x, y = P
        return x * z, y * z, z, x * y * z

    def to_affine(self, P: Tuple) -> Tuple:
        return P[0] / P[2], P[1] / P[2]

    def negate(self, P: Tuple) -> Tuple:
        X, Y, Z, T = P
        return -X, Y, Z, -T

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """The dedicated sum, which does not use d: 10M; 9M for a = 1; 8M for a = -1."""
        (X1, Y1, Z1, T1), (X2, Y2, Z2, T2) = P, Q
        if self.a == -1:
            A, B = (Y1 - X1) * (Y2 + X2), (Y1 + X1) * (Y2 - X2)
            C, D = Z1 * (2 * T2), T1 * (2 * Z2)
            F, G = B - A, B + A
        else:
            A, B, C, D = X1 * X2, Y1 * Y2, Z1 * T2, T1 * Z2
            F, G = (X1 - Y1) * (X2 + Y2) + B - A, B + self._times_a(A)
        E, H = D + C, D - C
        return E * F, G * H, F * G, E * H

    def double(self, P: Tuple) -> Tuple:
        """4M + 4S, and one more M unless a is 1 or -1. It does not read T."""
        X, Y, Z = P[:3]
        A, B, C = X**2, Y**2, 2 * Z**2
        if self.a == -1:  # E, F, G and H all have the opposite sign, which spares a negation
            H, G = A + B, A - B
            E, F = H - (X + Y) ** 2, C + G
        else:
            D = self._times_a(A)
            E, G, H = (X + Y) ** 2 - A - B, D + B, D - B
            F = G - C
        return E * F, G * H, F * G, E * H

    def start_run(self, P: Tuple) -> Tuple:
        """Only the last doubling of a run computes T, so the others take M less."""
        return self.double(P)[:3]

    continue_run, end_run = start_run, double

    def _times_a(self, value: Any) -> Any:
        return value if self.a == 1 else self.a * value
