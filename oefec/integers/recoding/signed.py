"""Window tables whose entries may also subtract conjugates."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

from oefec._base.arguments import integer, is_list_like, maybe_integer
from oefec._stored import Reduced, restores, stored
from oefec.integers.recoding.window import MAX_PATTERNS, EntryTable, Vector, WindowTable, as_vector

MAX_SEARCHED_DEGREE = 19  # a byte and a cover are kept for each of 2^(m-1) columns
MAX_SEARCHED_SIZE = 64


def rotate(vector: Vector, i: int) -> Vector:
    """phi^i of it, for 0 <= i < m."""
    return vector[len(vector) - i :] + vector[: len(vector) - i]


def signed_rotations(vector: Vector) -> dict[Vector, tuple[int, int]]:
    """Each with its first sign and rotation."""
    sides = (1, vector), (-1, tuple(-c for c in vector))
    turns = [(rotate(side, i), (sign, i)) for sign, side in sides for i in range(len(vector))]
    return dict(reversed(turns))


@restores("signed-table")
class SignedTable(EntryTable[Vector]):
    """A table for the cyclic window whose entries may subtract conjugates as well as add them.

    It is a sequence of entries. Each is a tuple of the coefficients of 1, phi, phi^2 and so on,
    which are -1, 0 or 1. Entry 0 stands for the point P itself, and is added if it is missing.

    Args:
        entries: At most 64 entries beside P. Each is a list of coefficients, or an integer whose
            bits are the coefficients. No entry may be a rotation of another or of its negative.
        m: The order of phi, which is at most 19.

    >>> SignedTable([[1, -1], 0b101], m=5)
    SignedTable([(1, 0, 0, 0, 0), (1, -1, 0, 0, 0), (1, 0, 1, 0, 0)], m=5)
    """

    def __init__(self, entries: Iterable[object], m: SupportsIndex) -> None:
        self._m = searched_degree(m)
        if not is_list_like(entries):
            raise TypeError("a table is a list of entries, each a list of coefficients")
        given = [self._read(entry) for entry in islice(entries, MAX_SEARCHED_SIZE + 2)]
        one = as_vector(1, self._m)
        self._entries = (one, *(entry for entry in given if entry != one))
        searched_size(self.L)
        owner: dict[Vector, Vector] = {}
        for entry in self._entries:
            if entry in owner:
                raise ValueError(
                    f"the table entries {owner[entry]} and {entry} are rotations of each other, "
                    "up to sign; keep one"
                )
            owner.update(dict.fromkeys(signed_rotations(entry), entry))

    def _read(self, entry: object) -> Vector:
        bits = maybe_integer(entry)
        if bits is not None:
            return as_vector(integer(bits, "a table entry", 1, 2**self._m - 1), self._m)
        if not is_list_like(entry):
            raise TypeError(f"a table entry is a list of coefficients, not {type(entry).__name__}")
        vector = [integer(c, "a coefficient", -1, 1) for c in islice(entry, self._m + 1)]
        if len(vector) > self._m or not any(vector):
            raise ValueError(f"a table entry has at most m = {self._m} coefficients, not all zero")
        return (*vector, *[0] * (self._m - len(vector)))

    def __reduce__(self) -> Reduced:
        return stored("signed-table", self._entries, self._m)


AnyTable: TypeAlias = WindowTable | SignedTable


def searched_degree(m: object) -> int:
    name = "for signed tables and searches, the degree m"
    return integer(m, name, least=2, most=MAX_SEARCHED_DEGREE)


def searched_size(L: object) -> int:
    name = "for signed tables and searches, the table size L"
    return integer(L, name, least=0, most=MAX_SEARCHED_SIZE)


def as_table(table: Iterable[Any], m: SupportsIndex | None) -> AnyTable:
    """A list of integers is a WindowTable, and one that holds a list is a SignedTable."""
    table = getattr(table, "table", table)  # of a search's result
    if isinstance(table, WindowTable | SignedTable):
        if m is not None and integer(m, "the degree m") != table.m:
            raise ValueError(f"the table is for m = {table.m}, not for m = {m}")
        return table
    if m is None:
        raise TypeError("a plain list of entries needs the degree: pass m=")
    entries: Any = list(islice(table, MAX_PATTERNS)) if is_list_like(table) else table
    is_signed = isinstance(entries, list) and any(map(is_list_like, entries))
    return SignedTable(entries, m) if is_signed else WindowTable(entries, m)
