"""A stand-in for a coordinate of a general point: it counts, and computes nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from oefec._base.counting import OperationCounts, count_operations, record, record_all, uncounted
from oefec._base.progress import progress
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.plans.group import Group
from oefec.plans.law import MIXED, Law
from oefec.plans.steps import Step, perform


@lru_cache(maxsize=1024)
def _counts(
    field: AnyField, _kernel: str, operation: str, *arguments: Any
) -> list[tuple[str, str, int]]:
    """What one operation takes, from a counted run. Equal fields differ if their bases do."""
    # The steps of a Euclidean inversion depend on its operand, which must be a general one.
    a = field.from_integer(Random(0).randrange(1, field.order()))
    operations: dict[str, Callable[[], object]] = {
        "add": lambda: a + a,
        "mul_const": lambda: 3 * a,
        "mul": lambda: a.mul(a, *arguments),
        "sqr": lambda: a**2,
        "inv": lambda: a.inverse(*arguments),
        "frobenius": lambda: a.frobenius(*arguments),
    }
    with uncounted(), count_operations() as ops:
        operations[operation]()
    levels = ("field", ops.field), ("base", ops.base)
    return [(level, *count) for level, tally in levels for count in tally.items() if count[1]]


class Generic:
    """Equal only to itself, so no formula takes an exceptional branch."""

    __slots__ = ("_field", "_law")

    def __init__(self, field: AnyField, law: Law = MIXED) -> None:
        self._field, self._law = field, law

    def _after(self, operation: str, *arguments: object) -> Generic:
        for count in _counts(self._field, self._field.kernel, operation, *arguments):
            record(*count)
        return Generic(self._field, self._law)

    def __add__(self, other: object = None) -> Generic:
        return self._after("add")

    __radd__ = __sub__ = __rsub__ = __neg__ = __add__

    def __mul__(self, other: object) -> Generic:
        is_element = isinstance(other, Generic | FieldElement)
        return self._after("mul", self._law.mul) if is_element else self._after("mul_const")

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Generic:
        return self._after(*{2: ("sqr",), -1: ("inv", self._law.inverse)}[exponent])

    def frobenius(self, power: int, method: str) -> Generic:
        return self._after("frobenius", power, method)


def count_steps(steps: Sequence[Step], result: int, group: Group, law: Law, *inputs: Any) -> Any:
    """Plays the steps on points of stand-ins. A formula can tell only which of its operands'
    coordinates are the same, so each kind of step is played once, and its counts are multiplied."""
    values, field = [*inputs], group.facts.field
    played: dict[object, tuple[OperationCounts, list[Any]]] = {}
    times: Counter[object] = Counter()
    with progress("Counting", len(steps)) as advance:
        for step in steps:
            points, numbers = [values[v] for v in step.operands], dict[Generic, int]()
            repeats = len(set(map(id, points))) < len(points) and step.operands
            kind = (
                step.operation,
                step.argument,
                repeats,
                *map(type, points),
                *_shapes(points, numbers),
            )
            coordinates = dict(enumerate(numbers))
            if kind not in played:
                with uncounted(), count_operations() as counts:
                    played[kind] = counts, _shapes(perform(group, step, points), numbers)
            times[kind] += 1
            for shape in played[kind][1]:
                for c in shape or ():
                    if type(c) is int and c not in coordinates:
                        coordinates[c] = Generic(field, law)
                values.append(
                    shape and type(shape)(coordinates[c] if type(c) is int else c for c in shape)
                )
            advance(1)
    for key, (counts, _) in played.items():
        record_all(counts, times[key])
    return values[result]


def _shapes(points: Sequence[Any], numbers: dict[Generic, int]) -> list[Any]:
    """The points, with their stand-ins numbered as they appear."""
    return [
        P and type(P)([numbers.setdefault(c, len(numbers)) if type(c) is Generic else c for c in P])
        for P in points
    ]
