"""The baselines, which apply to every curve."""

from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.naf import naf
from oefec.plans.group import Group

MAX_WIDTH = 14

# The widest scalar, in bits, for each width from 2: where the next table starts to pay for itself.
_WIDTH_LIMITS = (28, 48, 160, 768, 1536, 8192)


def binary(group: Group, P: Any, k: int) -> Any:
    """Computes k P from the highest bit down, with a doubling for each bit and an addition for
    each one. This is Algorithm 14.79 of the Handbook of Applied Cryptography, which Kobayashi,
    Hoshino and Aoki cite as the binary algorithm."""
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for bit in f"{abs(k):b}":
        run += 1
        if bit == "1":
            Q, run = group.double(Q, run), 0
            Q = group.add(Q, P) if k > 0 else group.subtract(Q, P)
    return group.double(Q, run)


def wnaf(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Computes k P over the width-w non-adjacent form of k, with an addition for about one bit in
    w + 1. The form is from Solinas, "Efficient Arithmetic on Koblitz Curves"."""
    width = choose_width(k, w)
    odd = odd_multiples(group, P, width)  # odd[u // 2] is u P
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for u in reversed(naf(k, width)):
        run += 1
        if u:
            Q, run = group.double(Q, run), 0
            Q = group.add(Q, odd[u // 2]) if u > 0 else group.subtract(Q, odd[-u // 2])
    return group.double(Q, run)


def choose_width(k: int, w: SupportsIndex | None = None) -> int:
    """Checks the width of a NAF, or takes the cheapest for a scalar of this length."""
    if w is None:
        return 2 + sum(k.bit_length() > limit for limit in _WIDTH_LIMITS)
    return integer(w, "the width w", least=2, most=MAX_WIDTH)


def odd_multiples(group: Group, P: Any, width: int) -> list[Any]:
    """Computes P, 3P, ..., (2^(width-1) - 1) P, and makes them affine with one inversion."""
    multiples = [P]
    twice = group.double(P) if width > 2 else group.zero
    while len(multiples) < 2 ** (width - 2):
        multiples.append(group.add(multiples[-1], twice))
    return list(group.normalise(multiples))
