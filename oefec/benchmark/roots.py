"""Square roots, inverses and base points on Lee's fields, beside PARI."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from oefec._base.counting import count_operations
from oefec._base.stopwatch import lap
from oefec.benchmark.rounds import Round, Row, in_rounds, require_equal, timed
from oefec.benchmark.yardsticks import yardsticks
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.field import Field
from oefec.papers.base_points_timings import OEFS

_OPERANDS, _PASSES = 500, 4


def _each(loop: Callable[[list[Any]], None], operands: list[Any]) -> float:
    """Seconds an operand. The loops drop their results: PARI slows down as live values pile up."""
    return lap(partial(loop, operands))[0] / len(operands)


def _roots(field: Field, rng: Random) -> Round:
    bridge = PariField(field)
    ours = [field.random_element(rng) ** 2 for _ in range(_OPERANDS)]
    theirs = [*map(bridge.element, ours)]
    pairs = [(bridge.element(a.sqrt()), b.sqrt()) for a, b in zip(ours, theirs, strict=True)]
    require_equal([r for r, _ in pairs], [s if r == s else -s for r, s in pairs])

    def take_roots(operands: list[Any]) -> None:
        for a in operands:
            a.sqrt()

    with count_operations() as ops:
        ours[0].sqrt()
    return Round(
        _each(take_roots, ours * _PASSES),
        _each(take_roots, theirs),
        yardsticks(field, ops.field, rng),
    )


def _inverses(field: Field, rng: Random) -> Round:
    bridge, one = PariField(field), pari()(1)
    ours = [field.from_integer(rng.randrange(1, field.order())) for _ in range(_OPERANDS)]
    theirs = [*map(bridge.element, ours)]
    require_equal([bridge.element(a.inverse()) for a in ours], [one / a for a in theirs])

    def invert(operands: list[Any]) -> None:
        for a in operands:
            a.inverse()

    def divide(operands: list[Any]) -> None:
        for b in operands:
            one / b

    seconds = _each(invert, ours * _PASSES), _each(divide, theirs * _PASSES)
    return Round(*seconds, yardsticks(field, {"inv": 1}, rng))


def _random_points(E: EllipticCurve, rng: Random) -> Round:
    """The group has prime order, so PARI's random point is a base point too."""
    bridge = PariField(E.base_field())
    peer, draw = bridge.curve(E), pari().random

    def draw_from(curves: list[Any]) -> None:
        for their_curve in curves:
            draw(their_curve)

    theirs = _each(draw_from, [peer] * _OPERANDS)
    ours, points = timed(lambda: [E.base_point(rng) for _ in range(_OPERANDS * _PASSES)])
    is_good = [bool(G and pari().ellisoncurve(peer, bridge.point(G))) for G in points]
    require_equal(is_good, [True] * len(points))
    with count_operations() as ops:
        counted = [E.base_point(rng) for _ in range(_OPERANDS // 50 + 1)]
    return Round(ours, theirs, yardsticks(E.base_field(), ops.field, rng).times(1 / len(counted)))


def compare(rounds: int, rng: Random) -> Iterator[Row]:
    for work, one_round in ("sqrt", _roots), ("inverse", _inverses):
        for number, name in OEFS.items():
            field = curve(name).base_field()
            times = in_rounds(rounds, partial(one_round, field, rng))
            label = f"a.{work}(), OEF {number}"
            yield Row(label, field.kernel, times, "PARI")
    E = curve("lee-1r")
    times = in_rounds(rounds, partial(_random_points, E, rng))
    yield Row("E.base_point(), lee-1r", E.base_field().kernel, times, "PARI")
