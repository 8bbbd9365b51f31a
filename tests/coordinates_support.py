"""Coordinate systems as users would write them."""

from fractions import Fraction

import oefec


class Jacobian(oefec.Coordinates):
    def from_affine(self, P, z):
        return P[0] * z**2, P[1] * z**3, z

    def to_affine(self, P):
        return P[0] / P[2] ** 2, P[1] / P[2] ** 3

    def negate(self, P):
        return P[0], -P[1], P[2]

    def slope(self, X, Z):
        return 3 * X**2 + self.a * (Z**2) ** 2

    def double(self, P):
        X, Y, Z = P
        YY = Y**2
        S, M = 4 * (X * YY), self.slope(X, Z)
        X3 = M**2 - 2 * S
        return X3, M * (S - X3) - 8 * YY**2, 2 * (Y * Z)

    def add(self, P, Q):
        (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
        U1, U2, S1, S2 = X1 * Z2**2, X2 * Z1**2, Y1 * Z2**3, Y2 * Z1**3
        H, r = U2 - U1, S2 - S1
        X3 = r**2 - H**3 - 2 * (U1 * H**2)
        return X3, r * (U1 * H**2 - X3) - S1 * H**3, Z1 * Z2 * H


class MinusThree(Jacobian):
    def slope(self, X, Z):
        return 3 * (X - Z**2) * (X + Z**2)


class Runs(Jacobian):
    longest_run = 4

    def double_times(self, P, k):
        for _ in range(k):
            P = self.double(P)
        return P


class Halved(Jacobian):
    """Fractions, a negation that changes Z, and no affine table."""

    affine_tables = False

    def negate(self, P):
        return P[0], P[1], -P[2]

    def double(self, P):
        X, Y, Z = super().double(P)
        return X / 4, Y * Fraction(1, 8), Z / 2


class Complete(oefec.Coordinates):
    """Renes, Costello and Batina's one formula for both sums and doubles."""

    def from_affine(self, P, z):
        return P[0] * z, P[1] * z, z

    def to_affine(self, P):
        return P[0] / P[2], P[1] / P[2]

    def negate(self, P):
        return P[0], -P[1], P[2]

    def add(self, P, Q):
        (X1, Y1, Z1), (X2, Y2, Z2), a, b3 = P, Q, self.a, 3 * self.b
        xy, yz, xz = X1 * Y2 + X2 * Y1, Y1 * Z2 + Y2 * Z1, X1 * Z2 + X2 * Z1
        t = a * xz + b3 * (Z1 * Z2)
        u, v = a * (X1 * X2) + b3 * xz - a**2 * (Z1 * Z2), 3 * (X1 * X2) + a * (Z1 * Z2)
        minus, plus = Y1 * Y2 - t, Y1 * Y2 + t
        return xy * minus - yz * u, v * u + plus * minus, yz * plus + xy * v


class Inverted(oefec.Coordinates):
    """Bernstein and Lange's inverted Edwards coordinates, whose from_affine divides."""

    model = "edwards"

    def from_affine(self, P, z):
        return z / P[0], z / P[1], z

    def to_affine(self, P):
        return P[2] / P[0], P[2] / P[1]

    def negate(self, P):
        return -P[0], P[1], P[2]

    def add(self, P, Q):
        (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
        A, C, D = Z1 * Z2, X1 * X2, Y1 * Y2
        B, H, I = self.d * A**2, C - self.a * D, X1 * Y2 + X2 * Y1  # noqa: E741
        return (C * D + B) * H, (C * D - B) * I, A * H * I
