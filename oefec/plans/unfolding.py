"""Any plan as a sum of windows: table entries, each with a sign, a rotation and a shift."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf
from operator import add
from typing import NamedTuple, TypeAlias, TypeVar

from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.integers.recoding.signed import rotate
from oefec.integers.recoding.window import Vector, as_vector
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group
from oefec.plans.recording import Recording
from oefec.plans.steps import applied_in, perform

_MOST_ROWS = 256
_Point = TypeVar("_Point")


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

    def _apply(self, endomorphism: RawEndomorphism, P: Vector) -> Vector:
        raise TypeError("digits in base phi cannot hold another endomorphism")

    def _normalise(self, points: Sequence[Vector]) -> Sequence[Vector]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[Vector, Vector]]) -> list[Vector]:
        return [self._add(P, Q) for P, Q in pairs]


class _Source(NamedTuple):
    """One of the plan's points under a power of phi and other endomorphisms, which commute."""

    point: int
    applied: tuple[int, ...] = ()  # sorted places in the plan's list of them
    power: int = 0

    def rank(self) -> tuple[int, tuple[int, ...], int]:
        return self.point, self.applied[::-1], self.power

    def name(self, endomorphisms: list[RawEndomorphism]) -> str:
        phi, point = (
            [f"phi^{self.power}"] * bool(self.power),
            f"v{self.point}" if self.point else "P",
        )
        return " ".join([*(str(endomorphisms[i]) for i in self.applied), *phi, point])


_Sum: TypeAlias = dict[_Source, int]


class _SourceGroup(Group):
    def __init__(self, facts: CurveFacts, applied: list[RawEndomorphism], most_rows: float) -> None:
        super().__init__(facts)
        self._applied, self._most_rows = applied, most_rows

    def _add(self, P: _Sum, Q: _Sum) -> _Sum:
        total = P | {source: P.get(source, 0) + c for source, c in Q.items()}
        if len(total) > self._most_rows:
            raise ValueError(f"a drawing is limited to {_MOST_ROWS} named rows; see plan.steps")
        return total

    def _negate(self, P: _Sum) -> _Sum:
        return {source: -c for source, c in P.items()}

    def _double(self, P: _Sum, times: int) -> _Sum:
        return {source: c << times for source, c in P.items()}

    def _frobenius(self, P: _Sum, power: int) -> _Sum:
        return {s._replace(power=(s.power + power) % self.degree): c for s, c in P.items()}

    def _apply(self, endomorphism: RawEndomorphism, P: _Sum) -> _Sum:
        place = self._applied.index(endomorphism)
        return {s._replace(applied=tuple(sorted((*s.applied, place)))): c for s, c in P.items()}

    def _normalise(self, points: Sequence[_Sum]) -> Sequence[_Sum]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[_Sum, _Sum]]) -> list[_Sum]:
        return [self._add(P, Q) for P, Q in pairs]


def has_named_rows(plan: Recording) -> bool:
    """Whether it adds up more than the conjugates of one point."""
    return len(plan.scalars) > 1 or bool(applied_in(plan.steps))


def named_windows_of(facts: CurveFacts, plan: Recording) -> tuple[list[str], list[Window]]:
    """The name of each row, and windows whose entries have a coefficient for each."""
    applied, sums = _sums(facts, plan, _MOST_ROWS)
    rows = sorted(sums[plan.result or 0], key=_Source.rank)
    vectors = [tuple(total.get(source, 0) for source in rows) for total in sums]
    return [source.name(applied) for source in rows], _unfold(plan, vectors, None)


def multiples_in(facts: CurveFacts, plan: Recording) -> list[str]:
    """Each value in terms of the plan's points, such as "3 P - phi^2 P"."""
    applied, sums = _sums(facts, plan, inf)

    def write(total: _Sum) -> str:
        text = "".join(
            f" {'-' if c < 0 else '+'} {f'{abs(c)} ' * (abs(c) != 1)}{source.name(applied)}"
            for source in sorted(total, key=_Source.rank)
            if (c := total[source])
        )
        return "-" * text.startswith(" -") + text[3:] or "O"

    return [*map(write, sums)]


def _sums(
    facts: CurveFacts, plan: Recording, most_rows: float
) -> tuple[list[RawEndomorphism], list[_Sum]]:
    applied = applied_in(plan.steps)
    inputs = [{_Source(i): 1} for i in range(len(plan.scalars))]
    return applied, all_values(_SourceGroup(facts, applied, most_rows), plan, inputs)


def windows_of(facts: CurveFacts, plan: Recording) -> list[Window]:
    """Of a plan for one point that applies no endomorphism but phi."""
    vectors = all_values(_DigitGroup(facts), plan, [as_vector(1, facts.degree)])
    return _unfold(plan, vectors, facts.degree)


def all_values(group: Group, plan: Recording, inputs: list[_Point]) -> list[_Point]:
    values = [*inputs]
    for step in plan.steps:
        values += perform(group, step, [values[v] for v in step.operands])
    return values


def _unfold(plan: Recording, values: list[Vector], m: int | None) -> list[Window]:
    """Unfolds the result, down to the values that are used again or were made affine. Given m, phi
    is a rotation of the rows."""
    uses = Counter(v for step in plan.steps for v in step.operands)
    makers = {v: step for step in plan.steps for v in step.results}
    windows, pending = [], [] if plan.result is None else [(1, 0, 0, plan.result)]
    while pending:
        sign, shift, rotation, value = pending.pop()
        step = makers.get(value)
        operation = step and step.operation
        if step and operation == "negate":
            pending.append((-sign, shift, rotation, step.operands[0]))
        elif step and m and operation == "frobenius":
            pending.append((sign, shift, (rotation + step.argument) % m, step.operands[0]))
        elif step and uses[value] <= 1 and operation in ("add", "double"):
            pending += [(sign, shift + step.argument, rotation, v) for v in step.operands]
        elif step and value == plan.result and operation == "normalise":
            pending.append((sign, shift, rotation, step.operands[step.results.index(value)]))
        else:
            windows.append(Window(sign, shift, rotation, value, values[value]))
    return windows[::-1]
