"""Binary curves after Oliveira, Lopez, Aranha and Rodriguez-Henriquez, "Lambda coordinates for
binary elliptic curves"."""

from typing import Any

from oefec.formulas.coordinates.system import Coordinates, Tuple


class Lambda(Coordinates):
    """(X, L, Z) stands for x = X / Z and x + y / x = L / Z."""

    model = "lambda"

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        return P[0] * z, P[1] * z, z

    def to_affine(self, P: Tuple) -> Tuple:
        return P[0] / P[2], P[1] / P[2]

    def negate(self, P: Tuple) -> Tuple:
        X, L, Z = P
        return X, L + Z, Z

    def double(self, P: Tuple) -> Tuple:
        """4M + 4S, and one more M unless a is 0 or 1."""
        X, L, Z = P
        T = L**2 + L * Z + (0 if self.a == 0 else Z**2 if self.a == 1 else self.a * Z**2)
        X2, Z2 = T**2, T * Z**2
        return X2, (X * Z) ** 2 + X2 + T * (L * Z) + Z2, Z2

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """11M + 2S; 8M + 2S if Q is affine."""
        (X1, L1, Z1), (X2, L2, Z2) = P, Q
        U1, U2 = X1 * Z2, X2 * Z1
        A, B = L1 * Z2 + L2 * Z1, (U1 + U2) ** 2
        C = A * B * Z2
        return (A * U1) * (A * U2), (A * U2 + B) ** 2 + C * (L1 + Z1), C * Z1
