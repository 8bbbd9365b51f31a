"""A(L, m), the mean length of a cover, and the best table size: sections 4.3 to 4.5 of Kobayashi,
Hoshino and Aoki."""

from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import comb

from oefec._base.progress import progress
from oefec.integers.recoding.covers import Solver
from oefec.integers.recoding.window import WindowTable, greedy_cover, table_of_at_most


def mean_greedy_length(table: WindowTable) -> Fraction:
    """Computes A(L, m) of Table 2, from the cover of every column."""
    columns, total = 1 << table.m, 0
    with progress(f"A({table.L}, {table.m})", columns) as advance:
        for column in range(columns):
            total += len(greedy_cover(table, column))
            advance(1)
    return Fraction(total, columns)


def total_additions(table: WindowTable, bits: int, solver: Solver) -> Fraction:
    """Computes equation (7), T(L) = L + (n' - 1) A(L, m), for digits of n' bits."""
    return table.L + (bits - 1) * solver.mean_greedy_length(table)


@lru_cache(maxsize=256)
def best_table_size(m: int, bits: int, solver: Solver) -> int:
    """Finds the least L that minimises T(L)."""
    best_size, best = 0, total_additions(table_of_at_most(m, 0), bits, solver)
    with progress(f"Searching for the best table size, m = {m}") as advance:
        for size in count(1):
            # No table beats one term for each column that is not empty or full.
            if size + (bits - 1) * Fraction(2**m - 2, 2**m) >= best:
                break
            advance(1)
            if size + (bits - 1) * least_average(m, m * (size + 1)) >= best:
                continue
            table = table_of_at_most(m, size)
            if size > table.L:
                break
            if (total := total_additions(table, bits, solver)) < best:
                best_size, best = size, total
    return best_size


def least_average(m: int, patterns: int) -> Fraction:
    """A bound for every cover: modulo 2, j patterns give at most 2 C(patterns, j) columns."""
    left, total = 2**m, 0
    for terms in range(m):
        left = max(0, left - 2 * comb(patterns, terms))
        total += left
    return Fraction(total, 2**m)


def least_terms(scalars: int, patterns: int, columns: int) -> Fraction:
    """The same for the mean over so many scalars, to four decimals: there are C(n + j - 1, j)
    ways to choose j terms, where n counts both signs of each pattern in each column."""
    left, total, choices = scalars, 0, 2 * patterns * columns
    for terms in count():
        left -= comb(choices + terms - 1, terms)
        if left <= 0:
            break
        total += left
    return Fraction(total * 10**4 // scalars, 10**4)
