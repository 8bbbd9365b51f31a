"""The steps that a method took for one scalar, and the law that they are to be played under."""

from dataclasses import dataclass, field

from oefec._base.arguments import brief
from oefec._base.counting import OperationCounts, count_operations, uncounted
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.facts import CurveFacts
from oefec.plans.generic import Generic, count_steps
from oefec.plans.ladder import multiply_point
from oefec.plans.law import X_ONLY, Law
from oefec.plans.reference import reference_group
from oefec.plans.steps import Step, replay


@dataclass(frozen=True)
class Recording:
    k: int
    method: str
    law: Law
    steps: tuple[Step, ...]
    result: int | None  # the number of the value that is k P; None for the point at infinity
    digits_call: str | None = field(default=None, compare=False)

    @property
    def is_ladder(self) -> bool:
        """Its steps on whole points give the proof, and the same ladder on abscissas runs."""
        return self.law.coordinates == X_ONLY.coordinates

    @property
    def additions(self) -> int:
        sums = sum(len(step.results) for step in self.steps if step.operation.startswith("add"))
        return sums - self._affine_doublings()

    @property
    def doublings(self) -> int:
        runs = sum(step.argument for step in self.steps if step.operation == "double")
        return runs + self._affine_doublings()

    def _affine_doublings(self) -> int:
        batches = (step.operands for step in self.steps if step.operation == "add_affine")
        return sum(
            a == b for batch in batches for a, b in zip(batch[::2], batch[1::2], strict=True)
        )

    def play(self, facts: CurveFacts, P: Affine) -> Affine:
        """On the reference, with no proof."""
        if self.is_ladder:
            return multiply_point(facts, self.k, P)
        group = reference_group(facts, self.law)
        result = replay(self.steps, self.result or 0, group, group.enter(P))
        return None if self.result is None else group.leave(result)

    def cost(self, facts: CurveFacts) -> OperationCounts:
        """The counts of a run on a point that meets no exceptional case."""
        P = Generic(facts.field), Generic(facts.field)
        with uncounted(), count_operations() as counts:
            if self.is_ladder:
                self.play(facts, P)
            else:
                group = reference_group(facts, self.law)
                result = count_steps(self.steps, self.result or 0, group, group.enter(P))
                if self.result is not None:
                    group.leave(result)
        return counts

    def why_wrong(self, is_order_known: bool) -> str:
        advice = "see plan.steps"
        if self.result is None:
            advice = "it returned None, the point at infinity"
        elif not is_order_known:
            advice = "if it relies on the order, pass order= to EllipticCurve"
        return (
            f"the method {self.method} is wrong for k = {brief(self.k)}: its steps do not give "
            f"k P, even on the curve's subgroup; {advice}"
        )

    def __str__(self) -> str:
        coordinates, doubling, frobenius = self.law
        runs = "" if doubling == "repeated" else f", {doubling} doubling"
        phi = "" if frobenius == "auto" else f", phi by {frobenius}"
        digits = f"; digits {self.digits_call}" if self.digits_call else ""
        return (
            f"Plan({self.method}, k = {brief(self.k)}: {self.additions} additions, "
            f"{self.doublings} doublings, {coordinates} coordinates{runs}{phi}{digits})"
        )
