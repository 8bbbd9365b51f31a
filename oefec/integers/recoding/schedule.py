"""How a window table is computed from P: each entry as the sum of two rotated earlier ones."""

from collections.abc import Iterator
from functools import lru_cache
from operator import sub
from typing import Any, TypeAlias

from oefec.integers.recoding.signed import AnyTable, SignedTable, signed_rotations
from oefec.integers.recoding.window import Vector, WindowTable, rotations

Rotated: TypeAlias = tuple[int, int, Any]  # (sign, i, u) is sign * phi^i of the point for u
Round: TypeAlias = dict[Any, tuple[Rotated, Rotated]]

_SPLIT_SEARCH_WEIGHT = 10  # above this only the top bit is tried


@lru_cache(maxsize=64)
def build_schedule(table: AnyTable) -> list[Round]:
    """Rounds of sums, each using only earlier rounds, and each sum in the first that it can.

    The paper's tables take L sums, as an entry less its top bit is a rotation of an earlier one.
    Other tables may need points that are no entries.
    """
    return _signed_schedule(table) if isinstance(table, SignedTable) else _schedule_of_bits(table)


def _signed_schedule(table: SignedTable) -> list[Round]:
    known: dict[Vector, Rotated] = {}
    made, pending = table[:1], list(table[1:])
    rounds: list[Round] = []
    while pending:
        for u in made:
            known.update({v: (sign, i, u) for v, (sign, i) in signed_rotations(u).items()})
        pending, sums = [u for u in pending if u not in made], Round()
        for u in pending:
            splits = ((v, tuple(map(sub, u, v))) for v in known)
            if pair := next(((known[a], known[b]) for a, b in splits if b in known), None):
                sums[u] = pair
        if sums:
            rounds.append(sums)
        elif pending:  # a helper: the last one, less its top coefficient
            top = max(i for i, c in enumerate(pending[-1]) if c)
            pending.append((*pending[-1][:top], *[0] * (table.m - top)))
        made = list(sums)
    return rounds


def _schedule_of_bits(table: WindowTable) -> list[Round]:
    m = table.m
    known: dict[int, Rotated] = {1 << i: (1, i, 1) for i in range(m)}
    depth = {1: 0}
    rounds: list[Round] = []

    def latest(part: int, column: int) -> int:
        return max(depth[known[part][2]], depth[known[column ^ part][2]])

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
                known.setdefault(rotated, (1, i, column))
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
