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
    """Writes x + y phi as digit + phi (x' + y' phi), with the digit in [least, least + q)."""
    quotient, remainder = divmod(x - least, ring.q)
    return remainder + least, ring.t * quotient + y, -quotient


def least_digit(q: int, signed: bool = True) -> int:
    return -((q - 1) // 2) if signed else 0


def cyclic_digits(
    ring: FrobeniusRing, value: Pair, m: int, quotients: list[Pair] | None = None
) -> list[int]:
    """Finds m digits c_i that give x + y phi modulo phi^m - 1, nearly always in (-q/2, q/2].

    It is Figure 1 of Kobayashi, Hoshino and Aoki, "A Cyclic Window Algorithm for Elliptic Curves
    over OEF", with two changes. Remainders are signed, because theirs need not end if t >= 2. And
    when the place i wraps round, the digit found there joins the next division, and so stays small.

    Each step divides the size by sqrt(q). So after the steps allowed only a rest of the order of q
    can remain, as it does on some tiny fields, and the next two digits absorb it.

    What each step leaves is appended to `quotients`, for those who show the working.
    """
    q, t, least = ring.q, ring.t, least_digit(ring.q)
    i, (x, y), c = 0, value, [0] * m  # Step 1-1
    steps = 2 * (max(abs(x), abs(y)).bit_length() // (q.bit_length() - 1) + 1 + m)
    for _ in range(steps):
        if x == y == 0:  # Step 1-2
            break
        v, remainder = divmod(x + c[i] - least, q)
        c[i] = remainder + least  # Step 1-3
        x, y, i = t * v + y, -v, (i + 1) % m  # Step 1-4
        if quotients is not None:
            quotients.append((x, y))
    c[i] += x
    c[(i + 1) % m] += y
    return c


def exact_digits(ring: FrobeniusRing, value: Pair, signed: bool) -> list[int]:
    """Finds digits that give the value itself, with no reduction."""
    x, y = value
    least = least_digit(ring.q, signed)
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
        raise _never_ends(ring)
    return without_leading_zeros([*digits, x, y])


def _never_ends(ring: FrobeniusRing) -> ValueError:
    return ValueError(
        f"with non-negative digits this expansion never ends (q = {ring.q}, t = {ring.t}); "
        'use digits="signed", or reduce it with wrap=True'
    )


def _lowest_digits(
    ring: FrobeniusRing, value: Pair, count: int, least: int, advance: Callable[[int], None]
) -> tuple[list[int], Pair]:
    """Finds the digits and the rest that `count` divisions by phi would give.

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


def first_remainder(ring: FrobeniusRing, k: int, m: int, trace_zero: bool) -> Pair:
    """What `cyclic_digits` starts from. It acts as k on the points of trace zero, or on all."""
    if trace_zero:
        return ring.remainder((k, 0), ring.trace_modulus(m))
    order = _order(ring, m)
    return k % order if k.bit_length() > order.bit_length() else k, 0


def full_digits(ring: FrobeniusRing, k: int, m: int) -> list[int]:
    """Finds m digits that give k on all points. `expand`, plans and the kernel all use these."""
    return cyclic_digits(ring, first_remainder(ring, k, m, False), m)


def reduced_digits(
    ring: FrobeniusRing, k: int, m: int, trace_zero: bool, signed: bool
) -> list[int]:
    """Finds at most m digits that give k on the points of trace zero, or on all points."""
    digits = cyclic_digits(ring, first_remainder(ring, k, m, trace_zero), m)
    if not signed:
        # A common shift adds a multiple of the trace, which #E(GF(q)) always kills.
        step = 1 if trace_zero else ring.curve_order(1)
        shift = min(digits) // step * step
        digits = [digit - shift for digit in digits]
    return without_leading_zeros(digits)


def unwrapped_digits(
    ring: FrobeniusRing, k: int, n: int, trace_zero: bool, signed: bool
) -> list[int]:
    """Finds the base-phi digits of k modulo r + s phi, constant first. That modulus is
    1 + phi + ... + phi^(n-1) for points of trace zero, and otherwise phi^n - 1. There may be a few
    more than n digits, which lie in (-q/2, q/2], or if not signed in [0, q).

    It is Algorithm 1 of Lee, Chee, Hwang and Ryou, "Improved Scalar Multiplication on Elliptic
    Curves Defined over GF(2^(mn))". On some tiny fields its loop would cycle; there the last two
    digits absorb the rest.
    """
    q, t, (r, s) = ring.q, ring.t, ring.annihilator(n, trace_zero)
    least = least_digit(q, signed)
    g, h = (r + t * s) * k, -s * k  # 1
    N = r * r + t * r * s + q * s * s  # 2
    w, z = (g + N // 2) // N, (h + N // 2) // N  # 3
    x, y = k - r * w + q * s * z, -s * w - (r + t * s) * z  # 4
    C, seen = [], set()  # 5
    while (x or y) and (x, y) not in seen:  # 6
        seen.add((x, y))
        u = (x - least) % q + least  # 7
        v = (x - u) // q  # 8
        x, y = t * v + y, -v  # 9 and 10
        C.append(u)  # 11
    if not signed and (x or y):
        raise _never_ends(ring)
    return without_leading_zeros([*C, x, y])  # 13
