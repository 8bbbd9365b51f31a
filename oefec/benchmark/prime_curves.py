"""k * P on the standard prime curves, beside fastecdsa."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from oefec.benchmark.rounds import Row, in_rounds, require_equal, timed
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve

PEER = "fastecdsa"
_THEIR_NAMES = {
    "p-192": "P192",
    "p-224": "P224",
    "p-256": "P256",
    "p-384": "P384",
    "p-521": "P521",
    "secp256k1": "secp256k1",
}
_POINTS = 100


def _multiples(E: EllipticCurve, their_curve: Any, rng: Random) -> tuple[float, float]:
    from fastecdsa.point import Point

    work = [(rng.randrange(1, E.order()), E.base_point(rng)) for _ in range(_POINTS)]
    their_work = [(k, Point(*map(int, P.xy()), their_curve)) for k, P in work]
    theirs, expected = timed(lambda: [k * P for k, P in their_work])
    ours, results = timed(lambda: [k * P for k, P in work])
    require_equal([R.xy() for R in results], [(R.x, R.y) for R in expected], PEER)
    return ours, theirs


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    from fastecdsa import curve as their_curves

    for name, their_name in _THEIR_NAMES.items():
        E, their_curve = curve(name), getattr(their_curves, their_name)
        ours, theirs = in_rounds(rounds, partial(_multiples, E, their_curve, rng))
        target = "at least 3" if name == "p-192" else ""
        yield Row(f"k * P, {name}", E.base_field().kernel, ours, PEER, theirs, target)
