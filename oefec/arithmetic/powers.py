"""Exponentiation, after Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
Exponentiation over GF(p^m)". His algorithms start from B = 1, and count its products too."""

from collections.abc import Callable, Sequence
from typing import Any

from oefec._base.progress import progress
from oefec.arithmetic.interfaces import E, FiniteField


def binary(a: E, e: int) -> E:
    """Algorithm 1 without its first squaring and product, which act on 1."""
    if not e:
        return a.parent().one()  # type: ignore[no-any-return]
    return simultaneous([a], [e], e.bit_length() - 1, start=a)


def square_and_multiply(a: E, e: int) -> E:
    """Algorithm 1."""
    return simultaneous([a], [e], e.bit_length())


def by_frobenius(a: E, e: int) -> E:
    """Algorithm 5: the base-p digits of e act on the conjugates of a, and share their squarings."""
    p = a.parent().characteristic()
    conjugates, digits = [a], [e % p]
    while e := e // p:
        conjugates.append(conjugates[-1].frobenius())
        digits.append(e % p)
    return simultaneous(conjugates, digits, p.bit_length())


def by_frobenius_fixed(a: E, _: int) -> E:
    """Algorithm 6, for the exponent u alone, whose base-p digits take two values in turn."""
    return alternating(a, *fixed_digits(a.parent().characteristic()))


def alternating(a: E, even_digit: int, odd_digit: int) -> E:
    """a^e for odd m, where the m base-p digits of e are these two in turn."""
    field = a.parent()
    bits = field.characteristic().bit_length()
    if field.degree() == 1:
        return simultaneous([a], [even_digit], bits)
    odd = conjugate = a.frobenius()
    for i in range(2, field.degree() - 1):
        conjugate = conjugate.frobenius()
        if i % 2:
            odd = odd * conjugate
    return simultaneous([a * odd.frobenius(), odd], [even_digit, odd_digit], bits)


def simultaneous(
    bases: Sequence[E],
    exponents: Sequence[int],
    bits: int,
    start: E | None = None,
) -> E:
    """The product of the powers by the lowest `bits` bits, with one squaring a bit for them all."""
    result = bases[0].parent().one() if start is None else start
    with progress("Raising to a power", bits) as advance:
        for bit in reversed(range(bits)):
            result = result**2
            for base, exponent in zip(bases, exponents, strict=True):
                if exponent >> bit & 1:
                    result = result * base
            advance(1)
    return result


def fixed_digits(p: int) -> tuple[int, int]:
    """e0 and e1 of Algorithm 6."""
    return (p // 4, (3 * p - 1) // 4) if p % 4 == 3 else (p // 8, (5 * p - 1) // 8)


def root_exponent(field: FiniteField[Any], purpose: str) -> int:
    """Lee's u: (p^m - 3) / 4 or (p^m - 5) / 8."""
    order = field.order()
    if order % 8 not in (3, 5, 7):
        raise ValueError(
            f"{purpose} needs p^m = 3 mod 4 or 5 mod 8, and {field} has p^m = {order % 8} mod 8; "
            'use "auto"'
        )
    return order // (4 if order % 4 == 3 else 8)


POWERS: dict[str, Callable[[Any, int], Any]] = {
    "binary": binary,
    "square-and-multiply": square_and_multiply,
    "frobenius": by_frobenius,
    "frobenius-fixed": by_frobenius_fixed,
}
