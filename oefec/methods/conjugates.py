"""Conjugates of points, and tables that are built from them."""

from collections.abc import Iterable
from typing import Any

from oefec.integers.recoding.schedule import Round
from oefec.plans.group import Group


def signed_conjugate(group: Group, sign: int, i: int, P: Any) -> Any:
    """Returns phi^i P if the sign is positive, and otherwise its negative."""
    conjugate = group.frobenius(P, i)
    return conjugate if sign > 0 else group.negate(conjugate)


def scheduled_points(
    group: Group, start: dict[Any, Any], rounds: Iterable[Round]
) -> dict[Any, Any]:
    """Extends a table by one affine addition for each sum, with one inversion for each round."""
    points = dict(start)
    for sums in rounds:
        pairs = [
            (signed_conjugate(group, s, i, points[u]), signed_conjugate(group, t, j, points[v]))
            for (s, i, u), (t, j, v) in sums.values()
        ]
        points.update(zip(sums, group.add_affine(pairs), strict=True))
    return points
