"""Montgomery's ladder on whole points. In x-only coordinates plans/ladder.py runs its plan."""

from typing import Any

from oefec._base.progress import progress
from oefec.plans.group import Group


def montgomery_ladder(group: Group, P: Any, k: int) -> Any:
    """Keeps nP and (n + 1) P: one addition and one doubling for each bit after the first."""
    if not k:
        return group.zero
    rungs = [P, group.double(P)]
    with progress("Recording the plan", k.bit_length()) as advance:
        for bit in map(int, f"{abs(k):b}"[1:]):
            rungs[1 - bit], rungs[bit] = group.add(*rungs), group.double(rungs[bit])
            advance(1)
    return rungs[0] if k > 0 else group.negate(rungs[0])
