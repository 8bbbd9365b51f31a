"""What the methods over base-phi digits share.

Each shifts all m digits alike, and so drops a multiple of the trace T of P. With `reduce="trace"`
it is right only where T is zero; "full" adds that multiple back, and is right for every P.
"""

from itertools import zip_longest
from typing import Any

from oefec._base.arguments import one_of
from oefec.integers.recoding.expansion import full_digits
from oefec.integers.recoding.naf import naf
from oefec.methods.horner import Addend, horner
from oefec.methods.trace import trace
from oefec.plans.group import Group


def digits_of(group: Group, k: int) -> list[int]:
    """m digits that give k modulo phi^m - 1."""
    return full_digits(group.facts.ring, k, group.degree)


def needed_trace(group: Group, P: Any, reduce: str) -> Any:
    one_of(reduce, ("trace", "full"), "reduce option")
    return trace(group, P) if reduce == "full" else group.zero


def sum_columns(group: Group, columns: list[list[Addend]], dropped: int, T: Any) -> Any:
    """The columns by Horner's rule, and dropped * T along with them."""
    if T is group.zero:
        return horner(group, columns)
    T = group.normalise(T)
    order = group.facts.ring.curve_order(1)  # T lies in E(GF(q))
    nearest = (dropped + (order - 1) // 2) % order - (order - 1) // 2
    addends = [
        [*(column or []), *([(digit, 0, T)] if digit else [])]
        for column, digit in zip_longest(columns, naf(nearest))
    ]
    return horner(group, addends)
