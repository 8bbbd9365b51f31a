"""Many independent multiplications."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, SupportsIndex

from oefec._core import _native
from oefec._core._native import each_product, most_bits, short_products, total_bits
from oefec._numpy import np
from oefec.batches.break_even import fewest_for_a_table, fewest_lanes
from oefec.batches.fixed_base import FixedBase, temporary_base
from oefec.batches.lockstep import Lane, plan_lane, run_in_step, sum_lane
from oefec.batches.point_array import PointArray, empty_rows, make_point_array, point_array
from oefec.batches.rows import join, pick
from oefec.batches.terms import Terms
from oefec.batches.threads import Tick, count_threads, share
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point, make_point
from oefec.methods.dispatch import Choice, choose, multiplier_for, record_plan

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
    batch = _Batch(terms.curve, terms, workers)
    is_compiled = terms.curve._engine.runs_compiled()
    size = -(-terms.count // -(-terms.count // _LANES)) if terms.count else 1  # equal parts
    known = share(batch.fill, terms.count, size, workers if is_compiled else 1)
    return make_point_array(terms.curve, batch.rows, *map(all, zip(*known, strict=True)))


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
        # Those that are busy in the average step.
        lanes = total_bits(scalars, bits) / bits if bits > 2 else len(scalars)
        if 2 * lanes < len(scalars):
            return self._by_length(scalars, points, bits // 2, tick)
        base = self._base if self._base and self._base._covers(bits) else None
        fewest = fewest_lanes(self._curve._engine, bits, base is not None, self._threads)
        if bits > self._terms.limit or lanes < fewest:
            given = points._listed() if self._terms.base is None else self._terms.base
            one_by_one = each_product(scalars, base or given)
            return point_array(self._curve, one_by_one)._rows
        if not self._is_compiled:
            return self._reference(scalars, points._listed(), base, bits)
        recoder: Any = base._recoder if base else multiplier_for(self._curve, self._choice(bits))
        rows = empty_rows(self._curve, len(scalars))
        _native.multiply_rows(recoder, rows, scalars, points._rows, points._trace_zero, tick)
        return rows

    def _by_length(self, scalars: list[int], points: PointArray, bits: int, tick: Tick) -> Any:
        """Those with more than so many bits apart from the others."""
        is_longer = np.fromiter(map(int.bit_length, scalars), int, len(scalars)) > bits
        halves = np.flatnonzero(is_longer), np.flatnonzero(~is_longer)
        products = [
            self._products(pick(scalars, half), points if len(points) == 1 else points[half], tick)
            for half in halves
        ]
        return pick(join(products), np.concatenate(halves).argsort())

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
