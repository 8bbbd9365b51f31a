"""The shortest ways to write a column with a table's entries, rotated, added and subtracted.

1 + phi + ... + phi^(m-1) kills the points of trace zero, so vectors count only modulo (1, ..., 1),
and are normalised to end in 0. Pattern u m + i is phi^i of entry u, and term 2 p + s is (-1)^s
times pattern p.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from operator import sub
from typing import NamedTuple, Protocol

from oefec._base.arguments import one_of
from oefec._base.progress import progress
from oefec.integers.recoding import carries
from oefec.integers.recoding.carries import normalised, parity
from oefec.integers.recoding.signed import (
    AnyTable,
    SignedTable,
    rotate,
    searched_degree,
    searched_size,
)
from oefec.integers.recoding.window import (
    Term,
    Vector,
    WindowTable,
    as_vector,
    greedy_cover,
    vectors_of,
)


class CoverSearch(Protocol):
    """What `ReferenceCoverSearch` and its kernel both do."""

    def parity_total(self) -> int: ...
    def shortest(self, column: int) -> list[int]: ...
    def total(self, cutoff: int) -> int: ...
    def search(self, digits: Sequence[int], beam: int) -> list[list[int]]: ...


class Solver(NamedTuple):
    """The exhaustive searches over a table's columns, as one back end runs them."""

    new_cover_search: Callable[[Sequence[Vector]], CoverSearch]
    mean_greedy_length: Callable[[WindowTable], Fraction]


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


class ReferenceCoverSearch:
    """The reference of `CoverSearch`."""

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
        """Finds the first of the shortest lists of terms whose sum is this normalised column."""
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


@lru_cache(maxsize=16)
def cover_search(table: AnyTable, solver: Solver) -> CoverSearch:
    searched_degree(table.m)
    searched_size(table.L)
    return solver.new_cover_search(vectors_of(table))


def as_terms(table: AnyTable, numbers: Iterable[int], sign: int = 1, turn: int = 0) -> list[Term]:
    m = table.m
    return [
        Term(-sign if n % 2 else sign, (n // 2 + turn) % m, table[n // 2 // m]) for n in numbers
    ]


def optimal_cover(table: AnyTable, column: int, solver: Solver) -> list[Term]:
    """Writes a column with the fewest rotated entries of either sign. It rotates the cover of the
    least column of the orbit, so that a kernel can list them all."""
    search, side = cover_search(table, solver), -1 if column >> table.m - 1 else 1
    column = column if side > 0 else column ^ 2**table.m - 1
    least = min(orbit(column, table.m))
    sign, turn = orbit(least, table.m)[column]
    return as_terms(table, search.shortest(least), side * sign, turn)


def choose_cover_rule(table: AnyTable, rule: str) -> str:
    one_of(rule, ("auto", "greedy", "optimal"), "cover")
    is_signed = isinstance(table, SignedTable)
    if is_signed and rule == "greedy":
        raise ValueError('the greedy cover takes no signed table; use "optimal"')
    return rule if rule != "auto" else "optimal" if is_signed else "greedy"


def find_cover(table: AnyTable, column: int, rule: str, solver: Solver) -> list[Term]:
    if rule == "optimal" or isinstance(table, SignedTable):
        return optimal_cover(table, column, solver)
    return greedy_cover(table, column)
