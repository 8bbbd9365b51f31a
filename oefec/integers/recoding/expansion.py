"""Base-phi expansions, after Figure 1 of Kobayashi, Hoshino and Aoki, and Algorithm 1 of Lee, Chee,
Hwang and Ryou.

With remainders in [0, q), as in Figure 1, the procedure sticks at 1 - t + phi when t >= 2. Signed
remainders end on all but some tiny fields, where what is left is absorbed into the digits.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from oefec._base.progress import progress
from oefec.integers.primes import flint_integer
from oefec.integers.recoding.naf import without_leading_zeros
from oefec.integers.recoding.ring import FrobeniusRing, Pair

_LONG_BITS = 4096  # beyond this, halving the work beats dividing by phi a digit at a time
_SHORT_RUN = 64


def divide_by_phi(ring: FrobeniusRing, x: int, y: int, least: int) -> tuple[int, int, int]:
    """x + y phi = digit + phi (x' + y' phi), with the digit in [least, least + q)."""
    quotient, remainder = divmod(x - least, ring.q)
    return remainder + least, ring.t * quotient + y, -quotient


def _least_signed_digit(q: int) -> int:
    return -((q - 1) // 2)


def cyclic_digits(ring: FrobeniusRing, value: Pair, m: int) -> list[int]:
    """m digits that give the value modulo phi^m - 1, nearly always in (-q/2, q/2].

    The place wraps around, and the digit found there joins the next division. Each step divides
    the size by sqrt(q), so after the steps allowed only a rest of the order of q can remain.
    """
    x, y = value
    least = _least_signed_digit(ring.q)
    steps = 2 * (max(abs(x), abs(y)).bit_length() // (ring.q.bit_length() - 1) + 1 + m)
    digits = [0] * m
    for step in range(steps):
        if x == y == 0:
            return digits
        digits[step % m], x, y = divide_by_phi(ring, x + digits[step % m], y, least)
    digits[steps % m] += x
    digits[(steps + 1) % m] += y
    return digits


def exact_digits(ring: FrobeniusRing, value: Pair, signed: bool) -> list[int]:
    """Digits that give the value itself."""
    x, y = value
    least = _least_signed_digit(ring.q) if signed else 0
    small = ring.q << 8  # every cycle lies well inside this
    digits, seen = list[int](), set()
    with progress("Expanding", 2 * x.bit_length() // (ring.q.bit_length() - 1)) as advance:
        while (bits := max(x.bit_length(), y.bit_length())) > _LONG_BITS:
            count = bits // ring.q.bit_length()  # about half of those that are left
            lowest, (x, y) = _lowest_digits(ring, (x, y), count, least, advance)
            digits += lowest
        while (x or y) and (x, y) not in seen:
            if abs(x) < small and abs(y) < small:
                seen.add((x, y))
            digit, x, y = divide_by_phi(ring, x, y, least)
            digits.append(digit)
            advance(1)
    if not signed and (x or y):
        raise ValueError(
            f"with non-negative digits this expansion never ends (q = {ring.q}, t = {ring.t}); "
            'use digits="signed", or reduce it with wrap=True'
        )
    return without_leading_zeros([*digits, x, y])


def _lowest_digits(
    ring: FrobeniusRing, value: Pair, count: int, least: int, advance: Callable[[int], None]
) -> tuple[list[int], Pair]:
    """What `count` divisions by phi give: the digits and the rest.

    The lowest n digits depend only on the value modulo phi^n, so each half of them is found from a
    remainder of half the length. FLINT's integers multiply and divide in nearly linear time.
    """
    digits: list[int] = []

    @cache
    def power(n: int) -> Any:
        if n <= _SHORT_RUN:
            return tuple(map(flint_integer, ring.power(n)))
        return ring.multiply(power(n // 2), power(n - n // 2))

    def take(value: Any, n: int) -> Pair:
        (r, s), norm = power(n), flint_integer(ring.q) ** n
        u, v = (c // norm for c in ring.multiply(value, (r + ring.t * s, -s)))
        multiple = ring.multiply((u, v), (r, s))
        x, y = value[0] - multiple[0], value[1] - multiple[1]
        if n > _SHORT_RUN:
            x, y = take(take((x, y), n // 2), n - n // 2)
        else:
            x, y = int(x), int(y)
            for _ in range(n):
                digit, x, y = divide_by_phi(ring, x, y, least)
                digits.append(digit)
            advance(n)
        return u + x, v + y

    x, y = take(value, count)
    return digits, (int(x), int(y))


_order = lru_cache(maxsize=64)(FrobeniusRing.curve_order)


def full_digits(ring: FrobeniusRing, k: int, m: int) -> list[int]:
    """m digits that give k on all points: those of `expand`, of plans and of the kernel alike."""
    order = _order(ring, m)
    return cyclic_digits(ring, (k % order if k.bit_length() > order.bit_length() else k, 0), m)


def reduced_digits(
    ring: FrobeniusRing, k: int, m: int, trace_zero: bool, signed: bool
) -> list[int]:
    """At most m digits that give k on the points of trace zero, or on all points."""
    if trace_zero:
        digits = cyclic_digits(ring, ring.remainder((k, 0), ring.trace_modulus(m)), m)
    else:
        digits = full_digits(ring, k, m)
    if not signed:
        # A common shift adds a multiple of the trace, which #E(GF(q)) always kills.
        step = 1 if trace_zero else ring.curve_order(1)
        shift = min(digits) // step * step
        digits = [digit - shift for digit in digits]
    return without_leading_zeros(digits)


def unwrapped_digits(
    ring: FrobeniusRing, k: int, m: int, trace_zero: bool, signed: bool
) -> list[int]:
    """Algorithm 1. It rounds in the basis 1, phi, and its digits may run a few places past m."""
    return exact_digits(ring, ring.reduction(ring.annihilator(m, trace_zero))(k), signed)
