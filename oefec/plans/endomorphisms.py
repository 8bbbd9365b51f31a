"""The element of Z[phi] that a list of steps multiplies its point by."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from oefec._base.progress import progress
from oefec.integers.recoding.ring import Pair
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.steps import Step, last_uses, perform

# The sum of (x + y phi) times each value named. Value 0 is P.
Form: TypeAlias = dict[int, Pair]

_RUN, _SHORT_BITS = 2048, 4096


class _FormGroup(Group):
    def scale(self, P: Form, factor: Pair) -> Form:
        if factor[1]:  # only a plan that takes phi needs the trace
            return {v: self.facts.ring.multiply(c, factor) for v, c in P.items()}
        return {v: (x * factor[0], y * factor[0]) for v, (x, y) in P.items()}

    def _add(self, P: Form, Q: Form) -> Form:
        total = P.copy()
        for v, (x, y) in Q.items():
            u, w = total.get(v, (0, 0))
            total[v] = u + x, w + y
        return total

    def _negate(self, P: Form) -> Form:
        return self.scale(P, (-1, 0))

    def _double(self, P: Form, times: int) -> Form:
        return {v: (x << times, y << times) for v, (x, y) in P.items()}

    def _frobenius(self, P: Form, power: int) -> Form:
        return self.scale(P, self.facts.ring.power(power))

    def _normalise(self, points: Sequence[Form]) -> Sequence[Form]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[Form, Form]]) -> list[Form]:
        return [self._add(P, Q) for P, Q in pairs]


def endomorphism_of(facts: CurveFacts, steps: Sequence[Step], result: int) -> Pair:
    """Step by step, each sum would be as long as the scalar, and the work quadratic. So each half
    of a long list is written in terms of the values before it, and the two are then composed."""
    group, last_use = _FormGroup(facts), {**last_uses(steps), result: len(steps)}
    short: dict[int, Form] = {}  # small multiples of P, such as a table, are written out

    def play(first: int, end: int) -> dict[int, Form]:
        """The values of these steps that later ones need."""
        if end - first > _RUN:
            forms, later = play(first, (first + end) // 2), play((first + end) // 2, end)
            for value, form in later.items():
                total: Form = {}
                for v, c in form.items():
                    total = group.add(total, group.scale(forms[v], c) if v in forms else {v: c})
                forms[value] = total
            return {v: form for v, form in forms.items() if last_use[v] >= end}
        forms = {}
        for step in steps[first:end]:
            operands = [forms.get(v) or short.get(v) or {v: (1, 0)} for v in step.operands]
            forms.update(zip(step.results, perform(group, step, operands), strict=True))
        forms = {v: form for v, form in forms.items() if last_use[v] >= end}
        for v, form in [*forms.items()]:
            if form.keys() == {0} and max(map(int.bit_length, form[0])) <= _SHORT_BITS:
                short[v] = forms.pop(v)
        advance(end - first)
        return forms

    with progress("Proving the plan", len(steps)) as advance:
        forms = play(0, len(steps))
    return {0: {0: (1, 0)}, **short, **forms}[result][0]
