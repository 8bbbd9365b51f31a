"""The group of a curve on its kernel."""

from random import Random
from typing import Any

from oefec._core._native import Recoder
from oefec.arithmetic.element import FieldElement
from oefec.backends.curve_kernels import CurveKernels
from oefec.backends.native_field import NativeField
from oefec.backends.recoders import RECODERS
from oefec.backends.reference_curve import Multiplier, ReferenceCurve
from oefec.formulas.models.solving import drawn_bits
from oefec.formulas.models.weierstrass import Affine
from oefec.methods.listing import Options
from oefec.plans.facts import CurveFacts
from oefec.plans.known import Known
from oefec.plans.ladder import Rungs, multiply_point
from oefec.plans.law import Law
from oefec.plans.recording import Recording

_KEPT_RECODERS = 32


class NativeCurve(ReferenceCurve):
    def __init__(self, facts: CurveFacts, field: NativeField) -> None:
        super().__init__(facts)
        self.kernels, self._field = CurveKernels(facts, field.kernel), field
        self._recoders: dict[object, Recoder] = {}  # by method and options
        self._drawn_bits = drawn_bits(facts.field)

    def add(self, P: Affine, Q: Affine) -> Affine:
        return self.kernels.own.add(P, Q)

    def run(self, recording: Recording, *points: Affine) -> Affine:
        if recording.is_ladder:
            return multiply_point(self.facts, recording.k, points[0], self.climb)
        if recording.result is None:
            return None
        law, model = recording.law, recording.law.model(self.facts)
        program, register = self.kernels.compile(
            recording.steps, recording.result, law, len(points)
        )
        first, *others = map(model.enter, points) if model else points
        image = program.run(first, register, law, others)
        return model.leave(image) if model else image

    def recoder(self, method: str, law: Law, options: Options) -> Recoder | None:
        """It works on the law's equation."""
        if method not in RECODERS:
            return None
        if recoder := self._recoders.get(key := (method, law, *options.values())):
            return recoder
        if (recoder := RECODERS[method](self.kernels, law, **options)) is None:
            return None
        if len(self._recoders) >= _KEPT_RECODERS:
            self._recoders.clear()
            self.requested.clear()
        self._recoders[key] = recoder
        return recoder

    def multiplier(self, method: str, law: Law, options: Options) -> Multiplier | None:
        recoder, model = self.recoder(method, law, options), law.model(self.facts)
        if recoder is None or model is None:
            return recoder

        def through_model(k: int, P: Affine, known: Known) -> tuple[Affine, Known]:
            image, known = recoder(k, model.enter(P), known)
            return model.leave(image), known

        return through_model

    def climb(self, facts: CurveFacts, start: Rungs, u: Any, bits: str) -> Rungs:
        constant = facts.ladder_model().ladder_constant
        end = self.kernels.field.ladder(
            (*start[0], *start[1]), u, constant, int(bits, 2), len(bits)
        )
        return end[:2], end[2:]

    def draw(
        self, rng: Random, exponentiation: str | None = None
    ) -> tuple[FieldElement, FieldElement]:
        u = exponentiation and self._field.root_exponent(exponentiation)
        return self.kernels.own.draw(rng.getrandbits, self._drawn_bits, u or None)
