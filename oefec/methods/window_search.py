"""The cyclic window with the freedom of signs, and of carries between columns."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.best_tables import recorded_table, records
from oefec.integers.recoding.carries import MAX_BEAM
from oefec.integers.recoding.covers import as_terms, cover_search
from oefec.integers.recoding.lookahead import carry_tables, look_ahead
from oefec.integers.recoding.signed import MAX_SEARCHED_DEGREE, AnyTable
from oefec.methods.conjugates import signed_conjugate
from oefec.methods.cyclic_window import choose_table, fitted_table, table_points
from oefec.methods.frobenius_digits import TRACE, digits_of, dropped_from, needed_trace, with_trace
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

DEFAULT_BEAM = 16


def cyclic_window_search(
    group: Group,
    P: Any,
    k: int,
    *,
    table_size: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
    beam: SupportsIndex = DEFAULT_BEAM,
    reduce: str = "trace",
) -> Any:
    """Computes k P as the cyclic window does, with fewer additions for a longer recoding. The terms
    of a column need to match it only modulo 2, since what they miss is carried into the next. A
    beam search chooses them for all the columns together.

    No paper prints this method; docs/window-search.md describes it.
    """
    entries = choose_searched_table(group.facts, table_size, table)
    search = cover_search(entries, group.facts.solver).search
    c = digits_of(group, k)
    found = search(c, integer(beam, "the beam", least=1, most=MAX_BEAM))
    return sum_of_columns(group, P, c, entries, found, reduce)


def cyclic_window_lookahead(
    group: Group,
    P: Any,
    k: int,
    *,
    table_size: SupportsIndex | None = None,
    table: Iterable[Any] | None = None,
    reduce: str = "trace",
) -> Any:
    """Computes k P as the cyclic window does, with fewer additions for a recoding by table
    lookups. The terms of a column need to match it only modulo 2, since what they miss is carried
    into the next. A table lists several such covers for each column, and the one is taken that
    leaves the cheapest next column.

    No paper prints this method; docs/window-search.md describes it.
    """
    entries = choose_lookahead_table(group.facts, table_size, table)
    c = digits_of(group, k)
    return sum_of_columns(group, P, c, entries, look_ahead(carry_tables(entries), c), reduce)


def sum_of_columns(
    group: Group, P: Any, c: list[int], entries: AnyTable, found: list[list[int]], reduce: str
) -> Any:
    """Takes steps 2 and 3 of the cyclic window, for the terms that were found for the digits c."""
    columns = [as_terms(entries, numbers) for numbers in found]
    T = needed_trace(group, P, reduce)
    Q = table_points(group, P, entries)
    if T is not group.zero:
        Q[TRACE] = group.normalise(T)
        columns = with_trace(group, columns, dropped_from(c, entries, columns))

    R, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for terms in reversed(columns):
        run += 1
        for sign, i, u in terms:
            R, run = group.double(R, run), 0
            R = group.add(R, signed_conjugate(group, sign, i, Q[u]))
    return group.double(R, run)


def obstacle(facts: CurveFacts) -> str | None:
    if facts.frobenius_obstacle() or facts.degree <= MAX_SEARCHED_DEGREE:
        return facts.frobenius_obstacle()
    return f"it tabulates all 2^m columns, and so is limited to m up to {MAX_SEARCHED_DEGREE}"


def choose_searched_table(
    facts: CurveFacts, table_size: SupportsIndex | None = None, table: Iterable[Any] | None = None
) -> AnyTable:
    """Returns the searched table of that size, and by default the cheapest. Where none is known,
    it returns the paper's."""
    m, bits = facts.degree, facts.q.bit_length()
    found = records(m, "carrying")
    if table is None and table_size is None:
        if not found:
            return fitted_table(facts, 36)
        table_size = min(found, key=lambda L: L + bits * Fraction(found[L]["average"]))
    if table is None and (size := integer(table_size, "the table size L")) in found:
        return recorded_table(m, "carrying", size)
    return choose_table(facts, table_size, table)


def choose_lookahead_table(
    facts: CurveFacts, table_size: SupportsIndex | None = None, table: Iterable[Any] | None = None
) -> AnyTable:
    """Returns the table of that size whose optimal covers are shortest, or where none is known the
    paper's. The tables of the beam search have heavy entries, whose carries die out too slowly."""
    if table is None and table_size is None:
        # By the clock, an entry beyond the sixth pays for each 44 bits of the digits, up to 11.
        most = min(max(6, fitted_table(facts, 44).L), 11)
        table_size = min(fitted_table(facts, 28).L, most)
    found = records(facts.degree, "optimal")
    if table is None and (size := integer(table_size, "the table size L")) in found:
        return recorded_table(facts.degree, "optimal", size)
    return choose_table(facts, table_size, table)
