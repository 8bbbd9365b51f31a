"""Any plan as a sum of windows: table entries, each with a sign, a rotation and a shift."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from oefec.integers.recoding.signed import rotate
from oefec.integers.recoding.window import Vector, as_vector
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.recording import Recording
from oefec.plans.steps import perform


class Window(NamedTuple):
    """sign * 2^shift * phi^rotation of the value, which is `entry` applied to P."""

    sign: int
    shift: int
    rotation: int
    value: int
    entry: Vector

    def cells(self) -> dict[tuple[int, int], int]:
        """The sign of each bit that it adds, by the power of phi and the power of 2."""
        return {
            (i, self.shift + j): self.sign if c > 0 else -self.sign
            for i, c in enumerate(rotate(self.entry, self.rotation))
            for j in range(c.bit_length())
            if abs(c) >> j & 1
        }


class _DigitGroup(Group):
    """A point is its coefficients of 1, phi, ..., phi^(m-1)."""

    def _add(self, P: Vector, Q: Vector) -> Vector:
        return tuple(map(add, P, Q))

    def _negate(self, P: Vector) -> Vector:
        return tuple(-c for c in P)

    def _double(self, P: Vector, times: int) -> Vector:
        return tuple(c << times for c in P)

    def _frobenius(self, P: Vector, power: int) -> Vector:
        return rotate(P, power)

    def _normalise(self, points: Sequence[Vector]) -> Sequence[Vector]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[Vector, Vector]]) -> list[Vector]:
        return [self._add(P, Q) for P, Q in pairs]


def windows_of(facts: CurveFacts, plan: Recording) -> list[Window]:
    """Unfolds the result, down to the values that are used again or were made affine."""
    group = _DigitGroup(facts)
    m, values = group.degree, {0: as_vector(1, group.degree)}
    for each in plan.steps:
        results = perform(group, each, [values[v] for v in each.operands])
        values.update(zip(each.results, results, strict=True))
    uses = Counter(v for step in plan.steps for v in step.operands)
    makers = {v: step for step in plan.steps for v in step.results}
    windows, pending = [], [] if plan.result is None else [(1, 0, 0, plan.result)]
    while pending:
        sign, shift, rotation, value = pending.pop()
        step = makers.get(value)
        operation = step and step.operation
        if step and operation == "negate":
            pending.append((-sign, shift, rotation, step.operands[0]))
        elif step and operation == "frobenius":
            pending.append((sign, shift, (rotation + step.argument) % m, step.operands[0]))
        elif step and uses[value] <= 1 and operation in ("add", "double"):
            pending += [(sign, shift + step.argument, rotation, v) for v in step.operands]
        elif step and value == plan.result and operation == "normalise":
            pending.append((sign, shift, rotation, step.operands[step.results.index(value)]))
        else:
            windows.append(Window(sign, shift, rotation, value, values[value]))
    return windows[::-1]
