"""Window tables and the cover of a column: sections 3 and 4.1 of Kobayashi, Hoshino and Aoki.

A column, like a table entry, is an m-bit integer whose bit i is the coefficient of phi^i.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar, overload

from propcache.api import cached_property

from oefec._base.arguments import MAX_FIELD_BITS, brief, integer, is_list_like
from oefec._stored import Reduced, restores, stored

MAX_PATTERNS = 2**21  # m (L + 1): room for the whole table up to m = 22


Vector: TypeAlias = tuple[int, ...]  # the m coefficients, constant first
_Entry = TypeVar("_Entry")


def as_vector(column: int, m: int) -> Vector:
    return tuple(column >> i & 1 for i in range(m))


def rotations(column: int, m: int) -> list[int]:
    """Returns phi^i of the column, for each i below m."""
    twice, mask = column << m | column, (1 << m) - 1
    return [twice >> shift & mask for shift in range(m, 0, -1)]


def is_heavy(column: int, m: int) -> bool:
    """Tells whether the cover takes the complement instead."""
    return 2 * column.bit_count() > m


@restores("term")
class Term(NamedTuple):
    """One term of a `cover`, which stands for sign * phi^rotation * Q.

    Attributes:
        sign: 1 or -1.
        rotation: The power of phi.
        entry: The table's entry whose point is Q, in the form that the table holds it.

    >>> import oefec
    >>> oefec.cover(0b0110, oefec.window_table(m=7, L=1))
    [Term(sign=1, rotation=1, entry=3)]
    """

    sign: int
    rotation: int
    entry: Any  # as its table holds it

    def __reduce__(self) -> Reduced:
        return stored("term", *self)


class EntryTable(Sequence[_Entry]):
    """What tables of bits and signed tables share."""

    _m: int
    _entries: tuple[_Entry, ...]

    @property
    def m(self) -> int:
        """The order of phi, which is the number of places in an entry."""
        return self._m

    @property
    def L(self) -> int:
        """The number of precomputed points, which is the number of entries other than P."""
        return len(self._entries) - 1

    @overload
    def __getitem__(self, index: int) -> _Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[_Entry]: ...
    def __getitem__(self, index: int | slice) -> _Entry | Sequence[_Entry]:
        return self._entries[index]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[_Entry]:
        return iter(self._entries)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, EntryTable):
            return self._m == other.m and self._entries == tuple(other)
        return self._entries == tuple(other) if isinstance(other, list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._entries)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._entries)}, m={self._m})"

    def _repr_latex_(self) -> str:
        def powers(vector: Vector) -> str:
            names = ((c, rf"\phi^{{{i}}}" if i else "1") for i, c in enumerate(vector) if c)
            text = " ".join(f"{'+' if c > 0 else '-'} {name}" for c, name in names)
            return text.removeprefix("+ ")

        return r"$\{" + r",\ ".join(map(powers, vectors_of(self))) + r"\}$"


def vectors_of(table: EntryTable[Any]) -> tuple[Vector, ...]:
    """Each entry as its m coefficients."""
    return tuple(as_vector(entry, table.m) if isinstance(entry, int) else entry for entry in table)


@restores("window-table")
class WindowTable(EntryTable[int]):
    """A table for the cyclic window, as a sequence of integers.

    Bit i of an entry is the coefficient of phi^i, so 0b11 stands for the point P + phi P. Entry 0
    is 1, for P itself, and is added if it is missing. The entries are sorted by how many bits they
    have set. Among those with equally many, the greedy `cover` tries the last first.

    Args:
        entries: Integers of m bits, with at most m/2 bits set. No entry may be a rotation of
            another.
        m: The order of phi.

    >>> table = WindowTable([0b111, 0b11], m=7)
    >>> table, table.L
    (WindowTable([1, 3, 7], m=7), 2)
    """

    def __init__(self, entries: Iterable[SupportsIndex], m: SupportsIndex) -> None:
        self._m = _degree(m)
        if not is_list_like(entries):
            raise TypeError("a table is a list of integers, each with bit i set for phi^i")
        given = [integer(u, "a table entry") for u in islice(entries, MAX_PATTERNS)]
        self._entries = tuple(sorted(given if 1 in given else [1, *given], key=int.bit_count))
        _check_size(len(self._entries) - 1, self._m)
        owner: dict[int, int] = {}
        for entry in self._entries:
            if not 0 < entry < 1 << self._m:
                raise ValueError(f"the table entry {brief(entry)} is not a non-zero {m}-bit column")
            if is_heavy(entry, self._m):
                raise ValueError(
                    f"the table entry {entry:#b} has more than m/2 bits set, so no column would "
                    "use it; give its complement"
                )
            if entry in owner:
                raise ValueError(
                    f"the table entries {owner[entry]:#b} and {entry:#b} are rotations of each "
                    "other; keep one"
                )
            owner.update(dict.fromkeys(rotations(entry, self._m), entry))

    def __reduce__(self) -> Reduced:
        return stored("window-table", self._entries, self._m)


@lru_cache(maxsize=16)
def greedy_patterns(table: WindowTable) -> dict[int, tuple[int, int]]:
    """Lists each distinct rotated entry with its rotation and entry: by weight from the heaviest,
    then by rotation, and then from the last entry to the first."""
    patterns: dict[int, tuple[int, int]] = {}
    for _, of_one_weight in groupby(reversed(table), int.bit_count):
        entries = list(of_one_weight)
        by_rotation = zip(*(rotations(entry, table.m) for entry in entries), strict=True)
        for rotation, rotated in enumerate(by_rotation):
            for bits, entry in zip(rotated, entries, strict=True):
                patterns.setdefault(bits, (rotation, entry))
    return patterns


def greedy_cover(table: WindowTable, column: int) -> list[Term]:
    """Writes a column as a sum of rotated entries phi^i u, taking the heaviest that fit first. A
    column of more than m/2 ones is minus its complement, because 1 + phi + ... + phi^(m-1) kills
    the points of trace zero.

    It is the inner loop of Figure 4 in Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for
    Elliptic Curves over OEF". The order of the patterns is reconstructed from their Table 2.
    """
    sign, patterns, terms = 1, greedy_patterns(table), []
    if is_heavy(column, table.m):
        sign, column = -1, column ^ (1 << table.m) - 1
    for bits in patterns:
        if column & bits == bits:  # the column includes the pattern
            terms.append(Term(sign, *patterns[bits]))
            column ^= bits
            if not column:
                break
    return terms


def _degree(m: object) -> int:
    return integer(m, "the degree m", least=2, most=MAX_FIELD_BITS)


def _check_size(size: int, m: int) -> None:
    if m * (size + 1) > MAX_PATTERNS:
        raise ValueError(f"for m = {m} a table is limited to L = {MAX_PATTERNS // m - 1:,}")


def _walk(m: int) -> Iterator[int]:
    """Yields each light odd column that is no rotation of an earlier one or of its complement."""
    seen: set[int] = set()
    for column in range(1, 1 << m, 2):
        if column not in seen and not is_heavy(column, m):
            yield column
            seen.update(rotations(column, m))
            if 2 * column.bit_count() == m:  # other complements are heavy
                seen.update(rotations(column ^ (1 << m) - 1, m))


@lru_cache(maxsize=64)
def table_of_at_most(m: int, size: int) -> WindowTable:
    """Builds the table with L = size, or the whole table if that is smaller. Its entries are the
    least vectors that differ by more than a rotation and a complement, sorted by weight.

    It is section 4.1 of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves
    over OEF".
    """
    return WindowTable(sorted(islice(_walk(m), size + 1)), m)


def window_table(*, m: SupportsIndex, L: SupportsIndex | None = None) -> WindowTable:
    """Returns the `WindowTable` of Kobayashi, Hoshino and Aoki.

    Args:
        m: The order of phi.
        L: The number of points beside P. By default the table is complete.

    >>> window_table(m=7, L=3)
    WindowTable([1, 3, 5, 7], m=7)
    """
    degree = _degree(m)
    if L is None:
        _check_size(2**degree // (2 * degree) - 1, degree)
        return table_of_at_most(degree, 2**degree)
    size = integer(L, "the table size L", least=0)
    _check_size(min(size, 2**degree // (2 * degree)), degree)
    table = table_of_at_most(degree, min(size, 2**degree))
    if size > table.L:
        raise ValueError(
            f"for m = {degree} the table size L is at most {table.L}, not {brief(size)}"
        )
    return table


def bit_columns(digits: Sequence[int]) -> list[int]:
    """Bit i of column j is bit j of digit i, for non-negative digits."""
    return [
        sum((digit >> j & 1) << i for i, digit in enumerate(digits))
        for j in range(max(digits).bit_length())
    ]
