"""The width-w tau-NAF of Solinas, "Efficient Arithmetic on Koblitz Curves", where tau is the
Frobenius map of a curve over GF(2) with trace 1 or -1."""

from functools import lru_cache

from oefec.integers.recoding.expansion import divide_by_phi
from oefec.integers.recoding.ring import FrobeniusRing, Pair


@lru_cache(maxsize=32)
def representatives(ring: FrobeniusRing, width: int) -> list[Pair]:
    """Finds alpha_u, of least norm among what is u modulo tau^w, for each odd u below 2^(w-1)."""
    modulus = ring.power(width)
    return [ring.least_remainder((u, 0), modulus) for u in range(1, 2 ** (width - 1), 2)]


def tau_digits(ring: FrobeniusRing, value: Pair, width: int) -> list[int]:
    """Finds the width-w tau-NAF of x + y tau, least significant first. A digit is u for alpha_u, -u
    for its negative, or zero, and at most one of any w in a row is not zero.

    It is from Solinas, "Efficient Arithmetic on Koblitz Curves".
    """
    alphas, size, root = representatives(ring, width), 1 << width, 0
    for _ in range(width):  # the integer that tau is modulo tau^w
        root = ring.t * (root * root + 2) % size
    (x, y), digits = value, []
    while x or y:
        digit = (x + y * root + size // 2) % size - size // 2 if x & 1 else 0
        if digit:
            dx, dy = alphas[abs(digit) // 2]
            x, y = (x - dx, y - dy) if digit > 0 else (x + dx, y + dy)
        digits.append(digit)
        _, x, y = divide_by_phi(ring, x, y, 0)
    return digits
