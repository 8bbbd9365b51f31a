"""What a plan computes, as an element of Z[phi], and for which points that is k."""

from math import gcd

from oefec.plans.endomorphisms import endomorphism_of
from oefec.plans.facts import CurveFacts, GroupOrders
from oefec.plans.known import NOTHING, PRIME_ORDER, SUBGROUP, TRACE_ZERO
from oefec.plans.recording import Recording


def weakest_requirement(facts: CurveFacts, orders: GroupOrders, recording: Recording) -> str | None:
    """The least that P must satisfy for the steps to give k P; None if nothing suffices."""
    steps, result = recording.steps, recording.result
    x, y = (0, 0) if result is None else endomorphism_of(facts, steps, result)
    error = (x - recording.k, y)
    if error == (0, 0):
        return NOTHING
    if not facts.is_countable:  # phi would have raised above; only a given order can help
        if orders.given is not None and error[0] % orders.given == 0:
            return NOTHING
        if orders.given is None and orders.known_subgroup_order is None:
            return None
        return _membership(orders) if error[0] % orders.subgroup_order() == 0 else None
    ring, m = facts.ring, facts.degree
    if ring.in_ideal(error, [ring.full_modulus(m)]):
        return NOTHING
    if m > 1 and ring.in_ideal(error, [ring.trace_modulus(m)]):
        return TRACE_ZERO
    # The norm comes first, because the prime may take long to find.
    if gcd(ring.norm(error), orders.order) > 1 and ring.in_ideal(
        error, [ring.full_modulus(m), (orders.subgroup_order(), 0)]
    ):
        return _membership(orders)
    return None


def _membership(orders: GroupOrders) -> str:
    return PRIME_ORDER if orders.subgroup_is_prime else SUBGROUP
