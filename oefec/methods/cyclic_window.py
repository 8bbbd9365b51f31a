"""Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over OEF"."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec.integers.recoding.covers import choose_cover, cover_with
from oefec.integers.recoding.matches import best_table_size
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.signed import MAX_SEARCHED_DEGREE, AnyTable, as_table
from oefec.integers.recoding.window import (
    Term,
    WindowTable,
    bit_columns,
    table_of_at_most,
    vectors_of,
    window_table,
)
from oefec.methods.frobenius_digits import digits_of, needed_trace, sum_columns
from oefec.methods.horner import Addend, scheduled_points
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
    """k P from the base-phi digits of k, a column of their bits at a time. The paper's method
    is that with `reduce="trace"` and the greedy cover."""
    window = choose_table(group.facts, table_size, table)
    rule = choose_cover(window, cover)
    digits = digits_of(group, k)
    columns = bit_columns([digit - min(digits) for digit in digits])
    terms = [cover_with(window, column, rule, group.facts.solver) for column in columns]
    return sum_terms(group, P, digits, window, terms, reduce)


def sum_terms(
    group: Group, P: Any, digits: list[int], table: AnyTable, columns: list[list[Term]], reduce: str
) -> Any:
    """The columns add up to the digits, but for one number that all of them lack."""
    vectors = dict(zip(table, vectors_of(table), strict=True))
    dropped = digits[0] - sum(
        sign * vectors[entry][-i] << j
        for j, terms in enumerate(columns)
        for sign, i, entry in terms
    )
    T = needed_trace(group, P, reduce)
    Q = table_points(group, P, table)
    addends: list[list[Addend]] = [
        [(sign, i, Q[entry]) for sign, i, entry in terms] for terms in columns
    ]
    return sum_columns(group, addends, dropped, T)


def table_points(group: Group, P: Any, table: AnyTable) -> dict[Any, Any]:
    return scheduled_points(group, {table[0]: P}, build_schedule(table))


def choose_table(
    facts: CurveFacts,
    table_size: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
) -> AnyTable:
    """By default the table with the fewest additions, by equation (7) or a fit to it."""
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
    """An entry for each so many bits of all the digits."""
    m = facts.degree
    return table_of_at_most(m, min(m * facts.q.bit_length() // bits_per_entry, _LARGEST_DEFAULT))
