"""The trace of a point."""

from typing import Any

from oefec.plans.group import Group


def trace(group: Group, P: Any) -> Any:
    """Computes (1 + phi + ... + phi^(m-1)) P by the binary addition chain for m."""
    total, terms = P, 1
    for bit in f"{group.degree:b}"[1:]:
        total = group.add(total, group.frobenius(total, terms))
        terms *= 2
        if bit == "1":
            total = group.add(total, group.frobenius(P, terms))
            terms += 1
    return total
