"""Factoring by FLINT, within a limit on time.

FLINT holds the GIL and cannot be interrupted. So only a short first pass runs in this process, and
each longer one runs in another.
"""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from math import prod
from typing import NamedTuple

from oefec._base.processes import run_apart
from oefec._base.progress import progress
from oefec.integers.primes import flint_integer, is_prime


class Factors(NamedTuple):
    primes: dict[int, int]
    rest: int  # composite, or 1 once the factoring is complete

    @property
    def largest_prime(self) -> int | None:
        """None if the rest could hold a larger one, or if there is no factor."""
        largest = max(self.primes, default=0)
        return largest if largest and largest >= self.rest // 2 else None


def product(primes: Mapping[int, int]) -> int:
    """The number that has these primes, with these exponents."""
    return prod(prime**exponent for prime, exponent in primes.items())


def factor(parts: Iterable[int], seconds: float) -> Factors:
    """Factors the product of the parts, as far as it gets in about that time."""
    deadline = time.monotonic() + seconds
    pieces: Counter[int] = Counter()
    for part in parts:
        pieces.update(_pieces(part, 32 if part.bit_length() <= 512 else 20))
    with progress("Factoring") as advance, suppress(TimeoutError):
        for effort in count(48, 8):
            if not (composites := sorted(n for n in pieces if not is_prime(n))):
                break
            for n in composites:
                if (left := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                found, times = run_apart(_pieces, n, effort, seconds=left, tick=advance), pieces[n]
                del pieces[n]
                pieces.update({piece: times * exponent for piece, exponent in found.items()})
    primes = {n: exponent for n, exponent in pieces.items() if is_prime(n)}
    return Factors(primes, prod(n**exponent for n, exponent in pieces.items() if n not in primes))


def _pieces(n: int, effort: int) -> Counter[int]:
    """Factors of n, which may be composite. The elliptic curve method looks for those of up to
    `effort` bits, unless the quadratic sieve would finish n in about the same time."""
    number = flint_integer(n)
    found = (
        number.factor() if n.bit_length() <= 3 * effort + 36 else number.factor_smooth(effort, 0)
    )
    pieces: Counter[int] = Counter()
    for piece, exponent in found:
        pieces[int(piece)] += exponent
    return pieces
