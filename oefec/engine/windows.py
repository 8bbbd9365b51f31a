"""The public calls on window tables: covers, their mean length, and the best size."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsIndex

from oefec._base.arguments import brief, integer, is_list_like, maybe_integer, one_of
from oefec._base.listing import bounded
from oefec.backends.choice import BACKENDS
from oefec.backends.windows import FASTEST_SOLVER, REFERENCE_SOLVER
from oefec.integers.recoding.covers import choose_cover_rule, cover_search, find_cover
from oefec.integers.recoding.matches import best_table_size
from oefec.integers.recoding.signed import as_table
from oefec.integers.recoding.window import EntryTable, Term, WindowTable, window_table

MAX_EXHAUSTIVE_DEGREE = 29


def cover(
    column: SupportsIndex | Iterable[SupportsIndex],
    table: Iterable[Any],
    *,
    m: SupportsIndex | None = None,
    method: str = "auto",
) -> list[Term]:
    """Writes a column of bits as a sum of rotated table entries, and returns a `Term` for each.

    The cyclic window method writes a scalar as m digits in base phi, the Frobenius map. A column
    holds the same bit of each digit, and each term costs one addition of points. The sum is taken
    modulo 1 + phi + ... + phi^(m-1).

    Args:
        column: An integer whose bit i is the coefficient of phi^i, or the list of those m bits.
        table: A `WindowTable`, a `SignedTable`, or a list of entries.
        m: The number of bits in a column. It is needed only if neither the column nor the table
            shows it.
        method: "greedy" is the way of Kobayashi, Hoshino and Aoki. It takes the entries with the
            most bits first, and writes a column of more than m/2 ones as minus its complement.
            "optimal" finds the fewest terms of any signs. "auto" is optimal for a `SignedTable`,
            and otherwise greedy.

    >>> from oefec import cover, window_table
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
    return find_cover(entries, number, choose_cover_rule(entries, method), FASTEST_SOLVER)


def average_matches(
    *,
    L: SupportsIndex | None = None,
    m: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
    cover: str = "auto",
    backend: str = "native",
) -> Fraction:
    """Returns the exact mean number of terms that `cover` needs, over all 2^m columns.

    This is A(L, m) in the paper of Kobayashi, Hoshino and Aoki. Give either `L` and `m`, or
    `table`.

    Args:
        L: The size of the paper's table, not counting the point itself.
        m: The number of bits in a column, which is the degree of the extension, from 2 to 29.
        table: Your own table, as `cover` takes it.
        cover: "greedy", "optimal" or "auto", as for the `method` of `oefec.cover`.
        backend: "native" for the compiled search, or "python" for the readable reference.

    >>> import oefec
    >>> oefec.average_matches(L=1, m=5)
    Fraction(5, 4)
    """
    one_of(backend, BACKENDS, "backend")
    if (L is None) == (table is None) or (table is None and m is None):
        raise TypeError("average_matches takes L= and m=, or table=")
    degree = _exhaustive_degree(table.m if m is None and isinstance(table, EntryTable) else m)
    entries = window_table(m=degree, L=L) if table is None else as_table(table, m)
    solver = FASTEST_SOLVER if backend == "native" else REFERENCE_SOLVER
    if choose_cover_rule(entries, cover) == "optimal" or not isinstance(entries, WindowTable):
        return Fraction(cover_search(entries, solver).total(degree << degree), 2 ** (degree - 1))
    return solver.mean_greedy_length(entries)


def optimal_table_size(*, m: SupportsIndex, bits: SupportsIndex) -> int:
    """Returns the size of the table with which the cyclic window takes the fewest additions.

    That is the least L that minimises L + (bits - 1) A(L, m), where A is `average_matches`. The
    search takes minutes or more from m = 23.

    Args:
        m: The degree of the extension, from 2 to 29.
        bits: The length of one digit, which is that of the subfield's size.

    >>> import oefec
    >>> oefec.optimal_table_size(m=11, bits=16)
    6
    """
    length = integer(bits, "bits", least=1, most=4096)
    return best_table_size(_exhaustive_degree(m), length, FASTEST_SOLVER)


def _exhaustive_degree(m: object) -> int:
    if m is None:
        raise TypeError("a plain list of entries needs the degree: pass m=")
    return integer(m, "the degree m of an exhaustive search", least=2, most=MAX_EXHAUSTIVE_DEGREE)
