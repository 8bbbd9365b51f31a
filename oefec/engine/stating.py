"""Verifies what a user or a file states of a curve's group, and takes it in."""

from math import isqrt
from random import Random

from oefec._base.arguments import brief
from oefec.engine.dispatch import dispatcher_of
from oefec.engine.orders import FACTORING_SECONDS, Orders
from oefec.formulas.models.twists import quadratic_twist
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.factoring import factor
from oefec.integers.primes import is_prime

_WITNESSES = 2


def state_order(orders: Orders, order: int, complaint: str) -> None:
    curve = orders.dispatcher
    if curve.facts.is_countable:
        if order != orders.order:
            raise ValueError(f"{complaint}: the curve has {brief(orders.order)} points")
        return
    size = curve.field.order()
    if (size + 1 - order) ** 2 > 4 * size:
        raise ValueError(f"{complaint}: {brief(order)} lies outside Hasse's interval")
    # A wrong order passes only if each point tried has an order below 4 sqrt(size). On one of
    # the two curves that is vanishingly rare (Mestre).
    twist = dispatcher_of(
        curve.field, quadratic_twist(curve.field, curve.facts.equation).invariants
    )
    rng = Random(0)
    for E, claimed in (curve, order), (twist, 2 * size + 2 - order):
        if any(E.times(claimed, E.backends.now().draw(rng))[0] for _ in range(_WITNESSES)):
            raise ValueError(f"{complaint}: the curve does not have {brief(order)} points")
    orders.given = order


def state_subgroup(orders: Orders, n: int | None, G: Affine) -> None:
    """By its order, by a generator on the curve, by both or by neither."""
    if n is not None:
        _verify_subgroup_order(orders, n, G)
        orders.known_subgroup_order = n
    if G is not None:
        orders.generator = G


def _verify_subgroup_order(orders: Orders, n: int, G: Affine) -> None:
    size = orders.dispatcher.field.order()
    largest, complaint = size + 1 + isqrt(4 * size), "subgroup_order does not divide the order"
    if not 1 < n <= largest:
        raise ValueError(f"subgroup_order must be a factor of the order, not {brief(n)}")
    if G is None and not is_prime(n):
        raise ValueError(
            f"subgroup_order must be a prime, and {brief(n)} is not; for a group of composite "
            "order give its generator= too"
        )
    if not orders.is_known and n > 2 * isqrt(4 * size):  # one multiple fits in Hasse's interval
        state_order(orders, largest // n * n, complaint)
    if (G is None or orders.is_known) and orders.order % n:
        raise ValueError(f"{complaint}, {brief(orders.order)}")
    if G is not None:
        primes, rest = factor([n], FACTORING_SECONDS / 10)
        if orders.times(n, G) or not all(orders.times(n // r, G) for r in {*primes, rest} - {1}):
            raise ValueError(
                f"the generator does not have the stated order, {brief(n)}; leave "
                "subgroup_order= out, and the subgroup is the generator's"
            )
