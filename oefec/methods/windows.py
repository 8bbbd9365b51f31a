"""Window methods whose table is affine, and built a level at a time with one inversion each."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec._base.progress import progress
from oefec.integers.recoding.naf import naf, naf_blocks
from oefec.methods.double_and_add import MAX_WIDTH, naf_columns
from oefec.methods.horner import horner
from oefec.plans.group import Group

DEFAULT_WIDTH = 4


def signed_window(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Lim and Hwang, section 2.4: odd digits below 2^w, which are those of the width-(w+1) NAF."""
    return sliding_window(group, P, k, w=signed_width(w) + 1)


def sliding_window(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Adachi and Hirata, section 4: the width-w NAF, with each gap one run of doublings."""
    width = window_width(w)
    return horner(group, naf_columns(levelled_odd_multiples(group, P, width), naf(k, width)))


def two_w_ary(group: Group, P: Any, k: int, *, w: SupportsIndex | None = None) -> Any:
    """Adachi and Hirata, section 4: the NAF in blocks of w digits, with one run for each."""
    width = window_width(w)
    table = levelled_multiples(group, P, range(1, 2 ** (width + 1) // 3 + 1))
    total, blocks = group.zero, naf_blocks(k, width)
    with progress("Recording the plan", len(blocks)) as advance:
        for length, value in blocks:
            total = group.double(total, length)
            if value:
                total = (group.add if value > 0 else group.subtract)(total, table[abs(value)])
            advance(1)
    return total


def window_width(w: SupportsIndex | None = None) -> int:
    return integer(DEFAULT_WIDTH if w is None else w, "the width w", least=2, most=MAX_WIDTH)


def signed_width(w: SupportsIndex | None = None) -> int:
    return integer(DEFAULT_WIDTH if w is None else w, "the width w", least=1, most=MAX_WIDTH - 1)


def levelled_odd_multiples(group: Group, P: Any, width: int) -> list[Any]:
    """P, 3P, ..., (2^(width-1) - 1) P."""
    odd = range(1, 2 ** (width - 1), 2)
    table = levelled_multiples(group, P, odd)
    return [table[n] for n in odd]


def levelled_multiples(group: Group, P: Any, wanted: Iterable[int]) -> dict[int, Any]:
    """Level j adds 2^(j-1) P to earlier entries, for the multiples in (2^(j-1), 2^j]. So with n,
    its rest below the top bit must be wanted too."""
    table, pending, half = {1: P}, set(wanted) - {1}, 1
    while pending:
        level = {n for n in pending if n <= 2 * half}
        pending -= level
        numbers = sorted(level | {2 * half} if pending else level)
        sums = group.add_affine([(table[half], table[n - half]) for n in numbers])
        table.update(zip(numbers, sums, strict=True))
        half *= 2
    return table
