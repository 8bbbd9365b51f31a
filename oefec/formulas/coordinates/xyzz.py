"""XYZZ coordinates on y^2 = x^3 + ax + b. Their mixed sum is the cheapest on that equation, which
suits buckets that are only ever added to."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class XYZZ(Coordinates):
    """(X, Y, ZZ, ZZZ) with ZZ^3 = ZZZ^2 stands for (X / ZZ, Y / ZZZ)."""

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z**2, P[1] * z**3, z**2, z**3

    def to_affine(self, P: Tuple) -> Tuple:
        X, Y, ZZ, ZZZ = P
        return X / ZZ, Y / ZZZ

    def negate(self, P: Tuple) -> Tuple:
        return P[0], -P[1], P[2], P[3]

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """12M + 2S; 8M + 2S if Q is affine."""
        (X1, Y1, ZZ1, ZZZ1), (X2, Y2, ZZ2, ZZZ2) = P, Q
        U1, S1 = X1 * ZZ2, Y1 * ZZZ2
        H, r = X2 * ZZ1 - U1, Y2 * ZZZ1 - S1
        V = U1 * H**2
        X3 = r**2 - H**3 - 2 * V
        return X3, r * (V - X3) - S1 * H**3, ZZ1 * ZZ2 * H**2, ZZZ1 * ZZZ2 * H**3

    def double(self, P: Tuple) -> Tuple:
        """7M + 4S; 7M + 2S for a = -3; 6M + 3S for a = 0."""
        X, Y, ZZ, ZZZ = P
        if self.a == 0:
            M = 3 * X**2
        elif self.a == -3:
            M = 3 * ((X - ZZ) * (X + ZZ))
        else:
            M = 3 * X**2 + self.a * ZZ**2
        U = 2 * Y
        S = X * U**2
        X3 = M**2 - 2 * S
        return X3, M * (S - X3) - Y * U**3, ZZ * U**2, ZZZ * U**3
