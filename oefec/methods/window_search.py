"""The cyclic window with the freedom of signs, and of carries between columns."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.best_tables import recorded_table, records
from oefec.integers.recoding.carries import MAX_BEAM
from oefec.integers.recoding.covers import as_terms, covers_of
from oefec.integers.recoding.signed import MAX_SEARCHED_DEGREE, AnyTable
from oefec.methods.cyclic_window import choose_table, fitted_table, sum_terms
from oefec.methods.frobenius_digits import digits_of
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
    """Fewer additions than the cyclic window, for a longer recoding."""
    facts, digits = group.facts, digits_of(group, k)
    window = choose_searched_table(facts, table_size, table)
    covers = covers_of(window, facts.solver)
    columns = covers.search(digits, integer(beam, "the beam", least=1, most=MAX_BEAM))
    return sum_terms(group, P, digits, window, [as_terms(window, c) for c in columns], reduce)


def obstacle(facts: CurveFacts) -> str | None:
    if facts.frobenius_obstacle() or facts.degree <= MAX_SEARCHED_DEGREE:
        return facts.frobenius_obstacle()
    return f"it tabulates all 2^m columns, and so is limited to m up to {MAX_SEARCHED_DEGREE}"


def choose_searched_table(
    facts: CurveFacts, table_size: SupportsIndex | None = None, table: Iterable[Any] | None = None
) -> AnyTable:
    """The searched table of that size, by default the cheapest. Failing that, the paper's."""
    m, bits = facts.degree, facts.q.bit_length()
    found = records(m, "carrying")
    if table is None and table_size is None:
        if not found:
            return fitted_table(facts, 36)
        table_size = min(found, key=lambda L: L + bits * Fraction(found[L]["average"]))
    if table is None and (size := integer(table_size, "the table size L")) in found:
        return recorded_table(m, "carrying", size)
    return choose_table(facts, table_size, table)
