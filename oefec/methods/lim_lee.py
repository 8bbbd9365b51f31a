"""The Frobenius methods of Table 13 in Lim and Hwang, "Fast Implementation of Elliptic Curve
Arithmetic in GF(p^n)". The paper only names them; docs/field-arithmetic.md has the reconstruction.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, SupportsIndex

from oefec.integers.recoding.comb import RECODINGS, choose_groups, choose_recoding, places
from oefec.methods.cyclic_window import cyclic_window
from oefec.methods.frobenius_digits import digits_of, needed_trace, sum_columns
from oefec.methods.horner import Addend
from oefec.plans.group import Group


def signed_binary(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """No table: each column of bits, or minus its complement, a conjugate of P at a time."""
    return cyclic_window(group, P, k, table_size=0, reduce=reduce)


def _comb(
    share_inversions: bool,
    group: Group,
    P: Any,
    k: int,
    *,
    groups: Iterable[SupportsIndex] | None = None,
    recoding: str = "auto",
    reduce: str = "trace",
) -> Any:
    """A comb over the digits."""
    sizes = choose_groups(group.degree, groups)
    columns, dropped = RECODINGS[choose_recoding(sizes, recoding)](digits_of(group, k), sizes)
    T = needed_trace(group, P, reduce)
    table = _subset_sums(group, P, sizes, share_inversions)
    addends: list[list[Addend]] = [
        [(sign, 0, table[subset]) for sign, subset in column] for column in columns
    ]
    return sum_columns(group, addends, dropped, T)


lim_lee: partial[Any] = partial(_comb, False)  # Algorithm LL: an inversion for each entry
lim_lee_si: partial[Any] = partial(_comb, True)  # Algorithm LL-SI: simultaneous inversion


def _subset_sums(
    group: Group, P: Any, sizes: Sequence[int], share_inversions: bool
) -> dict[int, Any]:
    """2^h - h - 1 additions for a group of h. Each sum joins two halves, so all those of 2 points
    can share an inversion, then those of 3 and 4, and so on."""

    def level(subset: int) -> int:
        return (subset.bit_count() - 1).bit_length()

    table = {1 << i: group.frobenius(P, i) for i in range(group.degree)}
    subsets = (n << span.start for span in places(sizes) for n in range(1, 1 << len(span)))
    for _, members in groupby(sorted(filter(level, subsets), key=level), level):
        sums = list(members)
        for batch in [sums] if share_inversions else [[subset] for subset in sums]:
            halves = [(subset, _upper_half(subset)) for subset in batch]
            pairs = [(table[subset ^ upper], table[upper]) for subset, upper in halves]
            table.update(zip(batch, group.add_affine(pairs), strict=True))
    return table


def _upper_half(subset: int) -> int:
    for _ in range(subset.bit_count() // 2):
        subset &= subset - 1
    return subset
