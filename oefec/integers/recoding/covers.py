"""The shortest ways to write a column with a table's entries, rotated, added and subtracted.

1 + phi + ... + phi^(m-1) kills the points of trace zero, so vectors count only modulo (1, ..., 1),
and are normalised to end in 0. Pattern u m + i is phi^i of entry u, and term 2 p + s is (-1)^s
times pattern p.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from operator import sub
from typing import Any, SupportsIndex

from oefec._base.arguments import brief, integer, is_list_like, maybe_integer, one_of
from oefec._base.listing import bounded
from oefec._base.progress import progress
from oefec._core import IS_COMPILED
from oefec._core._native import ColumnKernel
from oefec.integers.recoding import carries
from oefec.integers.recoding.carries import normalised, parity
from oefec.integers.recoding.signed import (
    AnyTable,
    SignedTable,
    as_table,
    rotate,
    searched_degree,
    searched_size,
)
from oefec.integers.recoding.window import Term, Vector, as_vector


def orbit(column: int, m: int) -> dict[int, tuple[int, int]]:
    """The normalised columns that are sign * phi^i of this one, each with its first sign and i."""
    members: dict[int, tuple[int, int]] = {}
    sign = 1
    while column not in members:
        members[column] = sign, len(members)
        column <<= 1
        if column >> m - 1:
            column, sign = column ^ 2**m - 1, -sign
    return members


class Covers:
    """The reference of ColumnKernel."""

    def __init__(self, entries: Sequence[Vector]) -> None:
        self.m = m = len(entries[0])
        patterns = [normalised(rotate(entry, i)) for entry in entries for i in range(m)]
        self.parities = [*map(parity, patterns)]
        self.vectors = [tuple(sign * c for c in p) for p in patterns for sign in (1, -1)]
        # The fewest patterns that give each column modulo 2: a bound for its cover.
        self.distance, self._orbits = {0: 0}, [(0, 1)]
        for least, _ in self._orbits:
            for neighbour in (least ^ bits for bits in self.parities):
                if neighbour not in self.distance:
                    members = orbit(neighbour, m)
                    self.distance.update(dict.fromkeys(members, self.distance[least] + 1))
                    self._orbits.append((min(members), len(members)))

    def parity_total(self) -> int:
        return sum(self.distance.values())

    def shortest(self, column: int) -> list[int]:
        """The first of the shortest lists of terms whose sum is this normalised column."""
        vector = as_vector(column, self.m)
        return next(terms for n in count() for terms in self._sums(vector, column, n, 0))

    def _sums(self, vector: Vector, bits: int, length: int, first: int) -> Iterator[list[int]]:
        if not length and not any(vector):
            yield []
        for term in range(first, len(self.vectors)):
            if self.distance[less := bits ^ self.parities[term // 2]] < length:
                rest = tuple(map(sub, vector, self.vectors[term]))
                yield from ([term, *terms] for terms in self._sums(rest, less, length - 1, term))

    def total(self, cutoff: int) -> int:
        """The length of all those lists, or, once that passes the cutoff, a bound that does."""
        total = self.parity_total()
        with progress("Covering", len(self._orbits)) as advance:
            for least, size in self._orbits:
                if total <= cutoff:
                    total += size * (len(self.shortest(least)) - self.distance[least])
                advance(1)
        return total

    def search(self, digits: Sequence[int], beam: int) -> list[list[int]]:
        return carries.search(self, digits, beam)


def new_covers(entries: Sequence[Vector], backend: str) -> Covers | ColumnKernel:
    return ColumnKernel(entries) if backend == "native" and IS_COMPILED else Covers(entries)


@lru_cache(maxsize=16)
def covers_of(table: AnyTable, backend: str) -> Covers | ColumnKernel:
    searched_degree(table.m)
    searched_size(table.L)
    return new_covers(table._vectors, backend)


def as_terms(table: AnyTable, numbers: Iterable[int], sign: int = 1, turn: int = 0) -> list[Term]:
    m = table.m
    return [
        Term(-sign if n % 2 else sign, (n // 2 + turn) % m, table[n // 2 // m]) for n in numbers
    ]


def optimal_cover(table: AnyTable, column: int, backend: str = "native") -> list[Term]:
    """That of the least column of the orbit, rotated, so that a kernel can list them all."""
    covers, side = covers_of(table, backend), -1 if column >> table.m - 1 else 1
    column = column if side > 0 else column ^ 2**table.m - 1
    least = min(orbit(column, table.m))
    sign, turn = orbit(least, table.m)[column]
    return as_terms(table, covers.shortest(least), side * sign, turn)


def choose_cover(table: AnyTable, method: str) -> str:
    one_of(method, ("auto", "greedy", "optimal"), "cover")
    is_signed = isinstance(table, SignedTable)
    if is_signed and method == "greedy":
        raise ValueError('the greedy cover takes no signed table; use "optimal"')
    return method if method != "auto" else "optimal" if is_signed else "greedy"


def cover_with(table: AnyTable, column: int, method: str, backend: str = "native") -> list[Term]:
    if method == "optimal" or isinstance(table, SignedTable):
        return optimal_cover(table, column, backend)
    return table._cover(column)


def cover(
    column: SupportsIndex | Iterable[SupportsIndex],
    table: Iterable[Any],
    *,
    m: SupportsIndex | None = None,
    method: str = "auto",
) -> list[Term]:
    """Writes a column (an integer, or its m bits with phi^0 first) as rotated table entries.

    "greedy" is the paper's way: heaviest first, with a column of more than m/2 bits taken as minus
    its complement. "optimal" has the fewest terms of any signs; it is a signed table's default.

    >>> from oefec import window_table
    >>> cover([0, 1, 1, 0, 1, 1, 0], window_table(m=7, L=3))
    [Term(sign=-1, rotation=6, entry=3), Term(sign=-1, rotation=3, entry=1)]
    """
    number = maybe_integer(column)
    if number is None:
        if not is_list_like(column):
            raise TypeError(
                f"a column is an integer or a list of bits, not {type(column).__name__}"
            )
        bits = [integer(bit, "a bit of the column", 0, 1) for bit in bounded(column, "bits")]
        number = sum(bit << i for i, bit in enumerate(bits))
        m = len(bits) if m is None else m
    entries = as_table(table, m)
    if not 0 <= number < 1 << entries.m:
        raise ValueError(f"{brief(number)} is not a column of m = {entries.m} bits")
    return cover_with(entries, number, choose_cover(entries, method))
