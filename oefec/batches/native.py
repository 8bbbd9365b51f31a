"""Batches on the kernel, and the choice between that and the reference."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from oefec._base.array import room_for_pairs
from oefec._base.lazy_numpy import np
from oefec._base.threads import Tick, share
from oefec._core import _native
from oefec._core._native import RawArray
from oefec.backends.choice import Backends
from oefec.backends.field_rows import NativeRows
from oefec.backends.native_curve import NativeCurve
from oefec.batches import break_even
from oefec.batches.arrays import empty_rows, make_array, rows_of
from oefec.batches.chains import FEWEST_FOR_CHAINS, Chains
from oefec.batches.fixed_table import FixedTable
from oefec.batches.reference import CountedBatches, ReferenceBatches
from oefec.batches.sorting import choose_shape
from oefec.batches.terms import Terms
from oefec.engine.choice import Choice
from oefec.engine.engine import Engine
from oefec.fields.field_array import FieldArray
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.known import Known
from oefec.plans.law import AFFINE, Law, choose_law

_TERMS_AT_A_TIME = 1024


class NativeBatches(ReferenceBatches):
    releases_gil = True

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        assert isinstance(engine.backends.fastest, NativeCurve)
        self._curve, self._kernels = engine.backends.fastest, engine.backends.fastest.kernels

    def fewest_lanes(self, bits: int, has_table: bool) -> float:
        return break_even.fewest_lanes(self.facts, bits, has_table)

    def fewest_for_a_table(self) -> int:
        return break_even.fewest_for_a_table(self.facts)

    def conjugates(self, array: RawArray, power: int, negative: bool) -> Any:
        rows = np.empty_like(given := rows_of(array))
        _native.conjugate_points(self._kernels.own, rows, given, power, negative)
        return rows

    def sums(self, first: RawArray, second: RawArray) -> Any:
        rows = room_for_pairs(left := rows_of(first), right := rows_of(second))
        _native.add_points(self._kernels.own, rows, left, right)
        return rows

    def total(self, points: list[Any]) -> Any:
        return _native.sum_points(points)

    def summands(self, array: RawArray, threads: object) -> Any:
        while len(array) >= FEWEST_FOR_CHAINS:
            array = make_array(self.engine, Chains(array, threads).totals(), array.known)
        return array

    def running_sums(self, array: RawArray, threads: object) -> Any:
        if len(array) < FEWEST_FOR_CHAINS:
            return super().running_sums(array, threads)
        chains = Chains(array, threads)
        totals = self.running_sums(make_array(self.engine, chains.totals()), 1)
        return chains.running_sums(rows_of(make_array(self.engine, totals)))

    def lifts(self, xs: FieldArray, bound: int, threads: object) -> Any:
        rows, backend = empty_rows(self.engine, len(xs)), self.engine.field.backends.rows.fastest
        assert isinstance(backend, NativeRows)

        def lift(x: Any, prime: Any, part: slice) -> None:
            _native.lift_abscissas(self._kernels.own, rows, x, prime, bound, part)

        backend.solve(lift, xs.rows, threads)
        return rows

    def products_in_step(
        self, scalars: list[int], array: RawArray, table: FixedTable | None, bits: int, tick: Tick
    ) -> Any:
        recoder: Any = table.recoder if table else self._recoder(self.choice(bits))
        rows = empty_rows(self.engine, len(scalars))
        _native.multiply_rows(recoder, rows, scalars, rows_of(array), array.known, tick)
        return rows

    def products_in_turn(
        self,
        scalars: list[int],
        array: RawArray,
        table: FixedTable | None,
        choice: Choice,
        tick: Tick,
    ) -> Any:
        recoder: Any = table.recoder if table else self._recoder(choice)
        law = choice.law
        rows, points = (
            empty_rows(self.engine, len(scalars)),
            self._kernels.enter(law, rows_of(array)),
        )
        _native.multiply_rows(recoder, rows, scalars, points, array.known, tick, law)
        return self._kernels.leave(law, rows)

    def _recoder(self, choice: Choice) -> Any:
        return self._curve.recoder(choice.name, choice.law, choice.options)

    def sum_of_products(
        self, terms: Terms, count: int, known: Known, method: str, law: Law, threads: int
    ) -> tuple[Affine, Known]:
        shape = choose_shape(self.facts, count // threads, terms.bits, known, method, law != AFFINE)
        law = law if shape.in_system else choose_law(self.facts)  # for Horner's rule
        kernel, model = self._kernels.under(law), law.model(self.facts)
        ring = self._kernels.ring if shape.parts > 1 else None
        spares_a_digit = shape.parts < self.facts.degree

        def share_of_one_thread(parts: Iterator[slice], tick: Tick) -> Affine:
            total = _native.Multiscalar(
                kernel, law, shape.in_system, *shape[:3], ring, spares_a_digit
            )
            for part in parts:
                points = self._kernels.enter(law, rows_of(terms.points(part)))
                total.add(terms.short_scalars(part), points, tick)
            xy = total.finish(tick)
            return model.leave(xy) if model else xy

        shares = share(share_of_one_thread, terms.count, _TERMS_AT_A_TIME, threads)
        return reduce(self._curve.add, shares), known


_WITH_KERNEL = Backends[type[ReferenceBatches]](CountedBatches, NativeBatches)
_WITHOUT_KERNEL = Backends[type[ReferenceBatches]](CountedBatches, ReferenceBatches)


def batches_of(engine: Engine) -> ReferenceBatches:
    """The back end for one call."""
    return (_WITH_KERNEL if engine.kernel else _WITHOUT_KERNEL).now()(engine)
