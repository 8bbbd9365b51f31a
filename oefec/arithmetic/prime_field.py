"""Inverses and square roots in GF(p), on integers and counted."""

from collections.abc import Sequence
from itertools import count

from propcache.api import cached_property

from oefec._base.counting import record
from oefec.integers.primes import two_adicity

TABLE_BITS = 16  # as OEF_TABLE_BITS
SUBFIELD_INVERSES = ("euclid", "table", "combined")
_DIVISION_GAP = 8  # as DIVISION_GAP of the kernel


def combined_inverse(a: int, p: int) -> int:
    """Computes 1 / a modulo p by binary and Euclidean steps. Of two odd remainders u > v, a step
    takes v from u and shifts the zeros out, which gains about two bits. Where u is much the longer,
    it divides instead. The other cofactor is doubled for each shift, which keeps a s = v 2^k and
    a r = -u 2^k modulo p. All k halvings are made at the end.

    It is the "combination of the binary and integer extended Euclidean algorithms" in section 4.1
    of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)". They say no
    more of it, so the steps are a reconstruction.
    """
    k = two_adicity(a)
    u, v, r, s = p, a >> k, 0, 1
    while v > 1:
        quotient = u // v if u >> _DIVISION_GAP >= v else 1
        u, r = u - quotient * v, r + quotient * s
        zeros = two_adicity(u)
        u, s, k = u >> zeros, s << zeros, k + zeros
        if u < v:
            u, v, r, s = v, u, -s, -r
    for _ in range(k):
        s = (s + s % 2 * p) // 2
    return s % p


class PrimeField:
    def __init__(self, p: int) -> None:
        self.p = p
        self._twos = two_adicity(p - 1)

    def inverse(self, a: int, algorithm: str = "auto") -> int:
        """For a in (0, p), by one of SUBFIELD_INVERSES. "auto" is the quickest in Python."""
        record("base", "inv")
        if algorithm == "combined":
            return combined_inverse(a, self.p)
        return self._inverses[a] if algorithm == "table" else pow(a, -1, self.p)

    @cached_property
    def _inverses(self) -> list[int]:
        """From p = (p div a) a + (p mod a), each inverse follows from a smaller one."""
        p, table = self.p, [0, 1]
        for a in range(2, p):
            table.append(-(p // a) * table[p % a] % p)
        return table

    def multiply(self, a: int, b: int) -> int:
        record("base", "mul")
        record("base", "reduce")
        return a * b % self.p

    def _power(self, a: int, exponent: int) -> int:
        """Counted as the binary method takes it."""
        products = exponent and exponent.bit_length() + exponent.bit_count() - 2
        record("base", "mul", products)
        record("base", "reduce", products)
        return pow(a, exponent, self.p)

    def inverse_root(self, a: int) -> int | None:
        """1 / sqrt(a) for odd p and a != 0; None if a is no square.

        With p - 1 = 2^e t and t odd, a^t is g^x for a g of order 2^e, and a^((t-1)/2) g^(-x/2) is
        the answer. Tonelli and Shanks find x in O(e^2) products; by halves it takes O(e log e).
        """
        guess = self._power(a, self.p >> self._twos + 1)
        odd, *bits = self._logarithm(self.multiply(self.multiply(guess, guess), a), self._twos)
        return None if odd else self._times_unity(guess, bits, 0)

    def _logarithm(self, a: int, length: int) -> list[bool]:
        """The bits of x, lowest first, in a = (g^(2^(e - length)))^x."""
        if length == 1:
            return [a != 1]
        half = length // 2
        low = self._logarithm(self._power(a, 1 << length - half), half)
        return low + self._logarithm(self._times_unity(a, low, self._twos - length), length - half)

    def _times_unity(self, a: int, bits: Sequence[bool], first: int) -> int:
        for i, bit in enumerate(bits, first):
            if bit:
                a = self.multiply(a, self._unity[i])
        return a

    @cached_property
    def _unity(self) -> list[int]:
        """g^(-2^i) for each i below e."""
        p = self.p
        non_square = next(a for a in count(2) if pow(a, p // 2, p) != 1)
        powers = [pow(non_square, p >> self._twos, p)]
        while len(powers) < self._twos:
            powers.append(powers[-1] ** 2 % p)
        return powers
