"""The bulk operations, beside PARI and beside oefec's other ways."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import fmean

from oefec._base.counting import count_operations
from oefec.batches.sorting import choose_shape
from oefec.benchmark import multiples
from oefec.benchmark.multiples import POINTS, Sample, Timed, counts_of
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.benchmark.settings import on_curve
from oefec.benchmark.yardsticks import Yardsticks, sharing_inversions, yardsticks
from oefec.curves.batches import multiply_many, multiscalar
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.plans.known import Known

MANY, TERMS, MILLION = 10_000, 16_384, 1_000_000
_COLD_SHARE = 20  # a cold batch is so many times shorter
_CURVES = ("kobayashi-7", "kobayashi-13")


def _many(sample: Sample, threads: int = 1) -> float:
    seconds, results = timed(lambda: multiply_many(sample.scalars, sample.points, threads))
    sample.check_sum(results)
    return seconds


def _yardsticks(E: EllipticCurve, rng: Random) -> Yardsticks:
    counts = sharing_inversions(counts_of(E, "affine"))
    return yardsticks(E.base_field(), counts, rng, in_blocks=True)


def in_one_batch(E: EllipticCurve, rng: Random, is_cold: bool, count: int = 0) -> Timed:
    sample = Sample(E, rng, MANY // _COLD_SHARE if is_cold else count or MANY, is_cold)
    seconds, results = timed(lambda: multiply_many(sample.scalars, sample.points, 1), None, is_cold)
    lowest = _yardsticks(E, rng)
    sample.check_sum(results)
    return Timed(sample, seconds, results, lowest)


def _beside_the_loop(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    sample, ours, results, lowest = in_one_batch(E, rng, is_cold, multiples.POINTS)
    theirs, expected = sample.one_by_one()
    require_equal(list(results), expected, "the plain loop")
    return Round(ours, theirs, lowest)


def _on_two_threads(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, MANY)
    return Round(_many(sample, 2), _many(sample), _yardsticks(E, rng).times(1 / 2))


def _fixed_base(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, POINTS)
    theirs, _ = sample.one_by_one()
    base, sample.logarithms = sample.points[0].precompute(), sample.logarithms[:1] * POINTS
    ours, results = timed(lambda: [k * base for k in sample.scalars])
    sample.check_sum(results)
    with count_operations() as ops:
        sample.scalars[0] * base
    return Round(ours, theirs, yardsticks(E.base_field(), ops.field, rng))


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
    one_sum = yardsticks(
        E.base_field(), sharing_inversions(Counter(ops.field)), rng, in_blocks=True
    )
    return Round(ours, _many(sample), one_sum.times(shape.cost(TERMS) / TERMS))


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
    kernel = E.base_field().array_kernel
    return Row(f"{work}, {name}", kernel, times, peer, one_round is not _scaling)


def beside_pari(rounds: int, rng: Random) -> Iterator[Row]:
    one_round = partial(multiples.beside_pari, in_one_batch)
    for name in _CURVES:
        yield from on_curve("multiply_many", name, one_round, "PARI", rounds, rng, in_lanes=True)


def beside_the_loop(rounds: int, rng: Random) -> Iterator[Row]:
    """Without a subfield there is no table to share, so only the lanes and the inversions gain."""
    for name in "ecgfp5", "sp1-babybear":
        yield from on_curve(
            "multiply_many", name, _beside_the_loop, "k * P", rounds, rng, in_lanes=True
        )


def beside_itself(rounds: int, rng: Random) -> Iterator[Row]:
    for name in _CURVES:
        yield _row(name, "two threads", _on_two_threads, rounds, rng, "one thread")
    name = _CURVES[0]
    yield _row(name, "k * P.precompute()", _fixed_base, rounds, rng, "k * P")
    yield _row(name, "multiscalar", _multiscalar, rounds, rng, "multiply_many")
    yield _row(name, f"{MILLION:,} points", _scaling, min(rounds, 3), rng, "a tenth")
