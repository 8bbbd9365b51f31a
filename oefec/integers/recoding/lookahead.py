"""Carries between columns, chosen from a table by one look at the next column.

The terms of a column need to match it only modulo 2, and what they miss is carried upwards. So a
column has several shortest covers, each with every choice of signs, and each of these changes the
next column in its own way. carries.py searches through them for all the columns together. Here each
column takes the one that leaves the cheapest next column. Terms are numbered as in covers.py.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, islice

from oefec.integers.recoding.carries import (
    SPARE_COLUMNS,
    covers_modulo_2,
    halved,
    normalised,
    parity,
    plain_columns,
    signings,
)
from oefec.integers.recoding.covers import ReferenceCoverSearch, orbit
from oefec.integers.recoding.signed import AnyTable, searched_degree, searched_size
from oefec.integers.recoding.window import as_vector, vectors_of

CHOICES = 16  # kept for each column; twice as many would save about half an addition

_Choices = dict[int, Sequence[int]]  # covers, each under the bits that it flips in the next column


class CarryTables:
    """What a window table offers each normalised column. It is found when it is first needed."""

    def __init__(self, table: AnyTable) -> None:
        self.m = searched_degree(table.m)
        searched_size(table.L)
        self.patterns = ReferenceCoverSearch(vectors_of(table))
        self.choices, self.outlook = cache(self._choices), cache(self._outlook)
        self._own_choices = cache(self._first_covers)

    def _first_covers(self, column: int) -> _Choices:
        """The first shortest covers whose carries differ."""
        shortest = covers_modulo_2(self.patterns, column, self.patterns.distance[column], 0)
        vector, found = as_vector(column, self.m), _Choices()
        for terms in chain.from_iterable(map(signings, islice(shortest, CHOICES))):
            found.setdefault(parity(halved(self.patterns, vector, terms)), terms)
            if len(found) == CHOICES:
                break
        return found

    def _choices(self, column: int) -> _Choices:
        """Those of the least column of the orbit, rotated. Where the column is the complement of
        that rotation, each carry differs by the column itself."""
        m, least = self.m, min(orbit(column, self.m))
        sign, turn = orbit(least, m)[column]
        found = _Choices()
        for carry, terms in self._own_choices(least).items():
            bits = (carry << turn | carry >> m - turn) % 2**m ^ (column if sign < 0 else 0)
            found[min(bits, bits ^ 2**m - 1)] = [
                n - n % (2 * m) + (n + 2 * turn) % (2 * m) for n in terms
            ]
        return found

    def _outlook(self, column: int) -> tuple[int, int]:
        """A column is better if it needs fewer terms, and then if it offers more choices."""
        return self.patterns.distance[column], -len(self._own_choices(min(orbit(column, self.m))))


carry_tables = lru_cache(maxsize=16)(CarryTables)


def look_ahead(tables: CarryTables, digits: Sequence[int]) -> list[list[int]]:
    """Finds few terms for each column of the digits, from the lowest up. The terms need to match
    their column only modulo 2, and carry the rest into the next. Of a column's shortest covers, it
    takes the first that leaves the next column with the best outlook.

    The carries nearly always die out within a column or two. Otherwise plain bits finish the work.
    """
    rest, columns = normalised(digits), list[list[int]]()
    most = (max(digits) - min(digits)).bit_length() + SPARE_COLUMNS
    while any(rest) and len(columns) < most:
        choices, above = tables.choices(parity(rest)), parity(tuple(c >> 1 for c in rest))
        outlooks = {carry: tables.outlook(above ^ carry) for carry in choices}
        carry = min(outlooks, key=outlooks.__getitem__)
        columns.append([*choices[carry]])
        rest = halved(tables.patterns, rest, choices[carry])
    return columns + plain_columns(rest)
