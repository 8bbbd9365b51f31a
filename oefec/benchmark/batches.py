"""The bulk operations, beside PARI and beside oefec's other ways."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import fmean

from oefec._base.counting import count_operations
from oefec.batches.sorting import choose_shape
from oefec.benchmark.floors import floor, sharing_inversions
from oefec.benchmark.multiples import POINTS, Sample, counts_of
from oefec.benchmark.rounds import Round, Row, in_rounds, timed
from oefec.curves.batches import multiply_many, multiscalar
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.plans.known import Known

MANY, TERMS, MILLION = 10_000, 16_384, 1_000_000
_CURVES = ("kobayashi-7", "kobayashi-13")


def _many(sample: Sample, threads: int = 1) -> float:
    seconds, results = timed(lambda: multiply_many(sample.scalars, sample.points, threads))
    sample.check_sum(results)
    return seconds


def _floor_of_many(E: EllipticCurve, rng: Random) -> float:
    return floor(E.base_field(), sharing_inversions(counts_of(E, "affine")), rng, in_blocks=True)


def _beside_pari(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, MANY)
    ours, results = timed(lambda: multiply_many(sample.scalars, sample.points, 1))
    lowest, theirs = _floor_of_many(E, rng), sample.in_pari(results)
    sample.check_sum(results)
    return Round(ours, theirs, lowest)


def _on_two_threads(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, MANY)
    return Round(_many(sample, 2), _many(sample), _floor_of_many(E, rng) / 2)


def _fixed_base(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, POINTS)
    theirs, _ = sample.one_by_one()
    base, sample.logarithms = sample.points[0].precompute(), sample.logarithms[:1] * POINTS
    ours, results = timed(lambda: [k * base for k in sample.scalars])
    sample.check_sum(results)
    with count_operations() as ops:
        sample.scalars[0] * base
    return Round(ours, theirs, floor(E.base_field(), ops.field, rng))


def _multiscalar(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, TERMS)
    ours, total = timed(lambda: multiscalar(sample.scalars, sample.points, 1), TERMS)
    sample.check_sum(total)
    shape = choose_shape(
        E.engine.facts, TERMS, E.subgroup_order().bit_length(), Known(True), "auto"
    )
    P, Q = sample.points[:2]
    with count_operations() as ops:
        P + Q
    one_sum = floor(E.base_field(), sharing_inversions(Counter(ops.field)), rng, in_blocks=True)
    return Round(ours, _many(sample), one_sum * shape.cost(TERMS) / TERMS)


def _scaling(E: EllipticCurve, rng: Random) -> Round:
    """The small batch runs ten times around the large one, so that both meet the same load."""
    large, small = Sample(E, rng, MILLION), [Sample(E, rng, MILLION // 10) for _ in range(10)]
    before, ours, after = [*map(_many, small[:5])], _many(large), [*map(_many, small[5:])]
    return Round(ours * MILLION, fmean(before + after) * (MILLION // 10))


def _row(
    name: str, work: str, one_round: Callable[..., Round], rounds: int, rng: Random, peer: str
) -> Row:
    E = curve(name)
    times = in_rounds(rounds, partial(one_round, E, rng))
    kernel = E.base_field().kernel
    return Row(f"{work}, {name}", kernel, times, peer, one_round is not _scaling)


def beside_pari(rounds: int, rng: Random) -> Iterator[Row]:
    for name in _CURVES:
        yield _row(name, "multiply_many", _beside_pari, rounds, rng, "PARI")


def beside_itself(rounds: int, rng: Random) -> Iterator[Row]:
    for name in _CURVES:
        yield _row(name, "two threads", _on_two_threads, rounds, rng, "one thread")
    name = _CURVES[0]
    yield _row(name, "k * P.precompute()", _fixed_base, rounds, rng, "k * P")
    yield _row(name, "multiscalar", _multiscalar, rounds, rng, "multiply_many")
    yield _row(name, f"{MILLION:,} points", _scaling, min(rounds, 3), rng, "a tenth")
