"""Dimitrov, Imbert and Mishra, "Efficient and Secure Elliptic Curve Point Multiplication using
Double-Base Chains"."""

from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.double_base import double_base_chain
from oefec.methods.double_and_add import odd_multiples
from oefec.plans.group import Group

_MAX_WIDTH = 8  # each link tries every digit


def double_base(group: Group, P: Any, k: int, *, w: SupportsIndex = 2) -> Any:
    """Computes k P from k as a sum of terms u 2^a 3^b, whose exponents never grow, so that the
    terms share their doublings and triplings. Each u is odd and below 2^(w - 1) in size."""
    width = integer(w, "the width w", least=2, most=_MAX_WIDTH)
    odd = odd_multiples(group, P, width)  # odd[u // 2] is u P
    Q = group.zero
    for doublings, triplings, u in double_base_chain(k, width):
        for _ in range(triplings):
            Q = group.triple(Q)
        Q = group.double(Q, doublings)
        if u:
            Q = group.add(Q, odd[u // 2]) if u > 0 else group.subtract(Q, odd[-u // 2])
    return Q
