"""The multiplicative group: orders, and elements of a given order. An order is kept as its prime
factors, with their exponents."""

from functools import lru_cache
from math import prod
from typing import Any

from oefec._base.arguments import brief
from oefec._base.counting import uncounted
from oefec.arithmetic.interfaces import E, Element, FiniteField
from oefec.arithmetic.special_elements import candidates
from oefec.integers.factoring import Factors, factor, product

FACTORING_SECONDS = 10


def _unit_parts(field: FiniteField[Any]) -> list[int]:
    """p^m - 1 is the product of these values of cyclotomic polynomials."""
    from flint import fmpz_poly

    p, m = field.characteristic(), field.degree()
    return [int(fmpz_poly.cyclotomic(d)(p)) for d in range(1, m + 1) if m % d == 0]


@lru_cache(maxsize=64)
def _factors(parts: tuple[int, ...], seconds: float) -> Factors:
    return factor(parts, seconds)


def _unfactored(rest: int, advice: str) -> ValueError:
    return ValueError(
        f"this needs the prime factors of a divisor of p^m - 1, and a part of "
        f"{rest.bit_length():,} bits was not factored in {FACTORING_SECONDS} s; {advice}"
    )


def order_factors(a: Element, multiple: int | None = None) -> dict[int, int]:
    """Of the order of a != 0, which divides the `multiple`. Only what it needs is factored."""
    if multiple is not None and a**multiple != 1:
        raise ValueError(f"the order of {a} does not divide {brief(multiple)}")
    parts = [multiple] if multiple else _unit_parts(a.parent())
    for part in parts[::-1]:
        if a ** (prod(parts) // part) == 1:
            parts.remove(part)
    for seconds in 0, FACTORING_SECONDS:
        primes, rest = _factors(tuple(parts), seconds)
        if a ** (n := product(primes)) == 1:
            break
    else:
        raise _unfactored(rest, "if you know a multiple of the element's order, pass it")
    found: dict[int, int] = {}
    for r, e in primes.items():
        power = a ** (n // r**e)
        while power != 1:
            power, found[r] = power**r, found.get(r, 0) + 1
    return found


def root_of_unity(field: FiniteField[E], n: int) -> E:
    """Of the order n, which divides p^m - 1: the first among powers of the `candidates`."""
    return field.from_integer(_root_of_unity(field, n))


@lru_cache(maxsize=64)
def _root_of_unity(field: FiniteField[Any], n: int) -> int:
    units = field.order() - 1
    primes, rest = _factors(tuple(_unit_parts(field)) if n == units else (n,), FACTORING_SECONDS)
    if rest > 1:
        raise _unfactored(rest, "zeta(n) gives an element of a smaller order n")
    with uncounted():
        roots = (a ** (units // n) for a in candidates(field) if a)
        return int(next(a for a in roots if all(a ** (n // r) != 1 for r in primes)).to_integer())
