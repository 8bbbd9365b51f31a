"""What the methods over columns of base-phi digits share.

Each shifts all m digits alike, and so drops a multiple of the trace T of P. With `reduce="trace"`
it is right only where T is zero; "full" adds that multiple back, and is right for every P.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from oefec._base.arguments import one_of
from oefec.integers.recoding.expansion import full_digits
from oefec.integers.recoding.naf import naf
from oefec.integers.recoding.signed import AnyTable
from oefec.integers.recoding.window import Term, vectors_of
from oefec.methods.trace import trace
from oefec.plans.group import Group

TRACE = 0  # the entry of a method's table that holds T; no column or subset is empty


def digits_of(group: Group, k: int) -> list[int]:
    """Finds m digits that give k modulo phi^m - 1."""
    return full_digits(group.facts.ring, k, group.degree)


def needed_trace(group: Group, P: Any, reduce: str) -> Any:
    """Returns the trace of P for `reduce="full"`, and otherwise takes it to be zero."""
    one_of(reduce, ("trace", "full"), "reduce option")
    return trace(group, P) if reduce == "full" else group.zero


def dropped_from(digits: Sequence[int], table: AnyTable, columns: list[list[Term]]) -> int:
    """Finds the one number by which the sum of the columns falls short of every digit."""
    vectors = dict(zip(table, vectors_of(table), strict=True))
    return digits[0] - sum(
        sign * vectors[entry][-i] << j
        for j, terms in enumerate(columns)
        for sign, i, entry in terms
    )


def with_trace(group: Group, columns: list[list[Term]], dropped: int) -> list[list[Term]]:
    """Joins the NAF of `dropped` to the columns as terms in T, which so shares their doublings."""
    order = group.facts.ring.curve_order(1)  # T lies in E(GF(q))
    nearest = (dropped + (order - 1) // 2) % order - (order - 1) // 2
    return [
        [*(terms or []), *([Term(digit, 0, TRACE)] if digit else [])]
        for terms, digit in zip_longest(columns, naf(nearest))
    ]
