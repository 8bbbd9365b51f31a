"""Uncounted arithmetic in GF(p)[x] / f, for a field's constants and for very high degrees.

A polynomial is packed into one integer, a slot a coefficient (Kronecker substitution), so that
Python's integers do the work.
"""

from collections.abc import Sequence

from oefec.arithmetic.chains import binary_power


class PackedRing:
    def __init__(self, p: int, modulus: Sequence[int]) -> None:
        self.p = p
        self.degree = m = len(modulus) - 1
        # A slot holds a sum of m + 1 products, and that times the reciprocal of p.
        sum_bits = ((m + 1) * p * p).bit_length()
        self._slot_bytes = (2 * sum_bits + 8) // 8
        self._slot = slot = 8 * self._slot_bytes
        self._shift = sum_bits + p.bit_length()
        self._reciprocal = (1 << self._shift) // p + 1
        ones = ((1 << slot * (2 * m + 1)) - 1) // ((1 << slot) - 1)
        self._quotient_mask = ones * ((1 << slot - self._shift) - 1)
        self._low_mask = (1 << slot * m) - 1
        self.modulus = self.pack(modulus)
        self._tail = self.pack([-c % p for c in modulus[:-1]])
        # x^(2m) div f = x^m + (x^m tail div f), whose second part is as short as the tail.
        self._barrett = self._divide(self._tail << slot * m, self.modulus)[0]
        self.x = self._divide(1 << slot, self.modulus)[1]

    def pack(self, coefficients: Sequence[int]) -> int:
        size = self._slot_bytes
        return int.from_bytes(
            b"".join([c.to_bytes(size, "little") for c in coefficients]), "little"
        )

    def unpack(self, a: int) -> tuple[int, ...]:
        size = self._slot_bytes
        data = a.to_bytes(size * self.degree, "little")
        slots = range(0, len(data), size)
        return tuple([int.from_bytes(data[i : i + size], "little") for i in slots])

    def _reduce_slots(self, a: int) -> int:
        return a - self.p * (a * self._reciprocal >> self._shift & self._quotient_mask)

    def subtract(self, a: int, b: int) -> int:
        return self._reduce_slots(a + (self.p - 1) * b)

    def multiply(self, a: int, b: int) -> int:
        size = self._slot * self.degree
        product = self._reduce_slots(a * b)
        high = product >> size
        quotient = self._reduce_slots(high + (high * self._barrett >> size))
        return self._reduce_slots(product + quotient * self._tail & self._low_mask)

    def power(self, a: int, exponent: int) -> int:
        return binary_power(self.multiply, a, exponent) if exponent else 1

    def powers(self, a: int) -> list[int]:
        """1, a, ..., a^(m-1)."""
        result = [1]
        for _ in range(self.degree - 1):
            result.append(self.multiply(result[-1], a))
        return result

    def combine(self, coefficients: Sequence[int], vectors: Sequence[int]) -> int:
        return self._reduce_slots(
            sum(c * v for c, v in zip(coefficients, vectors, strict=True) if c)
        )

    def _degree_of(self, a: int) -> int:
        return (a.bit_length() - 1) // self._slot

    def _divide(self, a: int, b: int) -> tuple[int, int]:
        p, slot, degree = self.p, self._slot, self._degree_of(b)
        inverse = pow(b >> slot * degree, -1, p)
        quotient = 0
        while (top := self._degree_of(a)) >= degree:
            factor = (a >> slot * top) * inverse % p
            quotient |= factor << slot * (top - degree)
            a = self._reduce_slots(a + ((p - factor) * b << slot * (top - degree)))
        return quotient, a

    def invert(self, a: int) -> int:
        """By Euclid's algorithm, for a coprime to the modulus."""
        previous, before, cofactor = self.modulus, 0, 1  # cofactor * (the first a) = a, modulo f
        while self._degree_of(a) > 0:
            previous, (quotient, a) = a, self._divide(previous, a)
            product = self._reduce_slots(quotient * cofactor)
            before, cofactor = cofactor, self.subtract(before, product)
        return self._reduce_slots(cofactor * pow(a, -1, self.p))

    def are_coprime(self, a: int, b: int) -> bool:
        while b:
            a, b = b, self._divide(a, b)[1]
        return self._degree_of(a) == 0
