"""The steps that a method took for its scalars, and the law that they are to be played under."""

from dataclasses import dataclass, field

from oefec._base.arguments import brief
from oefec._base.counting import OperationCounts, count_operations, uncounted
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.facts import CurveFacts
from oefec.plans.generic import Generic, count_steps
from oefec.plans.ladder import multiply_point
from oefec.plans.law import Law
from oefec.plans.named_algorithms import with_names, without_names
from oefec.plans.reference import reference_group
from oefec.plans.steps import Step, replay

_SHOWN = 4  # scalars in a message


@dataclass(frozen=True)
class Recording:
    scalars: tuple[int, ...]  # one for each point
    method: str
    law: Law
    steps: tuple[Step, ...]
    result: int | None  # the number of the value that is k P; None for the point at infinity
    digits_call: str | None = field(default=None, compare=False)
    cover: str | None = field(default=None, compare=False)  # the rule of a cyclic window

    @property
    def k(self) -> int:
        """The scalar of a plan for one point."""
        [k] = self.scalars
        return k

    @property
    def is_ladder(self) -> bool:
        """Its steps on whole points give the proof, and the same ladder on abscissas runs."""
        return self.law.system is None

    @property
    def additions(self) -> int:
        sums = sum(len(step.results) for step in self.steps if step.operation.startswith("add"))
        return sums - self._affine_doublings()

    @property
    def doublings(self) -> int:
        runs = sum(step.argument for step in self.steps if step.operation == "double")
        return runs + self._affine_doublings()

    @property
    def triplings(self) -> int:
        return sum(step.operation == "triple" for step in self.steps)

    def _affine_doublings(self) -> int:
        batches = (step.operands for step in self.steps if step.operation == "add_affine")
        return sum(
            a == b for batch in batches for a, b in zip(batch[::2], batch[1::2], strict=True)
        )

    def play(self, facts: CurveFacts, *points: Affine) -> Affine:
        """On the reference, with no proof."""
        return without_names(self._play(facts, *(with_names(P, self.law) for P in points)))

    def _play(self, facts: CurveFacts, *points: Affine) -> Affine:
        if self.is_ladder:
            return multiply_point(facts, self.k, points[0])
        group = reference_group(facts, self.law)
        result = replay(self.steps, self.result or 0, group, *map(group.enter, points))
        return None if self.result is None else group.leave(result)

    def cost(self, facts: CurveFacts) -> OperationCounts:
        """The counts of a run on points that meet no exceptional case."""
        law = self.law
        points = [(Generic(facts.field, law), Generic(facts.field, law)) for _ in self.scalars]
        with uncounted(), count_operations() as counts:
            if self.is_ladder:
                self._play(facts, *points)
            else:
                group = reference_group(facts, law)
                entered = map(group.enter, points)
                result = count_steps(self.steps, self.result or 0, group, law, *entered)
                if self.result is not None:
                    group.leave(result)
        return counts

    def why_wrong(self, is_order_known: bool) -> str:
        scalars, fault = self._shown_scalars(), self.fault(is_order_known)
        return f"the method {self.method} is wrong for k = {scalars}: {fault}"

    def fault(self, is_order_known: bool) -> str:
        advice = "see plan.steps, or plan.trace(P)"
        if self.result is None:
            advice = "it returned None, the point at infinity"
        elif not is_order_known:
            advice = "if it relies on the order, pass order= to EllipticCurve"
        wanted = "k P" if len(self.scalars) == 1 else "the sum of the multiples"
        return f"its steps do not give {wanted}, even on the curve's subgroup; {advice}"

    def _shown_scalars(self) -> str:
        if len(self.scalars) == 1:
            return brief(self.k)
        more = f", and {len(self.scalars) - _SHOWN:,} more" * (len(self.scalars) > _SHOWN)
        return f"({', '.join(map(brief, self.scalars[:_SHOWN]))}{more})"

    def __str__(self) -> str:
        coordinates, doubling, frobenius = (
            self.law.coordinates,
            self.law.doubling,
            self.law.frobenius,
        )
        runs = "" if doubling == "repeated" else f", {doubling} doubling"
        phi = "" if frobenius == "auto" else f", phi by {frobenius}"
        algorithms = ("products", self.law.mul), ("inverses", self.law.inverse)
        named = "".join(f", {what} by {name}" for what, name in algorithms if name != "auto")
        thrice = f"{self.triplings} triplings, " if self.triplings else ""
        digits = f"; digits {self.digits_call}" if self.digits_call else ""
        return (
            f"Plan({self.method}, k = {self._shown_scalars()}: {self.additions} additions, "
            f"{self.doublings} doublings, {thrice}{coordinates} coordinates{runs}{phi}{named}"
            f"{digits})"
        )
