"""Batches in Python, counted. Each call gives what `make_array` takes, or one point."""

from functools import reduce
from itertools import accumulate
from typing import Any, TypeAlias

from oefec._base.array import beside
from oefec._base.progress import progress
from oefec._core._native import RawArray
from oefec.batches.arrays import points_of
from oefec.batches.break_even import FOR_THE_REFERENCE, fewest_summands
from oefec.batches.fixed_table import FixedTable
from oefec.batches.lockstep import Lane, plan_lane, run_in_step, sum_lane
from oefec.batches.sorting import choose_shape, sorted_sum, sorted_sum_in
from oefec.batches.terms import Terms
from oefec.engine.choice import Choice, choose, frobenius_pays
from oefec.engine.engine import Engine
from oefec.fields.field_array import FieldArray
from oefec.formulas.coordinates.system import Coordinates
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.known import Known
from oefec.plans.law import AFFINE, Law
from oefec.plans.recording import Recording
from oefec.plans.reference import AffineGroup, reference_group
from oefec.plans.steps import replay

System: TypeAlias = str | type[Coordinates]  # what `coordinates=` takes


class ReferenceBatches:
    releases_gil = False

    def __init__(self, engine: Engine) -> None:
        self.engine, self.facts = engine, engine.facts
        self._group = engine.backends.counted.affine_group
        self._choices: dict[tuple[int, System], Choice] = {}

    def fewest_lanes(self, bits: int, has_table: bool) -> float:
        """This and the next two are the thresholds of break_even.py."""
        return FOR_THE_REFERENCE

    def fewest_for_a_table(self) -> int:
        return FOR_THE_REFERENCE

    def fewest_summands(self) -> int:
        return fewest_summands(self.facts)

    def conjugates(self, array: RawArray, power: int, negative: bool) -> Any:
        images = (self._group.frobenius(P.affine, power) for P in points_of(array))
        signed = map(self._group.negate, images) if negative else images
        return [self.engine.point(xy, array.known) for xy in signed]

    def sums(self, first: RawArray, second: RawArray) -> Any:
        """Point by point. A single one stands for all."""
        pairs = [(P.affine, Q.affine) for P, Q in beside(points_of(first), points_of(second))]
        return [*map(self.engine.point, self._group.add_affine(pairs))]

    def total(self, points: list[Any]) -> Any:
        return sum(points[1:], points[0])

    def summands(self, array: RawArray, threads: object) -> Any:
        """An array with the same sum, which is short if that saves time."""
        return array

    def running_sums(self, array: RawArray, threads: object) -> Any:
        return [*accumulate(points_of(array))]

    def lifts(self, xs: FieldArray, bound: int, threads: object) -> Any:
        """Infinity stands for no point. A bound is on the last coefficient of y, which must then
        not be zero either."""
        points = []
        with progress("Lifting", len(xs)) as advance:
            for x in xs:
                ys = ordinates(self.engine.equation, x)
                is_found = ys and (not bound or 0 < ys[0].coordinates()[-1] <= bound)
                points.append(self.engine.point((x, ys[0]) if is_found else None))
                advance(1)
        return points

    def products_in_step(
        self, scalars: list[int], array: RawArray, table: FixedTable | None, bits: int, tick: Any
    ) -> Any:
        """The array has a point for each scalar, or one for all."""
        pairs = zip(scalars, points_of(array) * (len(scalars) // len(array)), strict=True)
        lanes = [sum_lane(table.addends(k)) if table else self._lane(k, P, bits) for k, P in pairs]
        return [*map(self.engine.point, run_in_step(self._group, lanes))]

    def products_in_turn(
        self,
        scalars: list[int],
        array: RawArray,
        table: FixedTable | None,
        choice: Choice,
        tick: Any,
    ) -> Any:
        """The same under the choice's law, with one inversion to end them all. A table must be of
        that law's equation."""
        group = reference_group(self.facts, choice.law)
        pairs = zip(scalars, points_of(array) * (len(scalars) // len(array)), strict=True)
        products = [
            reduce(group.add, table.addends(k), None) if table else self._play(group, choice, k, P)
            for k, P in pairs
        ]
        return [*map(self.engine.point, group.leave_all(products))]

    def choice(self, bits: int, coordinates: System = "affine") -> Choice:
        """That of `multiply`, for the longest scalar."""
        if (key := (bits, coordinates)) not in self._choices:
            options = {"coordinates": coordinates}
            self._choices[key] = choose(self.facts, 2**bits - 1, "auto", options)
        return self._choices[key]

    def _plan(self, choice: Choice, k: int, P: Any) -> Recording:
        choice, P.known = self.engine.dispatcher.suited(choice, P.affine, P.known)
        return choice.record(self.facts, k)

    def _lane(self, k: int, P: Any, bits: int) -> Lane:
        return plan_lane(self._group, self._plan(self.choice(bits), k, P), P.affine)

    def _play(self, group: AffineGroup, choice: Choice, k: int, P: Any) -> Any:
        plan = self._plan(choice, k, P)
        product = replay(plan.steps, plan.result or 0, group, group.enter(P.affine))
        return None if plan.result is None else product

    def sum_of_products(
        self, terms: Terms, count: int, known: Known, method: str, law: Law, threads: int
    ) -> tuple[Affine, Known]:
        """Of the terms whose scalars are not long, and what is now known of all the points. The law
        is that of the buckets."""
        everything = slice(0, terms.count)
        points = points_of(terms.points(everything))
        if frobenius_pays(self.facts, terms.bits):
            known = known._replace(trace_zero=all(map(self.engine.has_trace_zero, points)))
        shape = choose_shape(self.facts, count, terms.bits, known, method, law != AFFINE)
        given = self.facts, terms.short_scalars(everything), [P.affine for P in points], shape
        return sorted_sum_in(law, *given) if shape.in_system else sorted_sum(*given), known


class CountedBatches(ReferenceBatches):
    def fewest_summands(self) -> int:
        """Counts show the method that was asked for, however few the terms."""
        return 0
