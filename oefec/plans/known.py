"""What has been established about a point, and what a plan may require of one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

# The values of `Plan.requires`.
NOTHING, TRACE_ZERO, PRIME_ORDER = "nothing", "trace zero", "prime order"
SUBGROUP = "subgroup"  # in place of PRIME_ORDER, where the curve's subgroup has composite order


class Known(NamedTuple):
    """Each is None until it has been found out. For an array, True holds for all its points."""

    trace_zero: bool | None = None
    in_subgroup: bool | None = None  # the order of the curve's subgroup kills the point

    def of_multiples(self) -> Known:
        """An element of Z[phi] keeps a point in each subgroup, but may also bring it into one."""
        return _without_denials(self)


UNKNOWN, OF_INFINITY = Known(), Known(True, True)


@cache  # of nine values, and quicker than making a tuple
def _without_denials(known: Known) -> Known:
    return Known(*(fact or None for fact in known))


@cache
def known_of_sum(first: Known, second: Known) -> Known:
    """Adding a member of a subgroup neither enters nor leaves it."""
    return Known(*(b if a else a if b else None for a, b in zip(first, second, strict=True)))


def known_of_all(parts: Iterable[Known]) -> Known:
    """What holds for each of them, and so for their sums and multiples."""
    return Known(*(all(column) or None for column in zip(OF_INFINITY, *parts, strict=True)))
