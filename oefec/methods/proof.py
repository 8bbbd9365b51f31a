"""What a plan computes, as an element of Z[phi], and for which points that is k."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import TYPE_CHECKING

from oefec.methods.group import Group
from oefec.methods.steps import Step, replay
from oefec.recoding.ring import Pair

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

NOTHING, TRACE_ZERO, PRIME_ORDER = "nothing", "trace zero", "prime order"


class EndomorphismGroup(Group):
    """The pair (x, y) stands for (x + y phi) P."""

    def _add(self, P: Pair, Q: Pair) -> Pair:
        return P[0] + Q[0], P[1] + Q[1]

    def _negate(self, P: Pair) -> Pair:
        return -P[0], -P[1]

    def _double(self, P: Pair, times: int) -> Pair:
        return P[0] << times, P[1] << times

    def _frobenius(self, P: Pair, power: int) -> Pair:
        ring = self._curve._engine.ring
        return ring.multiply(P, ring.power(power))

    def _normalise(self, points: Sequence[Pair]) -> Sequence[Pair]:
        return points

    def _add_affine(self, pairs: Sequence[tuple[Pair, Pair]]) -> list[Pair]:
        return [self._add(P, Q) for P, Q in pairs]


def weakest_requirement(
    curve: EllipticCurve, steps: Sequence[Step], result: int | None, k: int
) -> str | None:
    """The least that P must satisfy for the steps to give k P; None if nothing suffices."""
    x, y = (0, 0) if result is None else replay(steps, result, EndomorphismGroup(curve), (1, 0))
    error = (x - k, y)
    if error == (0, 0):
        return NOTHING
    engine = curve._engine
    if not engine.is_countable:  # phi would have raised above; only a given order can help
        order = curve._orders.given
        if order is None:
            return None
        if error[0] % order == 0:
            return NOTHING
        return PRIME_ORDER if error[0] % curve.subgroup_order() == 0 else None
    ring, m = engine.ring, engine.degree
    if ring.in_ideal(error, [ring.full_modulus(m)]):
        return NOTHING
    if m > 1 and ring.in_ideal(error, [ring.trace_modulus(m)]):
        return TRACE_ZERO
    # The norm comes first, because the prime may take long to find.
    if gcd(ring.norm(error), curve.order()) > 1 and ring.in_ideal(
        error, [ring.full_modulus(m), (curve.subgroup_order(), 0)]
    ):
        return PRIME_ORDER
    return None
