"""Which points of an array lie in the curve's subgroup."""

from collections.abc import Iterator
from math import gcd
from operator import add
from typing import Any

from oefec._base.array import CHUNK
from oefec._base.counting import as_check, uncounted
from oefec._base.lazy_numpy import np
from oefec._base.threads import Tick, check_threads, count_threads, share
from oefec.arithmetic.chains import conjugate_product
from oefec.batches.many import planned_products
from oefec.batches.native import batches_of
from oefec.engine.engine import Engine


def are_in_subgroup(array: Any, threads: object) -> Any:
    """Whether the subgroup's order kills each point. The array remembers if it kills them all."""
    check_threads(threads)
    if not len(array) or array.known.in_subgroup:
        return np.ones(len(array), bool)
    engine: Engine = array.engine
    with uncounted():
        n, order = engine.orders.subgroup_order(), engine.orders.is_known and engine.orders.order
    with as_check():
        if n == order:
            members = np.ones(len(array), bool)
        elif _is_kernel_of_trace(engine, n):
            members = _have_trace_zero(array, threads)
        else:
            members = planned_products(n, array, threads).is_zero()
    if members.all():
        array.known = array.known._replace(in_subgroup=True)
    return members


def _is_kernel_of_trace(engine: Engine, n: int) -> bool:
    """The trace kills #E(GF(q^m)) / #E(GF(q)) points. If those are n, and n is prime to the
    other factor, then n kills the same ones."""
    facts = engine.facts
    if facts.degree == 1 or not facts.is_countable:
        return False
    small = facts.ring.curve_order(1)
    return n * small == facts.ring.curve_order(facts.degree) and gcd(n, small) == 1


def _have_trace_zero(array: Any, threads: object) -> Any:
    """A few additions, where a product takes dozens."""
    engine, members = array.engine, np.empty(len(array), bool)
    m = engine.facts.degree

    def fill(parts: Iterator[slice], _: Tick) -> None:
        for part in parts:
            members[part] = conjugate_product(add, type(array).frobenius, array[part], m).is_zero()

    workers = count_threads(threads, len(array), len(array) * m.bit_length())
    share(fill, len(array), CHUNK, workers if batches_of(engine).releases_gil else 1, "Adding")
    return members
