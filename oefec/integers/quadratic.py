"""Endomorphisms as imaginary quadratic integers, and the ring that several of them span.

Let pi be the Frobenius map of the whole field. It commutes with every endomorphism over that field,
so unless pi is an integer they all lie in Q(pi). Those that kill every point of the curve are the
multiples of pi - 1 (Lenstra, "Complex multiplication structure of elliptic curves").
"""

from collections.abc import Sequence
from math import gcd, isqrt
from typing import NamedTuple

from oefec.integers.recoding.ring import FrobeniusRing, Pair

_MOST_SMALL_BITS = 24


class Quadratic(NamedTuple):
    """(trace + sign * sqrt(trace^2 - 4 norm)) / 2. The root is that for which pi has the sign 1.
    The sign is 0 for an integer, and wherever it cannot be compared with that of pi."""

    trace: int
    norm: int
    sign: int

    @property
    def discriminant(self) -> int:
        return self.trace**2 - 4 * self.norm

    def power(self, n: int) -> "Quadratic":
        x, y = FrobeniusRing(self.norm, self.trace).power(n)
        sign = self.sign * ((y > 0) - (y < 0)) if self.discriminant else 0
        return Quadratic(2 * x + y * self.trace, self.norm**n, sign)


def signed_as_pi(trace: int, norm: int, n: int, factor: int = 1) -> tuple[Quadratic, Quadratic]:
    """A number of this trace and norm, and pi, which is its n-th power times a factor of +-1."""
    power = Quadratic(trace, norm, 1).power(n)
    pi = Quadratic(factor * power.trace, power.norm, abs(power.sign))
    return Quadratic(trace, norm, factor * power.sign), pi


def trace_candidates(norm: int, r: int, small_norm: int, factor: Quadratic) -> list[int]:
    """The traces that a number of this norm can have, if its r-th power is `factor` times a number
    of the small norm. All three lie in one quadratic field."""
    if small_norm.bit_length() > _MOST_SMALL_BITS:
        raise ValueError(
            "the degree of the formula, raised to the order of its Frobenius map, is limited to "
            f"2^{_MOST_SMALL_BITS}"
        )
    import flint

    t = flint.fmpz_poly([0, 1])
    before, lucas = flint.fmpz_poly([2]), t  # the trace of a power, as a polynomial in the trace
    for _ in range(r - 1):
        before, lucas = lucas, t * lucas - norm * before
    of_power, bound = set[int](), isqrt(4 * small_norm)
    for small_trace in range(-bound, bound + 1):
        square = (small_trace**2 - 4 * small_norm) * factor.discriminant
        if (root := isqrt(square)) ** 2 == square:
            of_power |= {(small_trace * factor.trace + s) // 2 for s in (root, -root)}
    roots = {int(root) for value in of_power for root, _ in (lucas - value).roots()}
    return sorted(root for root in roots if root**2 <= 4 * norm)


def can_be_combined(numbers: Sequence[Quadratic]) -> bool:
    """Whether it is known how these endomorphisms, which are all different, multiply."""
    signs = [number.sign for number in numbers if number.discriminant]
    return len(signs) <= 1 or all(signs)


class Span(NamedTuple):
    """A ring Z[theta] of endomorphisms. The pair (x, y) is x + y theta."""

    ring: FrobeniusRing  # with theta in the place of phi
    elements: list[Pair]
    annihilator: Pair  # its multiples kill every point
    order: int  # the number of points


def span(pi: Quadratic, numbers: Sequence[Quadratic]) -> Span:
    """The sums of multiples of 1, pi and these endomorphisms, which are all different. That is a
    ring, as is every lattice of quadratic integers that holds 1, and its discriminant is the
    greatest common divisor of theirs."""
    if not can_be_combined(numbers):
        raise ValueError(
            "these endomorphisms cannot be used together: the curve is supersingular, where they "
            "need not commute, or its points do not show how they are related; use one of them"
        )
    order = pi.norm + 1 - pi.trace
    has_pi = not pi.discriminant or all(number.sign for number in numbers if number.discriminant)
    spanning = [*numbers, pi] if has_pi else numbers
    discriminant = -gcd(*(number.discriminant for number in spanning)) or -4  # any, for integers
    parity = discriminant % 2

    def pair(number: Quadratic) -> Pair:
        y = isqrt(number.discriminant // discriminant) * (number.sign or 1)
        return (number.trace - parity * y) // 2, y

    x, y = pair(pi) if has_pi else (order + 1, 0)
    ring = FrobeniusRing((parity - discriminant) // 4, parity)
    return Span(ring, [*map(pair, numbers)], (x - 1, y), order)
