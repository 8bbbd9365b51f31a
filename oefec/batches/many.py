"""Many independent multiplications."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, SupportsIndex

from oefec._base.array import join, pick
from oefec._base.lazy_numpy import np
from oefec._core import _native
from oefec._core._native import each_product, most_bits, short_products, total_bits
from oefec.batches.break_even import fewest_for_a_table, fewest_lanes
from oefec.batches.lockstep import Lane, plan_lane, run_in_step, sum_lane
from oefec.batches.terms import Terms
from oefec.batches.threads import Tick, count_threads, share
from oefec.curves.curve import EllipticCurve
from oefec.curves.fixed_base import FixedBase, temporary_base
from oefec.curves.point import Point, make_point
from oefec.curves.point_array import PointArray, empty_rows, make_point_array, point_array
from oefec.engine.choice import Choice, choose, multiplier_for, record_plan

_LANES = 256  # OEF_MOST_SUMS


def multiply_many(
    scalars: Iterable[SupportsIndex] | SupportsIndex,
    points: Iterable[Point] | Point | FixedBase,
    threads: SupportsIndex | None = None,
) -> PointArray:
    """k * P for each scalar and its point. One scalar, one point or a precomputed one stands for
    all. By default there is a thread for each CPU.

    >>> import oefec
    >>> G = oefec.curve("kobayashi-7").generator()
    >>> points = multiply_many(range(1000), G)
    >>> multiply_many(range(1000), points)[30] == 900 * G
    True
    """
    short = short_products(PointArray, scalars, points, threads)
    return planned_products(*short, threads) if type(short) is tuple else short  # type: ignore[call-arg]


def planned_products(scalars: object, points: object, threads: object) -> PointArray:
    terms = Terms(scalars, points)
    workers = count_threads(threads, terms.count, terms.work)
    if terms.curve is None:
        return make_point_array(None, [])
    parts = max(-(-terms.count // _LANES), 1)
    if _is_left_to_the_loop(terms.curve, terms, parts):
        everything = slice(0, terms.count)
        products = each_product(terms.scalars(everything), terms.points(everything)._listed())
        return point_array(terms.curve, products)
    batch = _Batch(terms.curve, terms, workers)
    is_compiled = terms.curve._engine.runs_compiled()
    size = max(-(-terms.count // parts), 1)
    known = share(batch.fill, terms.count, size, workers if is_compiled else 1)
    return make_point_array(terms.curve, batch.rows, *map(all, zip(*known, strict=True)))


def _is_left_to_the_loop(curve: EllipticCurve, terms: Terms, parts: int) -> bool:
    """All of a small batch, which would not earn back the time that sorting it takes."""
    if parts > 3 or terms.base is not None or terms.bits <= 2:
        return False
    return terms.work / terms.bits / parts < fewest_lanes(curve._engine, terms.bits, False, 1)


class _Batch:
    """Products are taken in step only with others of about their length, and only if those are
    enough to pay for the inversion that each step takes. The rest are left to k * P."""

    def __init__(self, curve: EllipticCurve, terms: Terms, threads: int) -> None:
        self._curve, self._terms, self.rows = curve, terms, empty_rows(curve, terms.count)
        self._is_compiled = curve._engine.runs_compiled()
        self._base, self._threads = _fixed_base(terms), threads
        self._choices: dict[int, Choice] = {}

    def fill(self, parts: Iterator[slice], tick: Tick) -> tuple[bool, bool]:
        """Returns whether all its points are known to have trace zero, and the prime order."""
        trace_zero = prime_order = True
        for part in parts:
            scalars, points = self._terms.scalars(part), self._terms.points(part)
            trace_zero &= points._trace_zero
            prime_order &= points._prime_order
            self.rows[part] = self._products(scalars, points, tick)
        return trace_zero, prime_order

    def _products(self, scalars: list[int], points: PointArray, tick: Tick) -> Any:
        """The rows. `points` has one for each scalar, or one for all."""
        bits = most_bits(scalars) or 1
        # Those that are busy in the average step. Where the steps are few, all count.
        is_brief = bits <= 2 or self._table_for(bits)
        lanes = len(scalars) if is_brief else total_bits(scalars, bits) / bits
        if lanes < 0.6 * len(scalars):
            return self._of_unlike_lengths(scalars, points, tick)
        if self._pays(lanes, bits):
            return self._in_step(scalars, points, bits, tick)
        return self._one_by_one(scalars, points)

    def _of_unlike_lengths(self, scalars: list[int], points: PointArray, tick: Tick) -> Any:
        """Only those near the median length can be enough to go in step."""
        lengths = np.fromiter(map(int.bit_length, scalars), int, len(scalars))
        median = int(np.sort(lengths)[len(scalars) // 2])
        is_near = (lengths <= 3 * median // 2 + 4) & (lengths >= median // 2 - 4)
        near_lengths = lengths[is_near]
        bits = int(near_lengths.max()) or 1
        if not self._pays(near_lengths.sum() / bits, bits):
            return self._one_by_one(scalars, points)
        near, rest = np.flatnonzero(is_near), np.flatnonzero(~is_near)
        near_points, other_points = (
            points if len(points) == 1 else points[i] for i in (near, rest)
        )
        in_step = self._in_step(pick(scalars, near), near_points, bits, tick)
        others = self._one_by_one(pick(scalars, rest), other_points)
        return pick(join([in_step, others]), np.concatenate([near, rest]).argsort())

    def _table_for(self, bits: int) -> FixedBase | None:
        return self._base if self._base and self._base._covers(bits) else None

    def _pays(self, lanes: float, bits: int) -> bool:
        has_table = self._table_for(bits) is not None
        fewest = fewest_lanes(self._curve._engine, bits, has_table, self._threads)
        return bits <= self._terms.limit and lanes >= fewest

    def _one_by_one(self, scalars: list[int], points: PointArray) -> Any:
        given = self._base or (points._listed() if self._terms.base is None else self._terms.base)
        return point_array(self._curve, each_product(scalars, given))._rows

    def _in_step(self, scalars: list[int], points: PointArray, bits: int, tick: Tick) -> Any:
        base = self._table_for(bits)
        if not self._is_compiled:
            return self._reference(scalars, points._listed(), base, bits)
        recoder: Any = base._recoder if base else multiplier_for(self._curve, self._choice(bits))
        rows = empty_rows(self._curve, len(scalars))
        _native.multiply_rows(recoder, rows, scalars, points._rows, points._trace_zero, tick)
        return rows

    def _choice(self, bits: int) -> Choice:
        if bits not in self._choices:
            options = {"coordinates": "affine"}
            self._choices[bits] = choose(self._curve._engine, 2**bits - 1, "auto", options)
        return self._choices[bits]

    def _reference(
        self, scalars: list[int], points: list[Point], base: FixedBase | None, bits: int
    ) -> Any:
        pairs = zip(scalars, points * (len(scalars) // len(points)), strict=True)
        lanes = [sum_lane(base._addends(k)) if base else self._lane(k, P, bits) for k, P in pairs]
        results = run_in_step(points[0]._affine_group(), lanes)
        return point_array(self._curve, [make_point(self._curve, xy) for xy in results])._rows

    def _lane(self, k: int, P: Point, bits: int) -> Lane:
        choice = self._choice(bits)
        if choice.name == "cyclic-window" and not P._has_trace_zero():
            choice = replace(choice, options={**choice.options, "reduce": "full"})
        return plan_lane(P._affine_group(), record_plan(self._curve, k, choice), P._xy)


def _fixed_base(terms: Terms) -> FixedBase | None:
    """For one point, a table that costs less than half as much as the sums that use it."""
    base = terms.base
    if not isinstance(base, Point):
        return base
    users = terms.work // max(terms.bits, 1)
    if users < fewest_for_a_table(base._curve._engine):
        return None
    field_bits = base._curve.base_field().order().bit_length()
    width = min(users.bit_length() - 1, 12 if field_bits <= 300 else 8, terms.bits + 1)
    return temporary_base(base, width, terms.bits)
