"""A user's coordinate system beside the built-in one that it imitates."""

from collections.abc import Iterator
from random import Random
from typing import Any

from oefec._base.display import Sheet, duration
from oefec._base.stopwatch import Job, lap, measure
from oefec.curves.catalogue import curve
from oefec.curves.proof import prove
from oefec.formulas.coordinates.system import Coordinates, Tuple

CURVES = ("kobayashi-7", "p-256")
_CALLS = 32


def _jacobian(for_minus_3: bool) -> type[Coordinates]:
    """A new class each time, so that nothing is kept of an earlier proof. It has no formula that
    the build has compiled. The built-in system saves two squarings where a = -3."""

    class Jacobian(Coordinates):
        def from_affine(self, P: Tuple, z: Any) -> Tuple:
            x, y = P
            return x * z**2, y * z**3, z

        def to_affine(self, P: Tuple) -> Tuple:
            return P[0] / P[2] ** 2, P[1] / P[2] ** 3

        def negate(self, P: Tuple) -> Tuple:
            return P[0], -P[1], P[2]

        def double(self, P: Tuple) -> Tuple:
            X, Y, Z = P
            S, M = 4 * (X * Y**2), 3 * X**2 + self.a * Z**4
            if for_minus_3 and self.a == -3:
                M = 3 * ((X - Z**2) * (X + Z**2))
            X3 = M**2 - 2 * S
            return X3, M * (S - X3) - 8 * Y**4, 2 * (Y * Z)

        def add(self, P: Tuple, Q: Tuple) -> Tuple:
            (X1, Y1, Z1), (X2, Y2, Z2) = P, Q
            U, S = X1 * Z2**2, Y1 * Z2**3
            H, r = X2 * Z1**2 - U, Y2 * Z1**3 - S
            X3 = r**2 - H**3 - 2 * (U * H**2)
            return X3, r * (U * H**2 - X3) - S * H**3, Z1 * Z2 * H

    return Jacobian


def _row(name: str, for_minus_3: bool, rounds: int, rng: Random) -> Iterator[object]:
    E, system = curve(name), _jacobian(for_minus_3)
    proving, proof = lap(lambda: prove(system))
    if not proof.ok:
        raise ArithmeticError(f"the benchmark's formulas are wrong: {proof.failures}")
    P, scalars = E.generator(), [rng.randrange(E.subgroup_order()) for _ in range(_CALLS)]

    def job(coordinates: str | type[Coordinates]) -> Job:
        return Job.in_python(
            lambda: [P.multiply(k, "wnaf", coordinates=coordinates) for k in scalars],
            _CALLS,
            [k * P for k in scalars],
        )

    seconds = measure({"own": job(system), "built-in": job("mixed")}, rounds)
    yield from (
        name,
        "a = -3" if for_minus_3 else "any a",
        duration(proving),
        *map(duration, seconds.values()),
    )
    yield round(seconds["own"] / seconds["built-in"], 2)


def compare(rounds: int, rng: Random) -> Sheet:
    headings = "Curve", "Doubling", "Trace and proof", "Own class", "Built-in", "Ratio"
    note = 'Least times of "wnaf". The first proof also loads SymPy.'
    rows = [[*_row(name, case, rounds, rng)] for name in CURVES for case in (False, True)]
    return Sheet("A user's Jacobian class", headings, rows, [note])
