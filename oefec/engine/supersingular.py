"""Supersingular curves over fields that are too large to count in. They can have only a few traces
(Waterhouse, "Abelian varieties over finite fields", Theorem 4.1), which points tell apart."""

from math import isqrt
from random import Random

from oefec.engine.dispatch import Dispatcher
from oefec.plans.facts import CurveFacts

# Under a wrong trace, the points that pass form a subgroup of at most 4 sqrt(q) points. For q of at
# least 2^64, that is one point in 2^30.
_WITNESSES = 4


def may_be_supersingular(facts: CurveFacts) -> bool:
    """For p = 2 and 3 this settles it."""
    j = facts.equation.j_invariant()
    return bool(j == 0 if facts.field.characteristic() <= 3 else j.frobenius(2) == j)


def supersingular_trace(curve: Dispatcher) -> int | None:
    """Over the whole field, which has at least 2^64 elements. None if the curve is ordinary."""
    if not may_be_supersingular(curve.facts):
        return None
    p, q, rng = curve.field.characteristic(), curve.field.order(), Random(0)
    is_square = curve.field.degree() % 2 == 0
    root = isqrt(q) if is_square else isqrt(p * q) * (p <= 3)
    exponents = {t: q + 1 - t for t in (0, root, -root)}
    if is_square:  # the Frobenius map is an integer, and the group is a square
        exponents = {2 * root: root - 1, -2 * root: root + 1} | exponents
    points = [curve.backends.now().draw(rng) for _ in range(_WITNESSES)]
    for trace, exponent in exponents.items():
        if not any(curve.times(exponent, P)[0] for P in points):
            return trace
    return None
