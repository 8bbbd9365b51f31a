"""Primes and powers, by FLINT, which is loaded when it is first needed."""

from itertools import count
from typing import Any


def flint_integer(n: int) -> Any:
    import flint

    return flint.fmpz(n)


def is_prime(n: int) -> bool:
    """The Baillie-PSW test, which is a proof below 2^64."""
    return n > 1 and bool(flint_integer(n).is_probable_prime())


def two_adicity(n: int) -> int:
    return (n & -n).bit_length() - 1


def perfect_power(n: int) -> tuple[int, int]:
    """(b, e) with b^e = n and e as large as can be, for n >= 2."""
    base, exponent = flint_integer(n), 1
    while base.is_perfect_power():
        least = next(e for e in count(2) if base.root(e) ** e == base)
        base, exponent = base.root(least), exponent * least
    return int(base), exponent


def prime_divisors(n: int) -> list[int]:
    """Ascending, for small n such as a degree."""
    return sorted(int(prime) for prime, _ in flint_integer(n).factor())
