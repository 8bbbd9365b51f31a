"""Discrete logarithms of points, beside PARI's `elllog`."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from random import Random

from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.point import Point
from oefec.explore.curves import find_curves
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.factory import GF

# Curves over GF(p^3), by the degree of their least field: p for a short subgroup and a long one.
PRIMES = {1: (2**16 - 15, 2**24 - 3), 3: (2**11 - 19, 2**16 - 15)}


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


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    """PARI would take minutes for each long one. Its work grows with the square root of the order,
    so its times there are those of the short subgroup, scaled."""
    for degree, primes in PRIMES.items():
        short, long = (find_curves(GF(p, 3), subfield_degree=degree)[0].generator() for p in primes)
        measured = in_rounds(rounds, partial(_beside_pari, short, rng))
        growth = sqrt(long.order() / short.order())
        scaled = [Round(_ours(long, rng)[0], growth * each.theirs) for each in measured]
        for P, times, peer in (short, measured, "PARI"), (long, scaled, "PARI, scaled"):
            where = "subfield curve" if degree == 1 else "no subfield"
            work = f"Q.log(P), {P.order().bit_length()} bits, {where}"
            yield Row(work, P.curve().base_field().kernel, times, peer)
