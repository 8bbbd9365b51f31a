"""Many independent multiplications."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from oefec._base.array import join, pick
from oefec._base.lazy_numpy import np
from oefec._base.threads import Tick, count_threads, share
from oefec._core._native import RawArray, RawPoint, each_product, most_bits, total_bits
from oefec.batches.arrays import empty_rows, make_array, point_array, points_of, rows_of, select
from oefec.batches.fixed_table import FixedTable
from oefec.batches.native import batches_of
from oefec.batches.reference import ReferenceBatches, System
from oefec.batches.terms import Terms
from oefec.plans.known import Known, known_of_all
from oefec.plans.law import AFFINE, choose_law

_LANES = 256  # OEF_MOST_IN_STEP


def planned_products(
    scalars: object, points: object, threads: object, coordinates: System = "auto"
) -> Any:
    """An array; None if there are no points, and so no curve."""
    terms = Terms(scalars, points)
    workers = count_threads(threads, terms.count, terms.work)
    if (engine := terms.engine) is None:
        return None
    batches, parts = batches_of(engine), max(-(-terms.count // _LANES), 1)
    if coordinates != "auto":
        batch: _Batch = _BatchInSystem(batches, terms, coordinates)
    elif _is_left_to_the_loop(batches, terms, parts):
        everything = slice(0, terms.count)
        products = each_product(terms.scalars(everything), points_of(terms.points(everything)))
        return point_array(engine, products)
    else:
        batch = _AutomaticBatch(batches, terms, _fixed_table(batches, terms))
    size = max(-(-terms.count // parts), 1)
    known = share(batch.fill, terms.count, size, workers if batches.releases_gil else 1)
    return make_array(engine, batch.rows, known_of_all(known))


def _is_left_to_the_loop(batches: ReferenceBatches, terms: Terms, parts: int) -> bool:
    """All of a small batch, which would not earn back the time that sorting it takes."""
    if parts > 2 or terms.base is not None or terms.bits <= 2:
        return False
    return terms.work / terms.bits / parts < batches.fewest_lanes(terms.bits, False)


class _Batch(ABC):
    def __init__(self, batches: ReferenceBatches, terms: Terms, table: FixedTable | None) -> None:
        self._batches, self._engine, self._terms = batches, batches.engine, terms
        self._table = table
        self.rows = empty_rows(self._engine, terms.count)

    def fill(self, parts: Iterator[slice], tick: Tick) -> Known:
        """Returns what is known of all its points."""
        known = set()
        for part in parts:
            scalars, points = self._terms.scalars(part), self._terms.points(part)
            known.add(points.known)
            self.rows[part] = self._products(scalars, points, tick)
        return known_of_all(known)

    @abstractmethod
    def _products(self, scalars: list[int], points: RawArray, tick: Tick) -> Any:
        """The rows. `points` has one for each scalar, or one for all."""

    def _table_for(self, bits: int) -> FixedTable | None:
        return self._table if self._table and self._table.reaches(bits) else None

    def _in_step(self, scalars: list[int], points: RawArray, bits: int, tick: Tick) -> Any:
        table = self._table_for(bits)
        return self._as_rows(self._batches.products_in_step(scalars, points, table, bits, tick))

    def _in_turn(
        self, scalars: list[int], points: RawArray, bits: int, coordinates: System, tick: Tick
    ) -> Any:
        table, choice = self._table_for(bits), self._batches.choice(bits, coordinates)
        return self._as_rows(self._batches.products_in_turn(scalars, points, table, choice, tick))

    def _as_rows(self, products: Any) -> Any:
        is_listed = isinstance(products, list)
        return rows_of(point_array(self._engine, products)) if is_listed else products


class _BatchInSystem(_Batch):
    """Every product is taken in the given coordinates. No table is made for a lone point, and a
    precomputed one is read if it is on the equation that they work on."""

    def __init__(self, batches: ReferenceBatches, terms: Terms, coordinates: System) -> None:
        law, base = choose_law(batches.facts, coordinates), terms.base
        table = base if isinstance(base, FixedTable) and not law.model(batches.facts) else None
        super().__init__(batches, terms, table)
        self._coordinates, self._is_affine = coordinates, law == AFFINE

    def _products(self, scalars: list[int], points: RawArray, tick: Tick) -> Any:
        bits = most_bits(scalars) or 1
        if self._is_affine:
            return self._in_step(scalars, points, bits, tick)
        return self._in_turn(scalars, points, bits, self._coordinates, tick)


class _AutomaticBatch(_Batch):
    """Products are taken in step only with others of about their length, and only if those are
    enough to pay for the inversion that each step takes. The rest are taken as by k * P."""

    def _products(self, scalars: list[int], points: RawArray, tick: Tick) -> Any:
        bits = most_bits(scalars) or 1
        # Those that are busy in the average step. Where the steps are few, all count.
        is_brief = bits <= 2 or self._table_for(bits)
        lanes = len(scalars) if is_brief else total_bits(scalars, bits) / bits
        if lanes < 0.6 * len(scalars):
            return self._of_unlike_lengths(scalars, points, tick)
        if self._pays(lanes, bits):
            return self._in_step(scalars, points, bits, tick)
        if self._batches.releases_gil and not is_brief and self._terms.count > _LANES:
            return self._in_turn(scalars, points, bits, "auto", tick)
        return self._one_by_one(scalars, points)

    def _of_unlike_lengths(self, scalars: list[int], points: RawArray, tick: Tick) -> Any:
        """Only those near the median length can be enough to go in step."""
        lengths = sorted(map(int.bit_length, scalars))
        median = lengths[len(scalars) // 2]
        least, most = median // 2 - 4, 3 * median // 2 + 4
        near_lengths = lengths[bisect_left(lengths, least) : bisect_right(lengths, most)]
        bits = near_lengths[-1] or 1
        if not self._pays(sum(near_lengths) / bits, bits):
            return self._one_by_one(scalars, points)
        is_near = np.array([least <= k.bit_length() <= most for k in scalars])
        near, rest = np.flatnonzero(is_near), np.flatnonzero(~is_near)
        near_points, other_points = (
            points if len(points) == 1 else select(points, i) for i in (near, rest)
        )
        in_step = self._in_step(pick(scalars, near), near_points, bits, tick)
        others = self._one_by_one(pick(scalars, rest), other_points)
        return pick(join([in_step, others]), np.concatenate([near, rest]).argsort())

    def _pays(self, lanes: float, bits: int) -> bool:
        fewest = self._batches.fewest_lanes(bits, self._table_for(bits) is not None)
        return bits <= self._terms.limit and lanes >= fewest

    def _one_by_one(self, scalars: list[int], points: RawArray) -> Any:
        given = self._table or (points_of(points) if self._terms.base is None else self._terms.base)
        return rows_of(point_array(self._engine, each_product(scalars, given)))


def _fixed_table(batches: ReferenceBatches, terms: Terms) -> FixedTable | None:
    """For one point, a table that costs less than half as much as the sums that use it."""
    base = terms.base
    if not isinstance(base, RawPoint):
        return base
    users = terms.work // max(terms.bits, 1)
    if users < batches.fewest_for_a_table():
        return None
    field_bits = batches.facts.field.order().bit_length()
    width = min(users.bit_length() - 1, 12 if field_bits <= 300 else 8, terms.bits + 1)
    return FixedTable(base, width, terms.bits)
