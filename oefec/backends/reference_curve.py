"""The group of a curve in Python, counted. A point is None or a pair of elements."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Affine
from oefec.methods.listing import Options
from oefec.plans import ladder
from oefec.plans.facts import CurveFacts
from oefec.plans.known import Known
from oefec.plans.law import AFFINE, Law
from oefec.plans.recording import Recording
from oefec.plans.reference import reference_group

# From k, P and what is known of P: k P, and what is now known of P.
Multiplier: TypeAlias = Callable[[int, Affine, Known], tuple[Affine, Known]]


class ReferenceCurve:
    def __init__(self, facts: CurveFacts) -> None:
        self.facts, self.affine_group = facts, reference_group(facts, AFFINE)
        self.automatic: dict[int, Multiplier] = {}  # behind k * P, by the bits of k
        self.requested: dict[object, Multiplier] = {}  # behind P.multiply, by `request_key`

    def add(self, P: Affine, Q: Affine) -> Affine:
        return self.affine_group.add(P, Q)  # type: ignore[no-any-return]

    def run(self, recording: Recording, *points: Affine) -> Affine:
        """With no proof."""
        return recording.play(self.facts, *points)

    def multiplier(self, method: str, law: Law, options: Options) -> Multiplier | None:
        """A way to run a listed method that needs no plan, if there is one."""
        return None

    def climb(self, facts: CurveFacts, start: ladder.Rungs, u: Any, bits: str) -> ladder.Rungs:
        return ladder.climb(facts, start, u, bits)

    def draw(
        self, rng: Random, exponentiation: str | None = None
    ) -> tuple[FieldElement, FieldElement]:
        """A uniform affine point."""
        field = self.facts.field
        return Subfield(field, field.degree()).random_point(
            self.facts.equation, rng, exponentiation
        )
