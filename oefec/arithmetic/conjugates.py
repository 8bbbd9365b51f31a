"""An element over a subfield, which is given by its degree d over GF(p)."""

from itertools import accumulate
from operator import add, mul
from typing import Any

from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.interfaces import E, Element, FiniteField


def lies_in(small: FiniteField[Any], large: FiniteField[Any]) -> bool:
    """Whether the elements of one are taken for those of the other. Two moduli of one degree above
    1 are kept apart, since to mix them is more likely a slip."""
    d, m = small.degree(), large.degree()
    return small.characteristic() == large.characteristic() and m % d == 0 and (d < m or d == 1)


def degree_of(a: Element) -> int:
    """That of the least field that holds it."""
    m = a.parent().degree()
    return next(d for d in range(1, m + 1) if m % d == 0 and a.frobenius(d) == a)


def conjugates(a: E, count: int) -> list[E]:
    """a, a^p, a^(p^2) and so on."""
    return [*accumulate(range(count - 1), lambda c, _: c.frobenius(), initial=a)]


def relative_norm(a: E, d: int) -> E:
    return conjugate_product(mul, type(a).frobenius, a, a.parent().degree() // d, step=d)


def relative_trace(a: E, d: int) -> E:
    return conjugate_product(add, type(a).frobenius, a, a.parent().degree() // d, step=d)


def powers(a: E, count: int) -> list[E]:
    """1, a, a^2 and so on."""
    found: list[E] = [a.parent().one()]
    while len(found) < count:
        found.append(found[-1] * a)
    return found


def minimal_polynomial(a: Element) -> list[int]:
    """Over GF(p), constant first. It is irreducible, and so is the least recurrence of the constant
    terms of the powers of a, which Berlekamp and Massey's algorithm finds."""
    from flint import fmpz_mod_poly_ctx

    terms = [power.coordinates()[0] for power in powers(a, 2 * degree_of(a))]
    return [*map(int, fmpz_mod_poly_ctx(a.parent().characteristic()).minpoly(terms).coeffs())]


def relative_minimal_polynomial(a: E, d: int) -> list[E]:
    """The product of x - c over the distinct conjugates c, constant first."""
    field, conjugate = a.parent(), a
    zero, product = field.zero(), [field.one()]
    while len(product) == 1 or conjugate != a:
        pairs = zip([zero, *product], [*product, zero], strict=True)
        product = [lower - conjugate * same for lower, same in pairs]
        conjugate = conjugate.frobenius(d)
    return product
