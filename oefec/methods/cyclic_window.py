"""Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over OEF"."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec.integers.recoding.covers import choose_cover_rule, find_cover
from oefec.integers.recoding.matches import best_table_size
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.signed import MAX_SEARCHED_DEGREE, AnyTable, as_table
from oefec.integers.recoding.window import (
    WindowTable,
    bit_columns,
    table_of_at_most,
    window_table,
)
from oefec.methods.conjugates import scheduled_points, signed_conjugate
from oefec.methods.frobenius_digits import TRACE, digits_of, dropped_from, needed_trace, with_trace
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

MAX_TABLE_SIZE = 2**14
_LARGEST_DEFAULT = 64  # the optimum is flat, and m (L + 1) patterns of m bits are kept
_OPTIMISED_DEGREE = 19  # the paper's range; beyond it the search takes seconds and more


def cyclic_window(
    group: Group,
    P: Any,
    k: int,
    *,
    table_size: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
    cover: str = "auto",
    reduce: str = "trace",
) -> Any:
    """Computes k P from the base-phi digits c_i of k. Bit j of all the digits is a column, which is
    covered by rotations of the table's entries u. As phi^m = 1, a window may wrap round the
    column's end, and each costs one addition of phi^i Q_u. All the digits share their doublings.

    It is section 3 and Figure 4 of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for
    Elliptic Curves over OEF". Their method is that with the greedy cover and `reduce="trace"`,
    which takes the trace T of P to be zero.
    """
    entries = choose_table(group.facts, table_size, table)
    rule = choose_cover_rule(entries, cover)

    # Step 1 expands k. The least digit is taken from all of them, so that none is negative.
    c = digits_of(group, k)
    columns = [
        find_cover(entries, column, rule, group.facts.solver)
        for column in bit_columns([c_i - min(c) for c_i in c])
    ]

    # Step 2 is the online precomputation.
    T = needed_trace(group, P, reduce)
    Q = table_points(group, P, entries)
    if T is not group.zero:
        Q[TRACE] = group.normalise(T)
        columns = with_trace(group, columns, dropped_from(c, entries, columns))

    # Step 3 is the main computation.
    R, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for terms in reversed(columns):
        run += 1
        for sign, i, u in terms:
            R, run = group.double(R, run), 0
            R = group.add(R, signed_conjugate(group, sign, i, Q[u]))
    return group.double(R, run)


def table_points(group: Group, P: Any, table: AnyTable) -> dict[Any, Any]:
    """Computes Q_u = (u_0 + u_1 phi + ... + u_(m-1) phi^(m-1)) P for each entry u of the table."""
    return scheduled_points(group, {table[0]: P}, build_schedule(table))


def choose_table(
    facts: CurveFacts,
    table_size: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
) -> AnyTable:
    """Checks the table that was asked for. The default has the fewest additions, by equation (7)
    or a fit to it."""
    m, bits = facts.degree, facts.q.bit_length()
    if table is not None and table_size is not None:
        raise TypeError("give table_size= or table=, not both")
    if table is not None:
        chosen = as_table(table, m)
    elif table_size is not None:
        chosen = window_table(m=m, L=table_size)
    elif m <= _OPTIMISED_DEGREE:
        chosen = table_of_at_most(m, best_table_size(m, bits, facts.solver))
    else:
        chosen = fitted_table(facts, 26)
    if chosen.L > MAX_TABLE_SIZE:
        raise ValueError(f"the method's table size is limited to {MAX_TABLE_SIZE:,}")
    return chosen


def fastest_options(facts: CurveFacts) -> dict[str, Any]:
    """The table is larger than that with the fewest additions: its own additions share inversions,
    and so cost about half as much as those of the main loop. Optimal covers gain little
    beyond L = 11, or for m = 11 beyond L = 6."""
    m, size = facts.degree, fitted_table(facts, 16).L
    if m > MAX_SEARCHED_DEGREE or size < 4:  # short tables have long covers, which are slow to list
        return {"table": table_of_at_most(m, size), "cover": "greedy"}
    return {"table": table_of_at_most(m, min(size, 6 if m == 11 else 11)), "cover": "optimal"}


def fitted_table(facts: CurveFacts, bits_per_entry: int) -> WindowTable:
    """Returns the paper's table with an entry for each so many bits of all the digits."""
    m = facts.degree
    return table_of_at_most(m, min(m * facts.q.bit_length() // bits_per_entry, _LARGEST_DEFAULT))
