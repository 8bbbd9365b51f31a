"""k * P on curves with an endomorphism beyond phi, beside the width-w NAF on the same curve."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from oefec.benchmark.lookalikes import binary_twist
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.scalars import plan
from oefec.fields.factory import GF

_POINTS = 100

_Z = -0xD201000000010000
_BLS_ORDER = _Z**4 - _Z**2 + 1
_BLS_PRIME = (_Z - 1) ** 2 * _BLS_ORDER // 3 + _Z


def _bls12_381(degree: int) -> EllipticCurve:
    field = GF(_BLS_PRIME, 2, "x^2 + 1") if degree == 2 else GF(_BLS_PRIME)
    return EllipticCurve(field, [0, [4] * degree], subgroup_order=_BLS_ORDER)


def _odd_twist() -> EllipticCurve:
    """The twist of y^2 = x^3 - 3x + 44 over GF(p^2), after Galbraith, Lin and Scott."""
    p, trace = 2**127 - 1, 0x3204F5AE088C39A7
    base = EllipticCurve(GF(p), [-3, 44], order=p + 1 - trace)
    return base.change_ring(GF(p, 2, "x^2 + 1")).quadratic_twist()


# Each with whether its points are drawn from the subgroup.
CURVES: dict[str, tuple[Callable[[], EllipticCurve], bool]] = {
    "secp256k1": (partial(curve, "secp256k1"), True),
    "BLS12-381 G1": (partial(_bls12_381, 1), True),
    "BLS12-381 G1's curve, any point": (partial(_bls12_381, 1), False),
    "BLS12-381 G2": (partial(_bls12_381, 2), True),
    "a twist over GF((2^127 - 1)^2)": (_odd_twist, True),
    "j = 0 over GF((2^127 - 58309)^2)": (
        lambda: EllipticCurve(GF(2**127 - 58309, 2, "x^2 + 1"), [0, [9, 9]]),
        True,
    ),
    "a twist over GF(2^254)": (binary_twist, True),
}


def _one_round(E: EllipticCurve, in_subgroup: bool, rng: Random) -> Round:
    """Both sides have the same coordinates."""
    n = E.subgroup_order()
    work = [(rng.randrange(n), E.random_point(rng, in_subgroup)) for _ in range(_POINTS)]
    coordinates = plan(E, n).coordinates
    ours, results = timed(lambda: [k * P for k, P in work])
    plain, expected = timed(
        lambda: [P.multiply(k, "wnaf", coordinates=coordinates) for k, P in work]
    )
    require_equal(results, expected, "its width-w NAF")
    return Round(ours, plain)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name, (make, in_subgroup) in CURVES.items():
        E = make()
        times = in_rounds(rounds, partial(_one_round, E, in_subgroup, rng))
        yield Row(f"k * P, {name}", E.base_field().kernel, times, "wnaf")
