"""Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves over OEF"."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from oefec.methods.engine import Engine
from oefec.methods.frobenius_digits import digits_of, needed_trace, sum_columns
from oefec.methods.group import Group
from oefec.methods.horner import Addend
from oefec.recoding.matches import optimal_table_size
from oefec.recoding.schedule import build_schedule
from oefec.recoding.window import (
    WindowTable,
    as_table,
    bit_columns,
    is_heavy,
    table_of_at_most,
    window_table,
)

MAX_TABLE_SIZE = 2**14
_LARGEST_DEFAULT = 64  # the optimum is flat, and m (L + 1) patterns of m bits are kept
_OPTIMISED_DEGREE = 19  # the paper's range; beyond it the search takes seconds and more


def cyclic_window(
    group: Group,
    P: Any,
    k: int,
    *,
    table_size: SupportsIndex | None = None,
    table: Iterable[SupportsIndex] | None = None,
    reduce: str = "trace",
) -> Any:
    """k P from the base-phi digits of k, a column of their bits at a time. The paper's method
    is that with `reduce="trace"`."""
    window = choose_table(group.curve._engine, table_size, table)
    digits = digits_of(group, k)
    least = min(digits)
    columns = bit_columns([digit - least for digit in digits])
    dropped = least + sum(is_heavy(column, group.degree) << j for j, column in enumerate(columns))

    T = needed_trace(group, P, reduce)
    Q = table_points(group, P, window)
    addends: list[list[Addend]] = [
        [(sign, i, Q[entry]) for sign, i, entry in window._cover(column)] for column in columns
    ]
    return sum_columns(group, addends, dropped, T)


def table_points(group: Group, P: Any, table: WindowTable) -> dict[int, Any]:
    """The point of each entry: one affine addition each, and one inversion a round."""
    points = {1: P}
    for sums in build_schedule(table):
        pairs = [
            (group.frobenius(points[u], i), group.frobenius(points[v], j))
            for (u, i), (v, j) in sums.values()
        ]
        points.update(zip(sums, group.add_affine(pairs), strict=True))
    return points


def choose_table(
    engine: Engine,
    table_size: SupportsIndex | None = None,
    table: Iterable[SupportsIndex] | None = None,
) -> WindowTable:
    """By default the table with the fewest additions, by equation (7) or a fit to it."""
    m, bits = engine.degree, engine.q.bit_length()
    if table is not None and table_size is not None:
        raise TypeError("give table_size= or table=, not both")
    if table is not None:
        chosen = as_table(table, m)
    elif table_size is not None:
        chosen = window_table(m=m, L=table_size)
    elif m <= _OPTIMISED_DEGREE:
        chosen = table_of_at_most(m, optimal_table_size(m=m, bits=bits))
    else:
        chosen = _fitted_table(engine, 26)
    if chosen.L > MAX_TABLE_SIZE:
        raise ValueError(f"the method's table size is limited to {MAX_TABLE_SIZE:,}")
    return chosen


def fastest_table(engine: Engine) -> WindowTable:
    """Larger than the table with the fewest additions: its own additions share inversions, and
    so cost about half as much as those of the main loop."""
    return _fitted_table(engine, 16)


def _fitted_table(engine: Engine, bits_per_entry: int) -> WindowTable:
    """An entry for each so many bits of all the digits."""
    m = engine.degree
    return table_of_at_most(m, min(m * engine.q.bit_length() // bits_per_entry, _LARGEST_DEFAULT))
