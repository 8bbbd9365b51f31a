"""The two jobs of SP1's multiset digest on whole arrays, beside PARI's loop."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from oefec._base.counting import count_operations
from oefec._base.lazy_numpy import np
from oefec.benchmark.rounds import Round, Row, calls, require_equal, timed
from oefec.benchmark.settings import on_curve
from oefec.benchmark.yardsticks import sharing_inversions, yardsticks
from oefec.curves.curve import EllipticCurve
from oefec.explore.pari_bridge import PariField, pari

ITEMS = 100_000
_LIFTS_IN_PARI, _SUMS_IN_PARI = 300, 2000  # its time for each does not depend on their number


def _abscissas(E: EllipticCurve, rng: Random, count: int) -> Any:
    field, source = E.base_field(), np.random.default_rng(rng.getrandbits(64))
    return field.array(source.integers(field.characteristic(), size=(count, field.degree())))


def _lifts(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    bridge, xs = PariField(E.base_field()), _abscissas(E, rng, ITEMS)
    peer, solve = bridge.curve(E), pari().ellordinate
    ours, (points, _) = timed(lambda: E.lift_x(xs, threads=1), ITEMS, is_cold)
    sample = [*map(bridge.element, xs[: calls(_LIFTS_IN_PARI, is_cold)])]
    theirs, roots = timed(lambda: [solve(peer, x) for x in sample], None, is_cold)
    for P, x, ys in zip(points, sample, roots, strict=False):
        require_equal([*bridge.point(P)] in ([[x, y] for y in ys] or [[0]]), True)
    return Round(ours, theirs)


def _running_sums(E: EllipticCurve, rng: Random, is_cold: bool) -> Round:
    bridge, (points, found) = PariField(E.base_field()), E.lift_x(_abscissas(E, rng, 3 * ITEMS))
    points, peer, add = points[found][:ITEMS], bridge.curve(E), pari().elladd
    ours, sums = timed(lambda: points.cumsum(threads=1), None, is_cold)
    start, *sample = map(bridge.point, [sums[-_SUMS_IN_PARI - 1], *points[-_SUMS_IN_PARI:]])

    def add_in_turn() -> Any:
        """It drops each sum: PARI slows down as live values pile up."""
        total = start
        for P in sample:
            total = add(peer, total, P)
        return total

    theirs, total = timed(add_in_turn, len(sample), is_cold)
    require_equal(bridge.point(sums[-1]), total)
    with count_operations() as ops:
        points[0] + points[1]
    one_sum = sharing_inversions(Counter(ops.field))
    return Round(ours, theirs, yardsticks(E.base_field(), one_sum, rng, in_blocks=True).times(2))


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for work, one_round in ("lift_x", _lifts), ("cumsum", _running_sums):
        yield from on_curve(work, "sp1-koalabear", one_round, "PARI", rounds, rng, in_lanes=True)
