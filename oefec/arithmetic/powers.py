"""Exponentiation, after Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
Exponentiation over GF(p^m)". His algorithms start from B = 1, and count its products too. The
numbers in the margin are their lines."""

from collections.abc import Callable
from typing import Any

from oefec.arithmetic.interfaces import E, FiniteField


def binary(A: E, e: int) -> E:
    """Computes A^e from the highest bit of e down. It is Lee's Algorithm 1 without the first
    squaring and product, which act on 1."""
    B: E = A if e else A.parent().one()
    for e_i in f"{e:b}"[1:]:
        B = B**2
        if e_i == "1":
            B = B * A
    return B


def square_and_multiply(A: E, e: int) -> E:
    """Computes A^e with a squaring for each bit of e, and a product for each one.

    It is Algorithm 1 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)".
    """
    B: E = A.parent().one()  # 1
    for i in reversed(range(e.bit_length())):  # 2
        B = B**2  # 3
        if e >> i & 1:  # 4
            B = B * A
    return B  # 6


def by_frobenius(A: E, e: int) -> E:
    """Computes A^e from the s digits of e in base p. Digit i is an exponent of the conjugate T_i,
    which is cheap to find, and all the digits share their t squarings.

    It is Algorithm 5 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)".
    """
    p = A.parent().characteristic()
    digits = [e % p]
    while e := e // p:
        digits.append(e % p)
    s, t = len(digits), p.bit_length()

    T = [A]  # 1
    for i in range(1, s):
        T.append(T[i - 1].frobenius())
    B: E = A.parent().one()  # 2
    for j in reversed(range(t)):  # 3
        B = B**2  # 4
        for i in reversed(range(s)):  # 5
            if digits[i] >> j & 1:  # 6
                B = B * T[i]
    return B  # 9


def by_frobenius_fixed(A: E, _u: int) -> E:
    """Computes A^u for the exponent u of a square root, which is (p^m - 3) / 4 or (p^m - 5) / 8.
    Its m digits in base p are e0 and e1 in turn, so two bases are enough.

    It is Algorithm 6 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)".
    """
    e0, e1 = fixed_digits(A.parent().characteristic())  # 1
    return alternating(A, e0, e1)


def fixed_digits(p: int) -> tuple[int, int]:
    """Returns the digits e0 and e1 of line 1."""
    if p % 4 == 3:
        return (p - 3) // 4, (3 * p - 1) // 4
    return (p - 5) // 8, (5 * p - 1) // 8


def alternating(A: E, e0: int, e1: int) -> E:
    """Computes A^e for odd m, where the m digits of e in base p are e0 and e1 in turn."""
    m, t = A.parent().degree(), A.parent().characteristic().bit_length()

    T0 = T1 = A  # 2: T0 = A A^(p^2) ... A^(p^(m-1)), and T1 = A^p A^(p^3) ... A^(p^(m-2))
    if m > 1:
        T1 = conjugate = A.frobenius()
        for _ in range(3, m, 2):
            conjugate = conjugate.frobenius().frobenius()
            T1 = T1 * conjugate
        T0 = A * T1.frobenius()
    B: E = A.parent().one()  # 3
    for j in reversed(range(t)):  # 4
        B = B**2  # 5
        if e0 >> j & 1:  # 6
            B = B * T0
        if e1 >> j & 1 and m > 1:  # 7: for m = 1, T1 is an empty product
            B = B * T1
    return B  # 9


def root_exponent(field: FiniteField[Any], purpose: str) -> int:
    """Returns Lee's u, which is (p^m - 3) / 4 or (p^m - 5) / 8."""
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
