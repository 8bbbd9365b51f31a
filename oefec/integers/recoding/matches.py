"""A(L, m), the mean length of a cover, and the best table size: sections 4.3 to 4.5 of Kobayashi,
Hoshino and Aoki."""

from array import array
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import comb
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, one_of
from oefec._base.progress import progress
from oefec._core import IS_COMPILED
from oefec._core._native import count_matches
from oefec.fields.factory import BACKENDS
from oefec.integers.recoding.covers import choose_cover, covers_of
from oefec.integers.recoding.signed import as_table
from oefec.integers.recoding.window import EntryTable, WindowTable, table_of_at_most, window_table

MAX_EXHAUSTIVE_DEGREE = 29
_BLOCK = 64  # columns that the kernel covers together
_PATTERN_TESTS_PER_CALL = 2**23  # at most a tenth of a second, for Ctrl-C


def average_matches(
    *,
    L: SupportsIndex | None = None,
    m: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
    cover: str = "auto",
    backend: str = "native",
) -> Fraction:
    """The exact mean number of terms in the cover, over all 2^m columns, for the paper's table of
    size L or for your own. `cover` is a method of `oefec.cover`.

    >>> average_matches(L=1, m=5)
    Fraction(5, 4)
    """
    one_of(backend, BACKENDS, "backend")
    if (L is None) == (table is None) or (table is None and m is None):
        raise TypeError("average_matches takes L= and m=, or table=")
    degree = _exhaustive_degree(table.m if m is None and isinstance(table, EntryTable) else m)
    entries = window_table(m=degree, L=L) if table is None else as_table(table, m)
    if choose_cover(entries, cover) == "optimal" or not isinstance(entries, WindowTable):
        return Fraction(covers_of(entries, backend).total(degree << degree), 2 ** (degree - 1))
    return _native_average(entries) if backend == "native" else _reference_average(entries)


def _exhaustive_degree(m: object) -> int:
    if m is None:
        raise TypeError("a plain list of entries needs the degree: pass m=")
    return integer(m, "the degree m of an exhaustive search", least=2, most=MAX_EXHAUSTIVE_DEGREE)


def _reference_average(table: WindowTable) -> Fraction:
    columns, total = 1 << table.m, 0
    with progress(f"A({table.L}, {table.m})", columns) as advance:
        for column in range(columns):
            total += len(table._cover(column))
            advance(1)
    return Fraction(total, columns)


@lru_cache(maxsize=256)
def _native_average(table: WindowTable) -> Fraction:
    if not IS_COMPILED:
        return _reference_average(table)
    patterns = array("I", table._patterns).tobytes()
    columns, total = 1 << table.m, 0
    blocks = -(-columns // _BLOCK)
    stride = _PATTERN_TESTS_PER_CALL >> len(table._patterns).bit_length()  # a power of two
    with progress(f"A({table.L}, {table.m})", blocks) as advance:
        for first in range(0, blocks, stride):
            total += count_matches(table.m, patterns, first, min(first + stride, blocks))
            advance(stride)
    return Fraction(total, columns)


def total_additions(table: WindowTable, bits: int) -> Fraction:
    """Equation (7): T(L) = L + (n' - 1) A(L, m), for digits of n' bits."""
    return table.L + (bits - 1) * _native_average(table)


def optimal_table_size(*, m: SupportsIndex, bits: SupportsIndex) -> int:
    """The least L that minimises T(L) = L + (bits - 1) A(L, m).

    >>> optimal_table_size(m=11, bits=16)
    6
    """
    return _optimal_size(_exhaustive_degree(m), integer(bits, "bits", least=1, most=4096))


@lru_cache(maxsize=256)
def _optimal_size(m: int, bits: int) -> int:
    best_size, best = 0, total_additions(table_of_at_most(m, 0), bits)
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
            if (total := total_additions(table, bits)) < best:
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
