"""What a plan computes, as an endomorphism of each point, and for which points that is right."""

from math import gcd

from oefec.integers.recoding.ring import Pair
from oefec.plans.endomorphisms import PlanRing, multipliers_of
from oefec.plans.facts import CurveFacts, GroupOrders
from oefec.plans.known import NOTHING, PRIME_ORDER, SUBGROUP, TRACE_ZERO
from oefec.plans.recording import Recording


def weakest_requirement(facts: CurveFacts, orders: GroupOrders, recording: Recording) -> str | None:
    """The least that each point must satisfy for the steps to give the sum of their multiples; None
    if nothing suffices."""
    steps, result, scalars = recording.steps, recording.result, recording.scalars
    plan_ring = PlanRing(facts, steps)
    found = {} if result is None else multipliers_of(facts, plan_ring, steps, result, len(scalars))
    errors = {(x - k, y) for i, k in enumerate(scalars) for x, y in [found.get(i, (0, 0))]}
    errors.discard((0, 0))
    if not errors:
        return NOTHING
    if not facts.is_countable and not plan_ring.applied:  # phi would have raised above
        return _among_integers(orders, gcd(*(x for x, _ in errors)))
    ring, _, annihilator, order = plan_ring.span

    def lie_in(*generators: Pair) -> bool:
        return all(ring.in_ideal(error, generators) for error in errors)

    if lie_in(annihilator):
        return NOTHING
    powers = plan_ring.powers_of_phi
    if powers[1:] and lie_in(annihilator, (sum(x for x, _ in powers), sum(y for _, y in powers))):
        return TRACE_ZERO
    # The norms come first, because the prime may take long to find.
    if gcd(order, *map(ring.norm, errors)) > 1 and lie_in(
        annihilator, (orders.subgroup_order(), 0)
    ):
        return _membership(orders)
    return None


def _among_integers(orders: GroupOrders, error: int) -> str | None:
    """Only a given order can help."""
    if orders.given is not None and error % orders.given == 0:
        return NOTHING
    if orders.given is None and orders.known_subgroup_order is None:
        return None
    return _membership(orders) if error % orders.subgroup_order() == 0 else None


def _membership(orders: GroupOrders) -> str:
    return PRIME_ORDER if orders.subgroup_is_prime else SUBGROUP
