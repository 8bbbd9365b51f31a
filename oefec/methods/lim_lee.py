"""The Frobenius methods of Table 13 in Lim and Hwang, "Fast Implementation of Elliptic Curve
Arithmetic in GF(p^n)". The paper only names them; docs/field-arithmetic.md has the reconstruction.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, SupportsIndex

from oefec.integers.recoding.comb import RECODINGS, Comb, choose_groups, choose_recoding, places
from oefec.integers.recoding.window import Term, bit_columns, is_heavy
from oefec.methods.conjugates import signed_conjugate
from oefec.methods.frobenius_digits import TRACE, digits_of, needed_trace, with_trace
from oefec.plans.group import Group


def signed_binary(group: Group, P: Any, k: int, *, reduce: str = "trace") -> Any:
    """Computes k P from the base-phi digits of k with no table. Bit j of all the digits is a
    column, and each of its ones adds a conjugate of P. Where most are ones, each zero subtracts a
    conjugate instead, because the sum T of all the conjugates is zero.

    This is our reading of "signed binary" in Table 13 of Lim and Hwang, "Fast Implementation of
    Elliptic Curve Arithmetic in GF(p^n)", which names the method and does not print it.
    """
    m, c = group.degree, digits_of(group, k)
    columns, dropped = [], min(c)
    for j, column in enumerate(bit_columns([c_i - min(c) for c_i in c])):
        if is_heavy(column, m):
            columns.append([Term(-1, i, 1) for i in range(m) if not column >> i & 1])
            dropped += 2**j
        else:
            columns.append([Term(1, i, 1) for i in range(m) if column >> i & 1])

    T, Q = needed_trace(group, P, reduce), {1: P}
    if T is not group.zero:
        Q[TRACE] = group.normalise(T)
        columns = with_trace(group, columns, dropped)

    R, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for terms in reversed(columns):
        run += 1
        for sign, i, u in terms:
            R, run = group.double(R, run), 0
            R = group.add(R, signed_conjugate(group, sign, i, Q[u]))
    return group.double(R, run)


def lim_lee(
    group: Group,
    P: Any,
    k: int,
    *,
    groups: Iterable[SupportsIndex] | None = None,
    recoding: str = "auto",
    reduce: str = "trace",
) -> Any:
    """Computes k P by Lim and Lee's comb over the base-phi digits of k. The m conjugates of P are
    split into groups, and a table holds the sum of each subset of a group. So a column of the
    digits' bits takes at most one addition for each group.

    This is our reading of "Alg. LL" in Table 13 of Lim and Hwang, "Fast Implementation of Elliptic
    Curve Arithmetic in GF(p^n)", which names the method and does not print it.
    """
    sizes = choose_groups(group.degree, groups)
    comb = RECODINGS[choose_recoding(sizes, recoding)](digits_of(group, k), sizes)
    T = needed_trace(group, P, reduce)
    return _run_comb(group, comb, subset_sums(group, P, sizes), T)


def lim_lee_si(
    group: Group,
    P: Any,
    k: int,
    *,
    groups: Iterable[SupportsIndex] | None = None,
    recoding: str = "auto",
    reduce: str = "trace",
) -> Any:
    """Computes k P by the comb of "lim-lee", with simultaneous inversion in its table.

    This is our reading of "Alg. LL-SI" in Table 13 of Lim and Hwang, "Fast Implementation of
    Elliptic Curve Arithmetic in GF(p^n)", which names the method and does not print it.
    """
    sizes = choose_groups(group.degree, groups)
    comb = RECODINGS[choose_recoding(sizes, recoding)](digits_of(group, k), sizes)
    T = needed_trace(group, P, reduce)
    return _run_comb(group, comb, simultaneous_subset_sums(group, P, sizes), T)


def _run_comb(group: Group, comb: Comb, S: dict[int, Any], T: Any) -> Any:
    """Adds up the columns from the highest down, where S holds the sum of each subset."""
    columns = [[Term(sign, 0, subset) for sign, subset in column] for column in comb.columns]
    if T is not group.zero:
        S[TRACE] = group.normalise(T)
        columns = with_trace(group, columns, comb.dropped)

    R, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for terms in reversed(columns):
        run += 1
        for sign, _, subset in terms:
            R, run = group.double(R, run), 0
            R = group.add(R, S[subset]) if sign > 0 else group.subtract(R, S[subset])
    return group.double(R, run)


def subset_sums(group: Group, P: Any, sizes: Sequence[int]) -> dict[int, Any]:
    """Computes the affine sum of each subset of each group, where bit i stands for phi^i P. A
    group of h takes 2^h - h - 1 additions, each with its own inversion."""
    S = {1 << i: group.frobenius(P, i) for i in range(group.degree)}
    for subset in _subsets(sizes):
        low, high = _halves(subset)
        [S[subset]] = group.add_affine([(S[low], S[high])])
    return S


def simultaneous_subset_sums(group: Group, P: Any, sizes: Sequence[int]) -> dict[int, Any]:
    """Computes the affine sum of each subset of each group, where bit i stands for phi^i P. All
    the sums of 2 points share an inversion, then those of 3 and 4, and so on."""
    S = {1 << i: group.frobenius(P, i) for i in range(group.degree)}
    for _, of_one_level in groupby(_subsets(sizes), _level):
        subsets = list(of_one_level)
        pairs = [(S[low], S[high]) for low, high in map(_halves, subsets)]
        S.update(zip(subsets, group.add_affine(pairs), strict=True))
    return S


def _subsets(sizes: Sequence[int]) -> list[int]:
    """Lists the subsets of two or more within a group, each after its halves."""
    subsets = (n << span.start for span in places(sizes) for n in range(1, 1 << len(span)))
    return sorted(filter(_level, subsets), key=_level)


def _level(subset: int) -> int:
    return (subset.bit_count() - 1).bit_length()


def _halves(subset: int) -> tuple[int, int]:
    high = subset
    for _ in range(subset.bit_count() // 2):
        high &= high - 1
    return subset ^ high, high
