"""Montgomery's ladder on whole points. In x-only coordinates plans/ladder.py runs its plan."""

from typing import Any

from oefec.plans.group import Group


def montgomery_ladder(group: Group, P: Any, k: int) -> Any:
    """Computes k P with one addition and one doubling for each bit after the first. The points S
    and T always differ by P, so their abscissas alone determine that of their sum.

    It is printed in section 2.4 of Lim and Hwang, "Fast Implementation of Elliptic Curve
    Arithmetic in GF(p^n)".
    """
    if not k:
        return group.zero
    S, T = P, group.double(P)
    for k_i in f"{abs(k):b}"[1:]:
        total = group.add(S, T)
        if k_i == "0":
            S, T = group.double(S), total
        else:
            S, T = total, group.double(T)
    return S if k > 0 else group.negate(S)
