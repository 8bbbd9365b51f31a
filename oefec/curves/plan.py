"""The plan of a scalar multiplication."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any

from propcache.api import cached_property

from oefec._base.arguments import brief
from oefec._base.counting import OperationCounts, count_operations, uncounted
from oefec._base.markup import for_terminal, printable
from oefec._stored import Reduced, restores, stored
from oefec.backends.recoders import run_compiled
from oefec.formulas.models.weierstrass import Affine
from oefec.methods.ladder import multiply_point
from oefec.plans.drawing import draw
from oefec.plans.generic import Generic, count_steps
from oefec.plans.law import MIXED, X_ONLY, Law, choose_law
from oefec.plans.proof import PRIME_ORDER, SUBGROUP, TRACE_ZERO, weakest_requirement
from oefec.plans.reference import reference_group
from oefec.plans.steps import Step, check_steps, replay

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve
    from oefec.curves.point import Point


class Plan:
    """The straight-line program of group operations that a method performs for one scalar.
    `oefec.plan` makes one."""

    _curve: EllipticCurve
    _k: int
    _method: str
    _law: Law
    _steps: tuple[Step, ...]
    _result: int | None
    _digits_call: str | None

    def __init__(self, *_: object) -> None:
        raise TypeError("a plan is made by oefec.plan(E, k, method)")

    @property
    def curve(self) -> EllipticCurve:
        return self._curve

    @property
    def k(self) -> int:
        return self._k

    @property
    def method(self) -> str:
        return self._method

    @property
    def coordinates(self) -> str:
        return self._law.coordinates

    @property
    def doubling(self) -> str:
        """How a run of doublings is taken."""
        return self._law.doubling

    @property
    def frobenius(self) -> str:
        """How phi is taken: a method of `FieldElement.frobenius`."""
        return self._law.frobenius

    @property
    def digits_call(self) -> str | None:
        """The Python expression, in `oefec`, `E` and `k`, that gives the digits which the steps add
        up. None for a method of your own."""
        return self._digits_call

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._steps

    @property
    def result(self) -> int | None:
        """The number of the value that is k P; None for the point at infinity."""
        return self._result

    @property
    def additions(self) -> int:
        """Subtractions and the table's additions included."""
        sums = sum(len(step.results) for step in self._steps if step.operation.startswith("add"))
        return sums - self._affine_doublings()

    @property
    def doublings(self) -> int:
        runs = sum(step.argument for step in self._steps if step.operation == "double")
        return runs + self._affine_doublings()

    def _affine_doublings(self) -> int:
        batches = (step.operands for step in self._steps if step.operation == "add_affine")
        return sum(
            a == b for batch in batches for a, b in zip(batch[::2], batch[1::2], strict=True)
        )

    @cached_property
    def _requirement(self) -> str | None:
        return weakest_requirement(self._curve, self._steps, self._result, self._k)

    @property
    def requires(self) -> str | None:
        """The least that the proof needs of P: "nothing", "trace zero", or that the subgroup's
        order kills it. That is "prime order", or "subgroup" if the order is composite. None if the
        plan is wrong even then."""
        return self._requirement

    def verify(self) -> bool:
        """Whether the steps, followed in Z[phi], are proved to give k P for the points that
        `requires` names."""
        return self.requires is not None

    def _why_wrong(self) -> str:
        advice = "see plan.steps"
        if self._result is None:
            advice = "it returned None, the point at infinity"
        elif not self._curve._orders.is_known:
            advice = "if it relies on the order, pass order= to EllipticCurve"
        return (
            f"the method {self._method} is wrong for k = {brief(self._k)}: its steps do not give "
            f"k P, even on the curve's subgroup; {advice}"
        )

    def cost(self) -> OperationCounts:
        """The counts of a run on a point that meets no exceptional case."""
        field = self._curve.base_field()
        P = Generic(field), Generic(field)
        with uncounted(), count_operations() as counts:
            if self.coordinates == X_ONLY.coordinates:
                self._apply(P)
            else:
                group = reference_group(self._curve, self._law)
                result = count_steps(self._steps, self._result or 0, group, group.enter(P))
                if self._result is not None:
                    group.leave(result)
        return counts

    def run(self, P: Point) -> Point:
        """k P, after establishing what the plan requires of P."""
        point = self._curve._own_point(P)
        if not self.verify():
            raise ValueError(self._why_wrong())
        if self.requires == TRACE_ZERO and not point._has_trace_zero():
            raise ValueError(
                "this plan needs a point of trace zero, and P.trace() is not zero; use k * P, a "
                'plan made with reduce="full", or a point such as P - P.frobenius()'
            )
        if self.requires == PRIME_ORDER and not point._has_prime_order():
            raise ValueError(
                "this plan needs a point of prime order, and P is outside that subgroup; "
                "multiply P by the cofactor, or use k * P"
            )
        if self.requires == SUBGROUP and not point._has_prime_order():
            raise ValueError(
                "this plan needs a point that the subgroup's order kills, and P is none; "
                "use a multiple of the generator, or k * P"
            )
        return point._image(self._apply(point._xy))

    def _apply(self, P: Affine) -> Affine:
        """Runs the steps with no proof."""
        engine = self._curve._engine
        if self.coordinates == X_ONLY.coordinates:  # the same steps, on abscissas
            return multiply_point(engine, self._k, P)
        if self._result is not None and engine.runs_compiled():
            return run_compiled(engine, self._steps, self._result, self._law, P)
        group = reference_group(self._curve, self._law)
        result = replay(self._steps, self._result or 0, group, group.enter(P))
        return None if self._result is None else group.leave(result)

    def _state(self) -> tuple[object, ...]:
        recorded = self._steps, self._result
        return self._curve, self._k, self._method, self.coordinates, *recorded, *self._law[1:]

    def __eq__(self, other: object) -> bool:
        return self._state() == other._state() if isinstance(other, Plan) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state())

    def __repr__(self) -> str:
        return for_terminal(self._description())

    def _description(self) -> str:
        doubling = "" if self.doubling == "repeated" else f", {self.doubling} doubling"
        phi = "" if self.frobenius == "auto" else f", phi by {self.frobenius}"
        digits = f"; digits {self._digits_call}" if self._digits_call else ""
        return (
            f"Plan({self._method}, k = {brief(self._k)}: {self.additions} additions, "
            f"{self.doublings} doublings, {self.coordinates} coordinates{doubling}{phi}{digits})"
        )

    def to_svg(self) -> str:
        """The grid of the scalar's digits and their bits, with the windows that cover them."""
        return draw(self)

    def _repr_html_(self) -> str:
        caption = f"<p><code>{escape(printable(self._description()))}</code></p>"
        with suppress(ValueError):  # too large to draw
            return f"<div>{caption}{self.to_svg()}</div>"
        return caption

    def _repr_latex_(self) -> str:
        return rf"$kP:\ {self.additions}\,A_e + {self.doublings}\,D_e$"

    def __reduce__(self) -> Reduced:
        return stored("plan", *self._state(), self._digits_call)


def make_plan(
    curve: EllipticCurve,
    k: int,
    method: str,
    coordinates: str,
    steps: tuple[Step, ...],
    result: int | None,
    doubling: str = "repeated",  # format 1 has no other, and does not store it
    frobenius: str = "auto",  # the same for formats 1 and 2
    digits_call: str | None = None,  # stored from format 4
) -> Plan:
    """Unchecked: the steps are those of a Recorder."""
    plan = object.__new__(Plan)
    plan._curve, plan._k, plan._method = curve, k, method
    plan._digits_call = digits_call
    plan._law, plan._steps, plan._result = Law(coordinates, doubling, frobenius), steps, result
    return plan


@restores("plan")
def _restore_plan(curve: EllipticCurve, *state: Any) -> Plan:
    plan = make_plan(curve, *state)
    check_steps(curve, plan.steps, plan.result)
    preferred = X_ONLY if plan.coordinates == X_ONLY.coordinates else MIXED
    choose_law(curve._engine, plan.coordinates, plan.doubling, preferred, plan.frobenius)
    return plan
