"""A stand-in for a coordinate of a general point: it counts, and computes nothing."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from oefec.counting import count_operations, record, uncounted
from oefec.fields.element import FieldElement
from oefec.fields.field import Field


@lru_cache(maxsize=1024)
def _base_counts(field: Field, operation: str, power: int) -> list[tuple[str, int]]:
    """What one operation of the field takes in GF(p), from a counted run."""
    a = field.one()
    operations: dict[str, Callable[[], object]] = {
        "mul": lambda: a * a,
        "sqr": lambda: a**2,
        "inv": a.inverse,
        "frobenius": lambda: a.frobenius(power),
    }
    with uncounted(), count_operations() as ops:
        operations[operation]()
    return [(name, times) for name, times in ops.base.items() if times]


class Generic:
    """Equal only to itself, so no formula takes an exceptional branch."""

    __slots__ = ("_field",)

    def __init__(self, field: Field) -> None:
        self._field = field

    def _after(self, operation: str, power: int = 0) -> Generic:
        record("field", operation)
        if operation not in ("add", "mul_const"):
            for name, times in _base_counts(self._field, operation, power):
                record("base", name, times)
        return Generic(self._field)

    def __add__(self, other: object = None) -> Generic:
        return self._after("add")

    __radd__ = __sub__ = __rsub__ = __neg__ = __add__

    def __mul__(self, other: object) -> Generic:
        return self._after("mul" if isinstance(other, Generic | FieldElement) else "mul_const")

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Generic:
        return self._after({2: "sqr", -1: "inv"}[exponent])

    def frobenius(self, power: int) -> Generic:
        return self._after("frobenius", power)
