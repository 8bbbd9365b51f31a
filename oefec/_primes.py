"""Primality and factoring. SymPy takes far longer to import than a field takes to build, so
word-sized questions are answered without it."""

import time
from collections import Counter
from itertools import count
from typing import NamedTuple

from oefec._progress import progress

# Miller-Rabin to these bases is a proof below 2^64.
_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
TRIAL_LIMIT = 2**14


def is_prime(n: int) -> bool:
    if n >> 64:
        from sympy import isprime

        return bool(isprime(n))
    if n < 2 or any(n % base == 0 for base in _BASES):
        return n in _BASES
    twos = two_adicity(n - 1)
    for base in _BASES:
        power = pow(base, (n - 1) >> twos, n)
        if power != 1 and all(pow(power, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True


def two_adicity(n: int) -> int:
    return (n & -n).bit_length() - 1


def perfect_power(n: int) -> tuple[int, int]:
    """(b, e) with b^e = n and e as large as can be, for n >= 2."""
    for exponent in filter(is_prime, range(2, n.bit_length())):
        root = _root(n, exponent)
        if root**exponent == n:
            base, rest = perfect_power(root)
            return base, rest * exponent
    return n, 1


def _root(n: int, exponent: int) -> int:
    """The root rounded down, by Newton's method from above."""
    root = 1 << -(-n.bit_length() // exponent)
    while (lower := ((exponent - 1) * root + n // root ** (exponent - 1)) // exponent) < root:
        root = lower
    return root


def prime_divisors(n: int) -> list[int]:
    """For small n, such as a degree."""
    return [d for d in range(2, n + 1) if n % d == 0 and is_prime(d)]


class Factors(NamedTuple):
    primes: dict[int, int]
    rest: int  # composite, or 1 once the factoring is complete


def factor(parts: list[int], seconds: float) -> Factors:
    """Factors the product of the parts, as far as it gets in about that time."""
    primes: Counter[int] = Counter()
    composites: list[int] = []

    def file(n: int) -> None:
        if is_prime(n):
            primes[n] += 1
        elif n > 1:
            base, exponent = perfect_power(n)
            if exponent == 1:
                composites.append(n)
            for _ in range(exponent if exponent > 1 else 0):
                file(base)

    for part in parts:
        for divisor in range(2, TRIAL_LIMIT):
            if divisor * divisor > part:
                break
            while part % divisor == 0:
                primes[divisor] += 1
                part //= divisor
        file(part)

    deadline = time.monotonic() + seconds
    with progress("Factoring the order") as advance:
        for attempt in count():
            if not composites or time.monotonic() >= deadline:
                break
            composite = composites.pop(0)
            pieces = _split(composite, attempt)
            if not pieces:
                composites.append(composite)
            for piece in pieces:
                file(piece)
            advance(1)
    rest = 1
    for composite in composites:
        rest *= composite
    return Factors(dict(primes), rest)


def _split(n: int, attempt: int) -> list[int]:
    """One short try at a composite: proper factors whose product is n, or none."""
    from sympy.ntheory import ecm, pollard_rho

    divisor = pollard_rho(n, retries=0, a=attempt + 1, max_steps=2**15 if attempt < 8 else 2**10)
    if not divisor:
        curves = 1 + 1024 // n.bit_length()  # keeps a try short
        try:
            divisor = min(ecm(n, B1=4000, B2=400_000, max_curve=curves, seed=attempt))
        except ValueError:  # these curves did not finish it
            return []
    return [int(divisor), n // int(divisor)]
