"""k * P beside the libraries for prime curves: fastecdsa, and libsecp256k1 through coincurve."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from oefec.benchmark.multiples import FLAGSHIP, Sample, yardsticks_of
from oefec.benchmark.rounds import Round, Row, calls, in_rounds, require_equal, timed
from oefec.benchmark.settings import on_curve
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve

_THEIR_NAMES = {
    "p-192": "P192",
    "p-224": "P224",
    "p-256": "P256",
    "p-384": "P384",
    "p-521": "P521",
    "secp256k1": "secp256k1",
}
_POINTS = 100


def _in_fastecdsa(E: EllipticCurve, their_curve: Any, rng: Random) -> Round:
    from fastecdsa.point import Point

    sample = Sample(E, rng, _POINTS)
    points = [Point(*map(int, P.xy()), their_curve) for P in sample.points]
    theirs, expected = timed(lambda: [k * P for k, P in zip(sample.scalars, points, strict=True)])
    ours, results = sample.one_by_one()
    require_equal([R.xy() for R in results], [(R.x, R.y) for R in expected], "fastecdsa")
    return Round(ours, theirs, yardsticks_of(E, rng))


def beside_fastecdsa(rounds: int, rng: Random) -> Iterator[Row]:
    from fastecdsa import curve as their_curves

    for name, their_name in _THEIR_NAMES.items():
        E, their_curve = curve(name), getattr(their_curves, their_name)
        times = in_rounds(rounds, partial(_in_fastecdsa, E, their_curve, rng))
        yield Row(f"k * P, {name}", E.base_field().kernel, times, "fastecdsa")


def _in_coincurve(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    """It has one curve, whatever ours is."""
    from coincurve import PublicKey

    count = calls(4 * _POINTS, is_cold)
    own, theirs = Sample(E, rng, count, is_cold), Sample(curve("secp256k1"), rng, count)
    keys = [PublicKey.from_point(*map(int, P.xy())) for P in theirs.points]
    work = [(key, k.to_bytes(32, "big")) for key, k in zip(keys, theirs.scalars, strict=True)]
    their_seconds, products = timed(lambda: [key.multiply(k) for key, k in work], None, is_cold)
    seconds, results = own.one_by_one()
    lowest = yardsticks_of(E, rng)
    own.check_sum(results)
    theirs.check_sum([theirs.curve(*key.point()) for key in products])
    return Round(seconds, their_seconds, lowest)


def beside_coincurve(rounds: int, rng: Random) -> Iterator[Row]:
    for name in FLAGSHIP, "secp256k1":
        yield from on_curve("k * P", name, _in_coincurve, "libsecp256k1", rounds, rng)
