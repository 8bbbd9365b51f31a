"""Multiplication of affine points by the listed methods, on whichever back end applies."""

from functools import lru_cache

from oefec._base.arguments import MAX_FIELD_BITS
from oefec._base.counting import as_check, uncounted
from oefec.arithmetic.element import FieldElement
from oefec.backends.choice import Backends
from oefec.backends.native_curve import NativeCurve
from oefec.backends.reference_curve import ReferenceCurve
from oefec.backends.windows import CURVE_SOLVERS
from oefec.engine.choice import Choice, choose
from oefec.engine.endomorphisms import Finder
from oefec.engine.point_counting import count_trace
from oefec.fields.field import Field
from oefec.formulas.models.text import write_equation
from oefec.formulas.models.weierstrass import Affine, Weierstrass
from oefec.methods.listing import Method
from oefec.methods.trace import trace
from oefec.plans.facts import NOT_STATED, CurveFacts, StatedGroup
from oefec.plans.known import TRACE_ZERO, UNKNOWN, Known
from oefec.plans.ladder import multiply_point
from oefec.plans.law import X_ONLY, Law, choose_law

_KEPT_REQUESTS = 1024
_NEGLIGIBLE_COFACTOR = 2**8  # it lengthens the parts of a scalar by four bits at most


class Dispatcher:
    """Equal curves share one, with its count of points and its tables."""

    def __init__(self, field: Field, equation: Weierstrass, stated: StatedGroup) -> None:
        self.field = field
        solver = CURVE_SOLVERS[field.backend]
        self.facts = facts = CurveFacts(
            field, equation, count_trace, solver, lambda: self.finder().own(), stated
        )
        native = NativeCurve(facts, field.backends.native) if field.backends.native else None
        self.kernels = native.kernels if native else None
        reference = ReferenceCurve(facts)
        self.backends = Backends(reference, native or reference)

    def finder(self) -> Finder:
        def times(k: int, P: Affine) -> Affine:
            return self.multiply(choose(self.facts, k, "wnaf", {}), k, P, UNKNOWN)[0]

        return Finder(self.facts, times)

    def stating(self, stated: StatedGroup) -> "Dispatcher":
        """That of the same equation with these orders, if its endomorphisms have a use for them:
        for a trace, or to split scalars for a subgroup that is much smaller than the curve."""
        facts, (order, n) = self.facts, stated
        if stated == NOT_STATED or not facts.symmetries:
            return self
        lacks_trace = facts.symmetries.need_the_order and order
        is_small = n and n * _NEGLIGIBLE_COFACTOR < self.field.order()
        stated = StatedGroup(order if lacks_trace else None, n if is_small else None)
        return _shared_dispatcher(id(self.field), self.field, facts.equation.invariants, stated)

    def apply(self, function: Method, law: Law, P: Affine) -> Affine:
        """Any function over a `Group`, which is given the scalar 0."""
        return self.backends.now().run(Choice("", function, law, {}).record(self.facts, 0), P)

    def trace(self, P: Affine) -> Affine:
        return self.apply(lambda group, Q, _: trace(group, Q), choose_law(self.facts), P)

    def with_trace(self, P: Affine, known: Known) -> Known:
        """Establishes whether the trace is zero."""
        if known.trace_zero is not None:
            return known
        with as_check():
            return known._replace(trace_zero=self.trace(P) is None)

    def times(self, k: int, P: Affine, known: Known = UNKNOWN) -> tuple[Affine, Known]:
        """k P by the automatic rule, and what is now known of P."""
        backend, bits = self.backends.now(), k.bit_length()
        if (multiplier := backend.automatic.get(bits)) is None:
            choice = choose(self.facts, k, "auto", {})
            if (multiplier := backend.multiplier(choice.name, choice.law, choice.options)) is None:
                return self.multiply(choice, k, P, known)
            if bits <= MAX_FIELD_BITS:
                backend.automatic[bits] = multiplier
        return multiplier(k, P, known)

    def multiply(
        self, choice: Choice, k: int, P: Affine, known: Known, request: object = None
    ) -> tuple[Affine, Known]:
        """The same by a method that needs no proof. Its multiplier is kept under `request`."""
        backend = self.backends.now()
        if choice.law.coordinates == X_ONLY.coordinates and not choice.law.names_algorithms:
            return multiply_point(self.facts, k, P, backend.climb), known
        if multiplier := backend.multiplier(choice.name, choice.law, choice.options):
            if request is not None:
                if len(backend.requested) >= _KEPT_REQUESTS:
                    backend.requested.clear()
                backend.requested[request] = multiplier
            return multiplier(k, P, known)
        choice, known = self.suited(choice, P, known)
        return backend.run(choice.record(self.facts, k), P), known

    def suited(self, choice: Choice, P: Affine, known: Known) -> tuple[Choice, Known]:
        """With the options that make it right for this point."""
        if choice.requires == TRACE_ZERO and not (known := self.with_trace(P, known)).trace_zero:
            return choice.for_any_point(), known
        return choice, known


def dispatcher_of(field: Field, invariants: tuple[FieldElement, ...]) -> Dispatcher:
    """Equal fields may differ in kernel, so the field's identity is part of the key."""
    return _shared_dispatcher(id(field), field, invariants, NOT_STATED)


@lru_cache(maxsize=32)  # so that the curve which arrives with each unpickled point costs little
def _shared_dispatcher(
    _: int, field: Field, invariants: tuple[FieldElement, ...], stated: StatedGroup
) -> Dispatcher:
    with uncounted():
        equation = Weierstrass(invariants)
        if equation.discriminant() == 0:
            advice = "change a coefficient"
            if field.characteristic() == 2 and equation.is_short:
                advice = "in characteristic 2 give [a1, a2, a3, a4, a6], with a1 or a3 non-zero"
            curve = f"{write_equation(equation, latex=False)} over {field}"
            raise ValueError(f"{curve} is singular: its discriminant is zero; {advice}")
        return Dispatcher(field, equation, stated)
