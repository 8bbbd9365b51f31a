"""The main loop that the methods share."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from oefec._progress import progress
from oefec.methods.group import Group

Addend: TypeAlias = tuple[int, int, Any]  # (sign, i, Q) is sign * phi^i Q


def horner(group: Group, columns: Sequence[Iterable[Addend]]) -> Any:
    """The sum over j of 2^j times the addends of column j, from the top down. The first addition
    is free, and doublings with no addition between them are one run."""
    total, doublings = group.zero, 0
    with progress("Recording the plan", len(columns)) as advance:
        for column in reversed(columns):
            doublings += 1
            for sign, power, point in column:
                total, doublings = group.double(total, doublings), 0
                addend = group.frobenius(point, power)
                total = group.add(total, addend if sign > 0 else group.negate(addend))
            advance(1)
    return group.double(total, doublings)
