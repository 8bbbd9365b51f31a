"""k * P beside PARI, and the checked work that other comparisons share."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random
from typing import NamedTuple

from oefec.benchmark.rounds import Round, Row, calls, require_equal, timed
from oefec.benchmark.settings import on_curve
from oefec.benchmark.yardsticks import Yardsticks, mean_counts, yardsticks
from oefec.curves.batches import multiply_many
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.explore.pari_bridge import PariField, pari

FLAGSHIP = "oefec-256e"  # the curve that is set against the specialists
CURVES = (
    *("kobayashi-7", "kobayashi-13", "lee-1k", "lee-4k", "lee-4r", "oefec-256", FLAGSHIP),
    *("ecgfp5", "cheetah", "sp1-babybear", "fourq", "lee-chee-e1", "lee-chee-e2", "lee-chee-e3"),
)
_IN_EACH_SETTING = "kobayashi-7", "kobayashi-13", "ecgfp5", "sp1-babybear"
POINTS, _IN_PARI = 2000, 20  # PARI takes up to milliseconds for each


class Sample:
    """Scalars, and points of the subgroup whose logarithms are known, so that a whole list of
    results can be checked by its sum."""

    def __init__(self, E: EllipticCurve, rng: Random, count: int, is_cold: bool = False) -> None:
        self.curve, self.is_cold, order = E, is_cold, E.subgroup_order()
        self.logarithms = [rng.randrange(1, order) for _ in range(count)]
        self.scalars = [rng.randrange(1, order) for _ in range(count)]
        self.points = multiply_many(self.logarithms, E.generator())

    def check_sum(self, results: Point | PointArray | list[Point]) -> None:
        logarithm = sum(map(int.__mul__, self.logarithms, self.scalars))
        expected = self.curve.generator().multiply(
            logarithm % self.curve.subgroup_order(), "binary"
        )
        total = results if isinstance(results, Point) else self.curve.array(results).sum()
        require_equal(total, expected, "its binary method")

    def one_by_one(self) -> tuple[float, list[Point]]:
        work = list(zip(self.scalars, self.points, strict=True))
        return timed(lambda: [k * P for k, P in work], is_cold=self.is_cold)

    def in_pari(self, results: PointArray | list[Point]) -> float:
        """The seconds that it takes for each of the first few, which it checks."""
        bridge, ellmul = PariField(self.curve.base_field()), pari().ellmul
        peer, pairs = (
            bridge.curve(self.curve),
            zip(self.scalars[:_IN_PARI], self.points, strict=False),
        )
        work = [(bridge.point(P), pari()(k)) for k, P in pairs]
        seconds, expected = timed(lambda: [ellmul(peer, P, k) for P, k in work], None, self.is_cold)
        require_equal([*map(bridge.point, results[:_IN_PARI])], expected)
        return seconds


@cache
def counts_of(E: EllipticCurve, coordinates: str = "auto") -> dict[str, float]:
    rng = Random(0)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(POINTS // 100 + 1)]
    return mean_counts(E, scalars, coordinates=coordinates)


def yardsticks_of(E: EllipticCurve, rng: Random) -> Yardsticks:
    return yardsticks(E.base_field(), counts_of(E), rng)


class Timed(NamedTuple):
    """Our side of one round, with its results checked."""

    sample: Sample
    seconds: float
    results: PointArray | list[Point]
    yardsticks: Yardsticks


Way = Callable[[EllipticCurve, Random, bool], Timed]


def in_a_loop(E: EllipticCurve, rng: Random, is_cold: bool) -> Timed:
    sample = Sample(E, rng, calls(POINTS, is_cold), is_cold)
    seconds, results = sample.one_by_one()
    lowest = yardsticks_of(E, rng)
    sample.check_sum(results)
    return Timed(sample, seconds, results, lowest)


def beside_pari(way: Way, E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    sample, ours, results, lowest = way(E, rng, is_cold)
    return Round(ours, sample.in_pari(results), lowest)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    one_round = partial(beside_pari, in_a_loop)
    for name in CURVES:
        rows = on_curve("k * P", name, one_round, "PARI", rounds, rng)
        yield from rows if name in _IN_EACH_SETTING else [next(rows)]
