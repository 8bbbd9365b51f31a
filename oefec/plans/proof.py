"""What a plan computes, as an element of Z[phi], and for which points that is k."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import TYPE_CHECKING

from oefec.plans.endomorphisms import endomorphism_of
from oefec.plans.steps import Step

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

NOTHING, TRACE_ZERO, PRIME_ORDER = "nothing", "trace zero", "prime order"
SUBGROUP = "subgroup"  # in place of PRIME_ORDER, where the curve's subgroup has composite order


def weakest_requirement(
    curve: EllipticCurve, steps: Sequence[Step], result: int | None, k: int
) -> str | None:
    """The least that P must satisfy for the steps to give k P; None if nothing suffices."""
    x, y = (0, 0) if result is None else endomorphism_of(curve, steps, result)
    error = (x - k, y)
    if error == (0, 0):
        return NOTHING
    engine = curve._engine
    if not engine.is_countable:  # phi would have raised above; only a given order can help
        order = curve._orders.given
        if order is not None and error[0] % order == 0:
            return NOTHING
        if order is None and curve._orders.known_subgroup_order is None:
            return None
        return _membership(curve) if error[0] % curve.subgroup_order() == 0 else None
    ring, m = engine.ring, engine.degree
    if ring.in_ideal(error, [ring.full_modulus(m)]):
        return NOTHING
    if m > 1 and ring.in_ideal(error, [ring.trace_modulus(m)]):
        return TRACE_ZERO
    # The norm comes first, because the prime may take long to find.
    if gcd(ring.norm(error), curve.order()) > 1 and ring.in_ideal(
        error, [ring.full_modulus(m), (curve.subgroup_order(), 0)]
    ):
        return _membership(curve)
    return None


def _membership(curve: EllipticCurve) -> str:
    return PRIME_ORDER if curve._orders.subgroup_is_prime else SUBGROUP
