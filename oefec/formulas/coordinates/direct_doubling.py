"""2^k P in affine coordinates with one inversion, on y^2 = x^3 + ax + b: Adachi and Hirata,
"Refined Computations for Points of the Form 2^k P Based on Montgomery Trick".

What is inverted is a multiple of each y on the way. It is zero exactly if the run meets a point of
order 2, which is then an exceptional case.
"""

from typing import Any

from oefec.formulas.coordinates.affine import Affine
from oefec.formulas.coordinates.system import Tuple


class _Quadrupling(Affine):
    longest_run = 2

    def start_quadrupling(self, P: Tuple) -> Tuple:
        """Steps 1 and 2 of Algorithm A, where its E is the division polynomial psi4: 3M + 4S."""
        x, two_y = P[0], 2 * P[1]
        m, u = 3 * x**2 + self.a, two_y**2
        t, psi3 = u**2, 3 * (x * u) - m**2
        e = 2 * (m * psi3) - t
        return m, t, psi3, e, two_y * e


class MuellerQuadrupling(_Quadrupling):
    """4P from the division polynomials, for I + 11M + 7S. The paper quotes Mueller's method at
    I + 14M + 7S."""

    def double_times(self, P: Tuple, k: int) -> Tuple:
        _, t, psi3, e, psi4 = self.start_quadrupling(P)
        inverse = 1 / (2 * psi4)
        scale, c = (2 * inverse) ** 2, psi3**3
        psi5 = t * e - c
        return P[0] - psi3 * psi5 * scale, (psi5 * (c - psi5) - c * e**2) * (scale * inverse)


class AlgorithmA(_Quadrupling):
    """Algorithm A takes 4P as two doublings that share an inversion, for I + 9M + 7S."""

    def double_times(self, P: Tuple, k: int) -> Tuple:
        m, t, _, e, psi4 = self.start_quadrupling(P)
        inverse = 1 / psi4
        Q = self.double_along(P, m * (e * inverse))
        return self.double_along(Q, (3 * Q[0] ** 2 + self.a) * (t * inverse))


class _Recurrence(Affine):
    """Sakai and Sakurai's A, B and C. After i doublings, which take (4i - 2) M + 4i S, the state is
    2^i P as Jacobian A, Y and Z (equations (2) to (4)), W = a Z^4 of the point before, and 8 C^4.
    """

    def start_run(self, P: Tuple) -> Tuple:
        C = -P[1]
        return self._step(P[0], C, 2 * C, self.a)

    def continue_run(self, state: Tuple) -> Tuple:
        A, Y, Z, W, eight_C4 = state
        C = -Y
        return self._step(A, C, 2 * (Z * C), 2 * (W * eight_C4))

    def _step(self, A: Any, C: Any, Z: Any, W: Any) -> Tuple:
        B, CC = 3 * A**2 + W, C**2
        eight_C4, four_ACC = 8 * CC**2, 4 * (A * CC)
        next_A = B**2 - 2 * four_ACC
        return next_A, eight_C4 - B * (four_ACC - next_A), Z, W, eight_C4


class SakaiSakurai(_Recurrence):
    """2^k P by Sakai and Sakurai's formulas, for I + (4k + 1) M + (4k + 1) S."""

    def end_run(self, state: Tuple) -> Tuple:
        return _rescaled(self.continue_run(state))


class SakaiSakuraiAlways(SakaiSakurai):
    """The same even for k = 1, where a plain doubling is cheaper."""

    def double(self, P: Tuple) -> Tuple:
        return _rescaled(self.start_run(P))


class AlgorithmB(_Recurrence):
    """Algorithm B takes the last of k doublings in affine coordinates, with the inverse that makes
    the point before it affine: I + (4k + 2) M + (4k - 1) S."""

    def end_run(self, state: Tuple) -> Tuple:
        X, Y, Z, W, eight_C4 = state
        two_Y = 2 * Y
        inverse = 1 / (two_Y * Z)
        slope = (3 * X**2 + 2 * (W * eight_C4)) * inverse  # equation (8)
        over_Z = two_Y * inverse
        return self.double_along((X * over_Z**2, Y * over_Z**3), slope)


class AdachiHirata(AlgorithmA, AlgorithmB):
    """The paper's Case 3 takes Algorithm A for two doublings, and Algorithm B for more."""


def _rescaled(state: Tuple) -> Tuple:
    over_Z = 1 / state[2]
    return state[0] * over_Z**2, state[1] * over_Z**3
