"""How a window table is computed from P: each entry as the sum of two rotated earlier ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from oefec.recoding.window import WindowTable, rotations

Rotated: TypeAlias = tuple[int, int]  # (u, i) is phi^i of the point for u
Round: TypeAlias = dict[int, tuple[Rotated, Rotated]]

_SPLIT_SEARCH_WEIGHT = 10  # above this only the top bit is tried


@lru_cache(maxsize=64)
def build_schedule(table: WindowTable) -> list[Round]:
    """Rounds of sums, each using only earlier rounds, and each sum in the first that it can.

    The paper's tables take L sums, as an entry less its top bit is a rotation of an earlier one.
    Other tables may need points that are no entries.
    """
    m = table.m
    known: dict[int, Rotated] = {1 << i: (1, i) for i in range(m)}
    depth = {1: 0}
    rounds: list[Round] = []

    def latest(part: int, column: int) -> int:
        return max(depth[known[part][0]], depth[known[column ^ part][0]])

    def parts(column: int) -> list[int]:
        return [part for part in _parts(column) if part in known and column ^ part in known]

    for entry in table:
        pending = [entry]
        while pending:
            column = pending.pop()
            if column in known:
                continue
            if not (usable := parts(column)):
                pending += column, column ^ _top_bit(column)
                continue
            ready, part = min((latest(part, column), part) for part in usable)
            if ready == len(rounds):
                rounds.append({})
            rounds[ready][column] = known[column ^ part], known[part]
            depth[column] = ready + 1
            for i, rotated in enumerate(rotations(column, m)):
                known.setdefault(rotated, (column, i))
    return rounds


def _top_bit(column: int) -> int:
    return 1 << column.bit_length() - 1


def _parts(column: int) -> Iterator[int]:
    """Proper subsets of the bits that hold the top one."""
    top = _top_bit(column)
    subset = rest = column ^ top
    if column.bit_count() > _SPLIT_SEARCH_WEIGHT:
        subset = 0
        yield top
    while subset:
        subset = subset - 1 & rest
        yield top | subset
