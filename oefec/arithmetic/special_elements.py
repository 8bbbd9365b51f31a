"""Constants of a field that the algorithms need. Finding them is never counted.

The caches hold integers, since an element would keep its own back end for an equal field.
"""

import operator
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import accumulate, chain, count
from random import Random
from typing import Any

from oefec._base.counting import uncounted
from oefec.arithmetic.conjugates import degree_of, relative_norm
from oefec.arithmetic.interfaces import E, FiniteField
from oefec.integers.hashing import hash_below
from oefec.integers.primes import two_adicity

_SHIFTS = 256


def candidates(field: FiniteField[E]) -> Iterator[E]:
    """An endless sequence in which to seek an element. It starts as SageMath's does, with the
    generator plus 0, 1, 2 and so on. In a tower all those may lie in a subfield, so hashes
    follow."""
    start, order = field.gen() if field.degree() > 1 else field.zero(), field.order()
    shifts = range(min(order, _SHIFTS) if field.degree() > 1 else order)
    yield from (start + field.from_integer(n) for n in shifts)
    yield from (field.from_integer(hash_below(str(index), order)) for index in count())


def subfield_generator(field: FiniteField[E], degree: int) -> E:
    """An element that has this degree over GF(p). A tower takes its base's if that has one. Else it
    is the first among the norms of the `candidates`, and so that of the generator for a Conway
    modulus."""
    base = field.base_ring()
    if base.degree() % degree == 0:
        return field(subfield_generator(base, degree)) if degree > 1 else field.one()
    with uncounted():
        norms = (relative_norm(a, degree) for a in candidates(field))
        return next(a for a in norms if degree_of(a) == degree)


def twisting_element(field: FiniteField[E]) -> E:
    """A non-square, or in characteristic 2 an element of trace one, of the least subfield that
    has one: that whose degree is the power of two in m."""
    m = field.degree()
    if field.characteristic() == 2:
        element, gather = element_of_trace_one(field), operator.add
    else:
        candidates = iter(field) if m % 2 else _constants_last(field)
        element, gather = next(a for a in candidates if not a.is_square()), operator.mul
    # A trace or a norm of odd degree keeps the property.
    degrees = range(0, m, 1 << two_adicity(m))
    if element.frobenius(degrees.step) == element:
        return element
    conjugates = accumulate(degrees[1:], lambda a, _: a.frobenius(degrees.step), initial=element)
    return field(reduce(gather, conjugates))


def _constants_last(field: FiniteField[E]) -> Iterator[E]:
    """Every element. A search among the constants could take p steps."""
    if field.backends.representation.is_tower:
        return candidates(field)
    p = field.characteristic()
    return map(field.from_integer, chain(range(p, field.order()), range(p)))


def two_power_root_of_unity(field: FiniteField[E]) -> E:
    """A generator of the 2-Sylow subgroup of the units, in odd characteristic."""
    return field.from_integer(_root_of_unity(field))


@lru_cache(maxsize=64)
def _root_of_unity(field: FiniteField[Any]) -> int:
    with uncounted():
        non_square = next(a for a in _constants_last(field) if not a.is_square())
        units = field.order() - 1
        return int((non_square ** (units >> two_adicity(units))).to_integer())


def element_of_trace_one(field: FiniteField[E]) -> E:
    """The first element of the basis with that trace, in characteristic 2."""
    return field.from_integer(1 << _first_of_trace_one(field))


@lru_cache(maxsize=64)
def _first_of_trace_one(field: FiniteField[Any]) -> int:
    with uncounted():
        return next(i for i in count() if field.from_integer(1 << i).trace())


def skew_element(field: FiniteField[E], half: int) -> E:
    """A non-zero element that the p^half-power map negates."""
    return field.from_integer(_alternating_sum(field, half))


@lru_cache(maxsize=64)
def _alternating_sum(field: FiniteField[Any], half: int) -> int:
    """Of the conjugates of a random element. That vanishes for one element in p^half, but for
    nearly every power of x if the modulus is sparse."""
    total, rng = field.zero(), Random(0)
    with uncounted():
        while not total:
            conjugate = field.random_element(rng)
            for _ in range(field.degree() // half):
                total, conjugate = conjugate - total, conjugate.frobenius(half)
    return int(total.to_integer())
