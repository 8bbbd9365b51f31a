"""The search for the best window table, which Kobayashi, Hoshino and Aoki leave open.

A table must cost one addition an entry, so it is grown an entry at a time, as the sum or difference
of two rotated earlier ones. While a size has few enough tables, all of them grow on, and the best
is proved to be so. After that only the best few do.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import gcd
from operator import add
from typing import SupportsIndex, TypeAlias

from oefec._base.arguments import integer, one_of, random_source
from oefec._base.progress import progress
from oefec._stored import Reduced, restores, stored
from oefec.backends.windows import FASTEST_SOLVER
from oefec.integers.recoding.best_tables import recorded_table, records
from oefec.integers.recoding.matches import least_average, least_terms
from oefec.integers.recoding.signed import (
    MAX_SEARCHED_SIZE,
    SignedTable,
    searched_degree,
    searched_size,
    signed_rotations,
)
from oefec.integers.recoding.window import Vector, as_vector, table_of_at_most, vectors_of
from oefec.methods.window_search import DEFAULT_BEAM

COVER_RULES = ("optimal", "carrying")
_Entries: TypeAlias = tuple[Vector, ...]  # without P
_SAMPLES = 200  # scalars for each table that carries


@restores("found-table")
@dataclass(frozen=True)
class FoundTable:
    """A table for the cyclic window method, as `find_table` and `best_tables` return it.

    Attributes:
        table: The `SignedTable`, which `Point.multiply` takes as `table=`.
        cover: "optimal" or "carrying", the use for which the table was chosen.
        average: The mean number of terms, and so of additions, for each bit of a digit. It is exact
            for "optimal", and the mean of a sample for "carrying".
        lower_bound: A value below which no table of this size can bring the average.
        is_proved: Whether it is proved that no table of the family does better.
        family: The tables that were searched, in words.

    >>> import oefec
    >>> found = oefec.find_table(m=7, L=1)
    >>> found.table.L, found.average, found.lower_bound, found.is_proved
    (1, Fraction(119, 64), Fraction(7, 4), True)
    """

    table: SignedTable
    cover: str
    average: Fraction
    lower_bound: Fraction
    is_proved: bool
    family: str

    def total(self, bits: int) -> Fraction:
        """Returns the mean number of additions in k * P, including those that build the table.

        Args:
            bits: The length of one digit, which is that of the subfield's size.

        >>> import oefec
        >>> float(oefec.find_table(m=7, L=3).total(29))
        45.875
        """
        return _total(self.cover, self.table.L, self.average, bits)

    def __reduce__(self) -> Reduced:
        return stored("found-table", *vars(self).values())


def _total(rule: str, size: int, average: Fraction, bits: int) -> Fraction:
    """Equation (7) takes the first column as free, and the search counts it less one addition."""
    return size + ((bits - 1) * average if rule == "optimal" else bits * average - 1)


def _family(signed: bool) -> str:
    return (
        f"tables with coefficients {'-1, 0 and 1' if signed else '0 and 1'}, whose every entry is "
        "one addition or subtraction away from rotations of earlier ones"
    )


class TableSearch:
    """Yields the best table of each size, from L = 0."""

    def __init__(
        self, m: int, rule: str, bits: int, signed: bool, exhaustive: int, beam: int, seed: int
    ) -> None:
        self._m, self._rule, self._bits, self._signed = m, rule, bits, signed
        self._exhaustive, self._beam = exhaustive, beam
        self._one, rng = as_vector(1, m), random_source(seed)
        self._samples = [[rng.getrandbits(bits) for _ in range(m)] for _ in range(2 * _SAMPLES)]
        self._sums, self._images = cache(self._find_sums), cache(self._find_images)

    def __iter__(self) -> Iterator[FoundTable]:
        level: set[_Entries] = {()}
        is_whole = True
        for size in range(MAX_SEARCHED_SIZE + 1):
            ranked = self._rank(level, size)
            yield self._report(*ranked[0], is_whole)
            is_whole = is_whole and len(level) * (size + 1) ** 2 * self._m // 2 <= self._exhaustive
            level = self._grow(level if is_whole else [entries for _, entries in ranked], size + 1)
            if not level:
                return

    def lower_bound(self, size: int) -> Fraction:
        patterns = self._m * (size + 1)
        if self._rule == "optimal":
            return least_average(self._m, patterns)
        return least_terms(2 ** (self._bits * (self._m - 1)), patterns, self._bits + 1) / self._bits

    def _grow(self, tables: Iterable[_Entries], size: int) -> set[_Entries]:
        """The paper's table joins in, so that the search never does worse."""
        papers = vectors_of(table_of_at_most(self._m, size))[1:]
        grown = {self._canonical(papers)} if len(papers) == size else set()
        with progress(f"Listing tables of size {size}") as advance:
            for entries in tables:
                pairs = combinations_with_replacement((self._one, *entries), 2)
                sums = set[Vector]().union(*(self._sums(*pair) for pair in pairs))
                grown.update(self._canonical((*entries, u)) for u in sums - {self._one, *entries})
                advance(1)
        return grown

    def _find_sums(self, u: Vector, v: Vector) -> set[Vector]:
        sums = (tuple(map(add, u, turned)) for turned in signed_rotations(v))
        return {
            self._images(total)[0]
            for total in sums
            if max(map(abs, total)) == 1 and (self._signed or not min(total) < 0 < max(total))
        }

    def _find_images(self, entry: Vector) -> list[Vector]:
        """Under each phi -> phi^a, which keeps the length of every cover; each as the one that
        stands for its rotations and their negatives."""
        m = self._m
        images = (tuple(entry[a * i % m] for i in range(m)) for a in range(1, m) if gcd(a, m) == 1)
        return [
            min((v for v in signed_rotations(image) if v[0] > 0), key=_reading_order)
            for image in images
        ]

    def _canonical(self, entries: _Entries) -> _Entries:
        return max(tuple(sorted(image)) for image in zip(*map(self._images, entries), strict=True))

    def _rank(self, level: set[_Entries], size: int) -> list[tuple[int, _Entries]]:
        """The best few with their terms. Covers modulo 2 bound the optimal ones from below, and
        choose the tables on which a sample is spent."""
        ranked: list[tuple[int, _Entries]] = []
        with progress(f"Comparing tables of size {size}", 2 * len(level)) as advance:
            bounds = []
            for entries in level:
                bounds.append(
                    (FASTEST_SOLVER.new_cover_search((self._one, *entries)).parity_total(), entries)
                )
                advance(1)
            bounds.sort(key=lambda bound: (bound[0], hash(bound[1])))
            for index, (bound, entries) in enumerate(bounds):
                cutoff = ranked[-1][0] - 1 if len(ranked) == self._beam else 2**62
                if self._rule == "carrying":
                    if index == 4 * self._beam:
                        break
                    terms = self._sampled_terms(entries, self._samples[:_SAMPLES])
                elif bound > cutoff:
                    break
                else:
                    terms = FASTEST_SOLVER.new_cover_search((self._one, *entries)).total(cutoff)
                insort(ranked, (terms, entries), key=lambda item: item[0])
                del ranked[self._beam :]
                advance(1)
        return ranked

    def _sampled_terms(self, entries: _Entries, samples: list[list[int]]) -> int:
        search = FASTEST_SOLVER.new_cover_search((self._one, *entries))
        return sum(
            len(terms) for digits in samples for terms in search.search(digits, DEFAULT_BEAM)
        )

    def _report(self, terms: int, entries: _Entries, is_whole: bool) -> FoundTable:
        bound, is_exact = self.lower_bound(len(entries)), self._rule == "optimal"
        if is_exact:
            average = Fraction(terms, 2 ** (self._m - 1))
        else:  # on other scalars than those that chose it
            terms = self._sampled_terms(entries, self._samples[_SAMPLES:])
            average = Fraction(terms, _SAMPLES * self._bits)
        table = SignedTable(sorted(entries, key=_reading_order), self._m)
        is_proved = is_exact and (is_whole or average == bound)
        return FoundTable(table, self._rule, average, bound, is_proved, _family(self._signed))


def _reading_order(entry: Vector) -> tuple[list[int], Vector]:
    return [abs(c) for c in reversed(entry)], entry


def find_table(
    *,
    m: SupportsIndex,
    L: SupportsIndex | None = None,
    bits: SupportsIndex | None = None,
    cover: str = "optimal",
    signed: bool = True,
    exhaustive: SupportsIndex = 50_000,
    width: SupportsIndex = 8,
    seed: SupportsIndex = 0,
) -> FoundTable:
    """Searches for the table with which the cyclic window method takes the fewest additions.

    It searches the tables whose every entry is the sum or the difference of two rotated earlier
    entries, and returns a `FoundTable`.

    Args:
        m: The degree of the extension, at most 19.
        L: The size of the table, not counting the point itself. By default the search finds the
            best size for `bits`.
        bits: The length of one digit, at most 64. It is needed without `L`, and for "carrying".
        cover: "optimal" judges a table for the method "cyclic-window" with optimal covers.
            "carrying" judges it for "cyclic-window-search", on a random sample of scalars.
        signed: Whether one entry may have coefficients of both signs.
        exhaustive: A size that has up to about this many tables is searched completely.
        width: For larger sizes, how many of the best tables are extended by another entry.
        seed: The seed of the sample for "carrying".

    >>> import oefec
    >>> found = oefec.find_table(m=7, L=3)
    >>> found.average, found.is_proved
    (Fraction(49, 32), True)
    """
    one_of(cover, COVER_RULES, "cover")
    if bits is None and (L is None or cover == "carrying"):
        raise TypeError('find_table needs bits=, unless it is given L= and the "optimal" cover')
    size = None if L is None else searched_size(L)
    length = 1 if bits is None else integer(bits, "bits", least=1, most=64)
    search = TableSearch(
        searched_degree(m),
        cover,
        length,
        bool(signed),
        integer(exhaustive, "exhaustive", least=0),
        integer(width, "width", least=1),
        integer(seed, "seed"),
    )
    if size is None:
        return _cheapest(search, cover, length)
    for found in search:
        if size == found.table.L:
            return found
    raise ValueError(f"for m = {m} the family's tables end at L = {found.table.L}")


def _cheapest(search: TableSearch, rule: str, bits: int) -> FoundTable:
    """Stops once counting rules out all larger sizes, or three sizes in a row have lost."""
    seen: list[FoundTable] = []
    for found in search:
        seen.append(found)
        best = min(seen, key=lambda found: found.total(bits))
        larger = range(len(seen), int(best.total(bits)) + 1)
        is_open = any(
            _total(rule, size, search.lower_bound(size), bits) < best.total(bits) for size in larger
        )
        if not is_open or len(seen) > best.table.L + 3:
            break
    is_proved = not is_open and all(
        found.is_proved or _total(rule, size, found.lower_bound, bits) >= best.total(bits)
        for size, found in enumerate(seen)
    )
    return FoundTable(best.table, rule, best.average, best.lower_bound, is_proved, best.family)


def best_tables(*, m: SupportsIndex, cover: str = "optimal") -> list[FoundTable]:
    """Returns the best known tables for the cyclic window method, which come with oefec.

    The list has a `FoundTable` for each size from L = 0. It is empty for a degree that has none.

    Args:
        m: The degree of the extension. There are tables for 7, 11, 13, 17 and 19.
        cover: "optimal" or "carrying", as for `find_table`.

    >>> import oefec
    >>> float(oefec.best_tables(m=11)[6].average)
    1.9...
    """
    one_of(cover, COVER_RULES, "cover")
    degree = integer(m, "the degree m")
    return [
        FoundTable(
            recorded_table(degree, cover, size),
            cover,
            Fraction(record["average"]),
            Fraction(record["lower_bound"]),
            record["is_proved"],
            _family(record["signed"]),
        )
        for size, record in records(degree, cover).items()
    ]
