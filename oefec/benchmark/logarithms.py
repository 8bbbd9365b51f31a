"""Discrete logarithms of points, beside PARI's `elllog`."""

from collections.abc import Iterator
from functools import partial
from random import Random

from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.point import Point
from oefec.explore.curves import find_curves
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.factory import GF

# Curves over GF(p^3), by the degree of their least field. Each p gives a longer subgroup than the
# last. PARI takes baby steps in the first, rho in the second, and would take minutes in the third.
PRIMES = {1: (2**15 - 19, 2**17 - 1, 2**24 - 3), 3: (2**10 - 3, 2**11 + 5, 2**16 - 15)}


def _ours(P: Point, rng: Random) -> tuple[float, int]:
    Q = (k := rng.randrange(P.order())) * P
    seconds, found = timed(lambda: [Q.log(P)])
    require_equal(found, [k], "the scalar")
    return seconds, k


def _beside_pari(P: Point, rng: Random) -> Round:
    bridge, (ours, k) = PariField(P.curve().base_field()), _ours(P, rng)
    arguments = bridge.curve(P.curve()), bridge.point(k * P), bridge.point(P), P.order()
    theirs, found = timed(lambda: [pari().elllog(*arguments)])
    require_equal(found, [k])
    return Round(ours, theirs)


def _beside_shorter(P: Point, shorter: Point, rng: Random) -> Round:
    return Round(_ours(P, rng)[0], _ours(shorter, rng)[0])


def _work(P: Point, degree: int) -> tuple[str, str]:
    where = "subfield curve" if degree == 1 else "no subfield"
    return f"Q.log(P), {P.order().bit_length()} bits, {where}", P.curve().base_field().array_kernel


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for degree, primes in PRIMES.items():
        *short, long = (
            find_curves(GF(p, 3), subfield_degree=degree)[0].generator() for p in primes
        )
        for P in short:
            yield Row(*_work(P, degree), in_rounds(rounds, partial(_beside_pari, P, rng)), "PARI")
        times = in_rounds(rounds, partial(_beside_shorter, long, short[-1], rng))
        peer = f"itself, {short[-1].order().bit_length()} bits"
        yield Row(*_work(long, degree), times, peer, is_rival=False)
