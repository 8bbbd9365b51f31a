"""The everyday calls on one point or element, beside PARI or beside our own P + Q."""

import pickle
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from oefec._base.stopwatch import lap
from oefec.benchmark.rounds import Round, Row, calls, require_equal, timed
from oefec.benchmark.settings import on_curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.explore.pari_bridge import PariField, pari

_POINTS = 100  # no more, since PARI slows down as live values pile up
_PASSES, _LIFTS_IN_PARI = 3, 12  # it takes up to milliseconds for a lift
OTHER_CURVES = ("kobayashi-13", "oefec-256", "ecgfp5", "secp256k1", "k-233")


def _points(E: EllipticCurve, rng: Random, is_cold: bool) -> list[Point]:
    return [E.random_point(rng) for _ in range(calls(_POINTS, is_cold))]


def _pairs(points: list[Any]) -> list[tuple[Any, Any]]:
    return [*pairwise([*points, points[0]])]


def _timed(work: Callable[[], list[Any]], is_cold: bool) -> tuple[float, list[Any]]:
    """A hot loop takes its best pass, because the first is over before the caches are warm."""
    if is_cold:
        return timed(work, is_cold=True)
    seconds = min(lap(work)[0] for _ in range(_PASSES))
    return seconds / len(results := work()), results


def _in_the_group(operation: str, E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    points, bridge = _points(E, rng, is_cold), PariField(E.base_field())
    peer, images = bridge.curve(E), [*map(bridge.point, points)]
    pairs, their_pairs = _pairs(points), _pairs(images)
    add, subtract, negate = pari().elladd, pari().ellsub, pari().ellneg
    our_loop, their_loop = {
        "P + Q": (
            lambda: [P + Q for P, Q in pairs],
            lambda: [add(peer, P, Q) for P, Q in their_pairs],
        ),
        "P - Q": (
            lambda: [P - Q for P, Q in pairs],
            lambda: [subtract(peer, P, Q) for P, Q in their_pairs],
        ),
        "-P": (lambda: [-P for P in points], lambda: [negate(peer, P) for P in images]),
    }[operation]
    (ours, results), (theirs, expected) = _timed(our_loop, is_cold), _timed(their_loop, is_cold)
    require_equal([*map(bridge.point, results)], expected)
    return Round(ours, theirs)


def _lifts(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    xs, bridge = [P.xy()[0] for P in _points(E, rng, is_cold)], PariField(E.base_field())
    peer, ordinates = bridge.curve(E), pari().ellordinate
    images = [*map(bridge.element, xs[:_LIFTS_IN_PARI])]
    ours, points = _timed(lambda: [E.lift_x(x) for x in xs], is_cold)
    theirs, roots = _timed(lambda: [ordinates(peer, x) for x in images], is_cold)
    found = [bridge.element(P.xy()[1]) in ys for P, ys in zip(points, roots, strict=False)]
    require_equal(found, [True] * len(images))
    return Round(ours, theirs)


def _encodings(compressed: bool, E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    pairs = _pairs(points := _points(E, rng, is_cold))
    ours, copies = _timed(lambda: [E.from_bytes(P.to_bytes(compressed)) for P in points], is_cold)
    require_equal(copies, points, "the points that it encoded")
    return Round(ours, _timed(lambda: [P + Q for P, Q in pairs], is_cold)[0])


def _unpickled_multiples(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    """Each point comes from a pickle of its own, and is multiplied once."""
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(calls(_POINTS, is_cold))]
    work = [(k, rng.choice(scalars) * E.generator()) for k in scalars]
    copies = [(k, pickle.loads(pickle.dumps(P))) for k, P in work]
    ours, products = timed(lambda: [k * P for k, P in copies], is_cold=is_cold)
    theirs, expected = timed(lambda: [k * P for k, P in work], is_cold=is_cold)
    require_equal(products, expected, "the points that it pickled")
    return Round(ours, theirs)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    works: list[tuple[str, Callable[[EllipticCurve, Random, bool], Round], str]] = [
        ("P + Q", partial(_in_the_group, "P + Q"), "PARI"),
        ("E.lift_x(x)", _lifts, "PARI"),
        ("P - Q", partial(_in_the_group, "P - Q"), "PARI"),
        ("-P", partial(_in_the_group, "-P"), "PARI"),
        ("to bytes and back", partial(_encodings, False), "P + Q"),
        ("the same, compressed", partial(_encodings, True), "P + Q"),
        ("k * P, unpickled", _unpickled_multiples, "k * P"),
    ]
    for work, one_round, peer in works:
        yield from on_curve(work, "kobayashi-7", one_round, peer, rounds, rng)
    for work, one_round, peer in works[:2]:
        for name in OTHER_CURVES:
            yield next(on_curve(work, name, one_round, peer, rounds, rng))
