"""The main loop and the table loop that the methods share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from oefec._base.progress import progress
from oefec.integers.recoding.schedule import Round
from oefec.plans.group import Group

Addend: TypeAlias = tuple[int, int, Any]  # (sign, i, Q) is sign * phi^i Q


def signed_conjugate(group: Group, sign: int, power: int, point: Any) -> Any:
    conjugate = group.frobenius(point, power)
    return conjugate if sign > 0 else group.negate(conjugate)


def horner(
    group: Group,
    columns: Sequence[Iterable[Addend]],
    shift: Callable[[Any, int], Any] | None = None,
) -> Any:
    """The sum over j of the addends of column j, shifted j times, from the top down. A shift is a
    doubling by default. The first addition is free, and shifts with no addition between them are
    one run."""
    total, shifts, shift = group.zero, 0, shift or group.double
    with progress("Recording the plan", len(columns)) as advance:
        for column in reversed(columns):
            shifts += 1
            for addend in column:
                total, shifts = shift(total, shifts), 0
                total = group.add(total, signed_conjugate(group, *addend))
            advance(1)
    return shift(total, shifts)


def scheduled_points(
    group: Group, start: dict[Any, Any], rounds: Iterable[Round]
) -> dict[Any, Any]:
    """A table: one affine addition for each sum, and one inversion a round."""
    points = dict(start)
    for sums in rounds:
        pairs = [
            (signed_conjugate(group, s, i, points[u]), signed_conjugate(group, t, j, points[v]))
            for (s, i, u), (t, j, v) in sums.values()
        ]
        points.update(zip(sums, group.add_affine(pairs), strict=True))
    return points
