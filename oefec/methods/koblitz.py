"""Solinas, "Efficient Arithmetic on Koblitz Curves": no doubling at all."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, SupportsIndex

from oefec.integers.recoding.ring import FrobeniusRing, Pair
from oefec.integers.recoding.schedule import Rotated, Round
from oefec.integers.recoding.tau_naf import representatives, tau_digits
from oefec.methods.conjugates import scheduled_points
from oefec.methods.double_and_add import choose_width
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

# The longest expansion for each width from 2: where the next table starts to pay for itself.
_WIDTH_LIMITS = (40, 80, 200, 640, 2048)


def tau_naf(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Computes k P on a Koblitz curve with no doubling, and an addition for about one digit in
    w + 1. It takes the width-w tau-NAF of k modulo tau^m - 1, which is right for every P.

    The method is from Solinas, "Efficient Arithmetic on Koblitz Curves", whose tau is our phi.
    """
    width = choose_tau_width(group.facts, k, w)
    alpha = alpha_points(group, P, width)  # alpha[u // 2] is alpha_u P
    Q, run = group.zero, 0  # the maps since the last addition are taken as one power of tau
    for u in reversed(digits_of(group.facts, k, width)):
        run += 1
        if u:
            Q, run = group.frobenius(Q, run), 0
            Q = group.add(Q, alpha[u // 2]) if u > 0 else group.subtract(Q, alpha[-u // 2])
    return group.frobenius(Q, run)


def digits_of(facts: CurveFacts, k: int, width: int) -> list[int]:
    return tau_digits(facts.ring, reduction(facts)(k), width)


def obstacle(facts: CurveFacts) -> str | None:
    if facts.q == 2 and facts.degree > 1 and facts.is_ordinary_binary:
        return None
    return (
        "it needs a Koblitz curve: one over an extension of GF(2), with a1 = 1 and all a_i 0 or 1"
    )


def reduction(facts: CurveFacts) -> Callable[[int], Pair]:
    return facts.ring.reduction(facts.ring.full_modulus(facts.degree))


def choose_tau_width(facts: CurveFacts, k: int, w: SupportsIndex | None = None) -> int:
    if w is None:
        return 2 + sum(min(2 * k.bit_length(), facts.degree) > limit for limit in _WIDTH_LIMITS)
    return choose_width(k, w)


def alpha_points(group: Group, P: Any, width: int) -> list[Any]:
    """Computes alpha_u P, affine, for each odd u, with an addition for each and an inversion for
    each round."""
    ring = group.facts.ring
    points = scheduled_points(group, {(1, 0): P}, _schedule(ring, width))
    return [points[alpha] for alpha in representatives(ring, width)]


@lru_cache(maxsize=32)
def _schedule(ring: FrobeniusRing, width: int) -> list[Round]:
    """Finds rounds of sums, each of which joins the two halves of a tau-NAF."""
    wanted = set(representatives(ring, width))
    rounds: list[Round] = [{} for _ in range(width)]

    def term(digits: list[int]) -> Rotated:
        places = [i for i, digit in enumerate(digits) if digit]
        x, y = ring.evaluate(digits[places[0] :])
        sign = 1 if (x, y) in wanted or ((-x, -y) not in wanted and x > 0) else -1
        alpha = sign * x, sign * y
        sums = rounds[(len(places) - 1).bit_length()]
        if len(places) > 1 and alpha not in sums:
            own = [sign * digit for digit in digits[places[0] :]]
            cut = places[len(places) // 2] - places[0]
            sums[alpha] = term(own[:cut]), term([0] * cut + own[cut:])
        return sign, places[0], alpha

    for alpha in representatives(ring, width):
        term(tau_digits(ring, alpha, 2))
    return [sums for sums in rounds if sums]
