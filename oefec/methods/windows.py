"""Window methods whose table is affine, and built a level at a time with one inversion each."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.naf import naf, naf_blocks
from oefec.methods.double_and_add import MAX_WIDTH
from oefec.plans.group import Group

DEFAULT_W = 4


def signed_window(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Computes k P from the points P_i = i P for odd i below 2^w, which it adds or subtracts. Its
    digits are those of the NAF of width w + 1, so a window follows every w + 2 bits on average.

    It is the signed window algorithm of section 2.4 of Lim and Hwang, "Fast Implementation of
    Elliptic Curve Arithmetic in GF(p^n)". Their equation (1) is its cost.
    """
    w = signed_window_w(w)
    P_ = levelled_multiples(group, P, range(1, 2**w, 2))
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for i in reversed(naf(k, w + 1)):
        run += 1
        if i:
            Q, run = group.double(Q, run), 0
            Q = group.add(Q, P_[i]) if i > 0 else group.subtract(Q, P_[-i])
    return group.double(Q, run)


def sliding_window(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Computes k P over the width-w NAF by the steps Y <- 2^i Y + v P, where v is the value of a
    window and i is its distance from the one before. Each 2^i Y is one run of doublings.

    It is described in sections 3.2 and 4 of Adachi and Hirata, "Refined Computations for Points of
    the Form 2^k P Based on Montgomery Trick".
    """
    w = adachi_hirata_w(w)
    table = levelled_multiples(group, P, range(1, 2 ** (w - 1), 2))
    Y, i = group.zero, 0
    for v in reversed(naf(k, w)):
        i += 1
        if v:
            Y, i = group.double(Y, i), 0
            Y = group.add(Y, table[v]) if v > 0 else group.subtract(Y, table[-v])
    return group.double(Y, i)


def two_w_ary(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Computes k P by the steps Y <- 2^w Y + v P, where v is the value of a block of w digits of
    the plain NAF. The last block may be shorter, and a block of zeros keeps its own run.

    It is the 2^w-ary method of section 4 of Adachi and Hirata, "Refined Computations for Points of
    the Form 2^k P Based on Montgomery Trick".
    """
    w = adachi_hirata_w(w)
    table = block_multiples(group, P, w)
    Y = group.zero
    for length, v in naf_blocks(k, w):
        Y = group.double(Y, length)
        if v:
            Y = group.add(Y, table[v]) if v > 0 else group.subtract(Y, table[-v])
    return Y


def adachi_hirata_w(w: SupportsIndex | None = None) -> int:
    """Checks their w, which is the width of the NAF, or the length of a block."""
    return integer(DEFAULT_W if w is None else w, "the width w", least=2, most=MAX_WIDTH)


def signed_window_w(w: SupportsIndex | None = None) -> int:
    """Checks Lim and Hwang's w, which is one less than the width of the NAF."""
    return integer(DEFAULT_W if w is None else w, "the width w", least=1, most=MAX_WIDTH - 1)


def block_multiples(group: Group, P: Any, w: int) -> dict[int, Any]:
    """Computes v P for each v from 1 to the value of the block 1010..., in that order."""
    return levelled_multiples(group, P, range(1, 2 ** (w + 1) // 3 + 1))


def levelled_odd_multiples(group: Group, P: Any, width: int) -> list[Any]:
    """Computes P, 3P, ..., (2^(width-1) - 1) P."""
    odd = range(1, 2 ** (width - 1), 2)
    table = levelled_multiples(group, P, odd)
    return [table[n] for n in odd]


def levelled_multiples(group: Group, P: Any, wanted: Iterable[int]) -> dict[int, Any]:
    """Computes n P, affine, for each n that is wanted. Level j adds 2^(j-1) P to earlier entries,
    and so gives the multiples in (2^(j-1), 2^j] with one inversion. With n, its rest below the top
    bit must be wanted too."""
    table, pending, half = {1: P}, set(wanted) - {1}, 1
    while pending:
        level = {n for n in pending if n <= 2 * half}
        pending -= level
        numbers = sorted(level | {2 * half} if pending else level)
        sums = group.add_affine([(table[half], table[n - half]) for n in numbers])
        table.update(zip(numbers, sums, strict=True))
        half *= 2
    return table
