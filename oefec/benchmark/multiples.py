"""k * P beside PARI, and the checked work that other comparisons share."""

from collections.abc import Iterator
from functools import cache, partial
from random import Random

from oefec.benchmark.floors import floor, mean_counts
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.curves.batches import multiply_many
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.curves.point_array import PointArray
from oefec.explore.pari_bridge import PariField, pari

CURVES = (
    *("kobayashi-7", "kobayashi-13", "lee-1k", "lee-4k", "lee-4r", "oefec-256"),
    *("ecgfp5", "cheetah", "sp1-babybear", "fourq", "lee-chee-e1", "lee-chee-e2", "lee-chee-e3"),
)
POINTS, _IN_PARI = 2000, 20  # PARI takes up to milliseconds for each


class Sample:
    """Scalars, and points of the subgroup whose logarithms are known, so that a whole list of
    results can be checked by its sum."""

    def __init__(self, E: EllipticCurve, rng: Random, count: int) -> None:
        self.curve, order = E, E.subgroup_order()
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
        return timed(lambda: [k * P for k, P in work])

    def in_pari(self, results: PointArray | list[Point]) -> float:
        """The seconds that it takes for each of the first few, which it checks."""
        bridge, ellmul = PariField(self.curve.base_field()), pari().ellmul
        peer, pairs = (
            bridge.curve(self.curve),
            zip(self.scalars[:_IN_PARI], self.points, strict=False),
        )
        work = [(bridge.point(P), pari()(k)) for k, P in pairs]
        seconds, expected = timed(lambda: [ellmul(peer, P, k) for P, k in work])
        require_equal([*map(bridge.point, results[:_IN_PARI])], expected)
        return seconds


@cache
def counts_of(E: EllipticCurve, coordinates: str = "auto") -> dict[str, float]:
    rng = Random(0)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(POINTS // 100 + 1)]
    return mean_counts(E, scalars, coordinates=coordinates)


def floor_of(E: EllipticCurve, rng: Random) -> float:
    return floor(E.base_field(), counts_of(E), rng)


def _beside_pari(E: EllipticCurve, rng: Random) -> Round:
    sample = Sample(E, rng, POINTS)
    ours, results = sample.one_by_one()
    lowest, theirs = floor_of(E, rng), sample.in_pari(results)
    sample.check_sum(results)
    return Round(ours, theirs, lowest)


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for name in CURVES:
        E = curve(name)
        times = in_rounds(rounds, partial(_beside_pari, E, rng))
        yield Row(f"k * P, {name}", E.base_field().kernel, times, "PARI")
