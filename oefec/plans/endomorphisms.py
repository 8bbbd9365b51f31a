"""The endomorphism that a list of steps applies to each of its points."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

from propcache.api import cached_property

from oefec._base.progress import progress
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.integers.quadratic import Span, can_be_combined, signed_as_pi, span
from oefec.integers.recoding.ring import Pair
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.steps import Step, applied_in, last_uses, perform

# The sum of (x + y theta) times each value named. The first values are the plan's points.
Form: TypeAlias = dict[int, Pair]

_RUN, _SHORT_BITS, _SHORT_TERMS = 2048, 4096, 8


class PlanRing:
    """The ring Z[theta] that holds phi and the endomorphisms which some steps apply. It is found
    only when it is needed, since that may take a count of points."""

    def __init__(self, facts: CurveFacts, steps: Sequence[Step]) -> None:
        self._facts, self.applied = facts, applied_in(steps)
        self._takes_phi = any(step.operation == "frobenius" for step in steps)

    @cached_property
    def _span_and_phi(self) -> tuple[Span, Pair | None]:
        """Steps that do not take phi go without it, if it is unknown or may not commute."""
        facts, numbers = self._facts, [endomorphism.number for endomorphism in self.applied]
        if self._takes_phi or not numbers or not facts.frobenius_obstacle():
            phi, pi = signed_as_pi(facts.ring.t, facts.q, facts.degree)
            if self._takes_phi or can_be_combined([*numbers, phi]):
                whole = span(pi, [*numbers, phi])
                return whole, whole.elements[-1]
        return span(self.applied[0].pi, numbers), None

    @property
    def span(self) -> Span:
        return self._span_and_phi[0]

    @cached_property
    def powers_of_phi(self) -> list[Pair]:
        """All m of them, or none if the ring goes without phi."""
        whole, phi = self._span_and_phi
        if phi is None:
            return []
        return [*accumulate([phi] * (self._facts.degree - 1), whole.ring.multiply, initial=(1, 0))]

    def element(self, endomorphism: RawEndomorphism) -> Pair:
        return self.span.elements[self.applied.index(endomorphism)]


def _add_to(total: Form, P: Form) -> Form:
    for v, (x, y) in P.items():
        u, w = total.get(v, (0, 0))
        total[v] = u + x, w + y
    return total


class _FormGroup(Group):
    def __init__(self, facts: CurveFacts, ring: PlanRing) -> None:
        super().__init__(facts)
        self._ring = ring

    def scale(self, P: Form, factor: Pair) -> Form:
        if factor[1]:  # only a plan that takes phi needs the trace
            return {v: self._ring.span.ring.multiply(c, factor) for v, c in P.items()}
        return {v: (x * factor[0], y * factor[0]) for v, (x, y) in P.items()}

    def _add(self, P: Form, Q: Form) -> Form:
        return _add_to(P.copy(), Q)

    def _negate(self, P: Form) -> Form:
        return self.scale(P, (-1, 0))

    def _double(self, P: Form, times: int) -> Form:
        return {v: (x << times, y << times) for v, (x, y) in P.items()}

    def _frobenius(self, P: Form, power: int) -> Form:
        return self.scale(P, self._ring.powers_of_phi[power])

    def _apply(self, endomorphism: RawEndomorphism, P: Form) -> Form:
        return self.scale(P, self._ring.element(endomorphism))

    def _normalise(self, points: Sequence[Form]) -> Sequence[Form]:
        return [P.copy() for P in points]  # no two values share a form

    def _add_affine(self, pairs: Sequence[tuple[Form, Form]]) -> list[Form]:
        return [self._add(P, Q) for P, Q in pairs]


def multipliers_of(
    facts: CurveFacts, ring: PlanRing, steps: Sequence[Step], result: int, inputs: int
) -> Form:
    """Step by step, each sum would be as long as the scalar, and the work quadratic. So each half
    of a long list is written in terms of the values before it, and the two are then composed."""
    group, last_use = _FormGroup(facts, ring), {**last_uses(steps), result: len(steps)}
    short: dict[int, Form] = {}  # small multiples of P, such as a table, are written out

    def play(first: int, end: int) -> dict[int, Form]:
        """The values of these steps that later ones need."""
        if end - first > _RUN:
            forms, later = play(first, (first + end) // 2), play((first + end) // 2, end)
            for value, form in later.items():
                total: Form = {}
                for v, c in form.items():
                    _add_to(total, group.scale(forms[v], c) if v in forms else {v: c})
                forms[value] = total
            return {v: form for v, form in forms.items() if last_use[v] >= end}
        forms = {}
        for index, step in enumerate(steps[first:end], first):
            operands = [forms.get(v) or short.get(v) or {v: (1, 0)} for v in step.operands]
            spent = [v for v in step.operands if v in forms and last_use[v] == index]
            if step.operation == "add" and spent:  # in place: a sum may hold very many points
                longest = max(spent, key=lambda v: len(forms[v]))
                other = operands[1 - step.operands.index(longest)]
                forms[step.results[0]] = _add_to(forms.pop(longest), other)
            else:
                forms.update(zip(step.results, perform(group, step, operands), strict=True))
        forms = {v: form for v, form in forms.items() if last_use[v] >= end}
        for v, form in [*forms.items()]:
            if len(form) <= _SHORT_TERMS and max(form) < inputs and _bits(form) <= _SHORT_BITS:
                short[v] = forms.pop(v)
        advance(end - first)
        return forms

    with progress("Proving the plan", len(steps)) as advance:
        forms = play(0, len(steps))
    return {result: {result: (1, 0)}, **short, **forms}[result]


def _bits(form: Form) -> int:
    return max(c.bit_length() for pair in form.values() for c in pair)
