"""The reference arithmetic of GF(p)[x] / f on coefficient tuples, constant first.

It counts its operations in GF(p). A sum of products takes one reduction, and no count here depends
on the operands' values.
"""

from collections import Counter
from collections.abc import Sequence
from operator import mul
from typing import TypeAlias

from propcache.api import cached_property

from oefec._base.counting import record
from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.polynomials import PackedRing
from oefec.arithmetic.prime_field import PrimeField

Coefficients: TypeAlias = tuple[int, ...]

PACKED_DEGREE = 32  # above it, uncounted work uses PackedArithmetic


def _dot(a: Sequence[int], b: Sequence[int]) -> int:
    record("base", "mul", len(a))
    return sum(map(mul, a, b))


def all_terms(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """Multiplies two polynomials of n coefficients with n^2 products, and reduces nothing."""
    sums = [0] * (2 * len(a) - 1)
    for i, a_i in enumerate(a):
        for k, b_j in enumerate(b, i):
            sums[k] += a_i * b_j
        record("base", "mul", len(b))
    return sums


def power_sums(p: int, modulus: Sequence[int]) -> list[int]:
    """The traces of 1, x, ..., x^(m-1), by Newton's identities."""
    m = len(modulus) - 1
    tail, sums = [(i, p - c) for i, c in enumerate(modulus[:m]) if c], [m % p]
    for k in range(1, m):
        terms = (c * (k if m - i == k else sums[k - m + i]) for i, c in tail if m - i <= k)
        sums.append(sum(terms) % p)
    return sums


class Arithmetic:
    def __init__(self, p: int, modulus: Coefficients) -> None:
        self.p, self.prime = p, PrimeField(p)
        self.modulus = modulus
        self.degree = m = len(modulus) - 1
        # x^m is the sum of c x^i over the pairs (i, c).
        self._tail = [(i, p - c) for i, c in enumerate(modulus[:m]) if c]
        self.is_binomial = [i for i, _ in self._tail] == [0]
        self.omega = -modulus[0] % p
        self._images: dict[int, list[int]] = {}
        self._rows: dict[int, list[tuple[list[int], list[int]]]] = {}

    def constant(self, value: int) -> Coefficients:
        return (value % self.p,) + (0,) * (self.degree - 1)

    def add(self, a: Coefficients, b: Coefficients) -> Coefficients:
        p = self.p
        return tuple([(x + y) % p for x, y in zip(a, b, strict=True)])

    def subtract(self, a: Coefficients, b: Coefficients) -> Coefficients:
        p = self.p
        return tuple([(x - y) % p for x, y in zip(a, b, strict=True)])

    def times_integer(self, a: Coefficients, n: int) -> Coefficients:
        """Free at this level, as the papers take a small constant to be."""
        p = self.p
        n %= p
        return tuple([x * n % p for x in a])

    def multiply(self, A: Coefficients, B: Coefficients) -> Coefficients:
        """Computes A B modulo f with n^2 products in GF(p). They are accumulated before they are
        reduced, so that a binomial f = x^n - omega takes only n reductions.

        It is equation (3) of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
        GF(p^n)".
        """
        if not self.is_binomial:
            return self.remainder(all_terms(A, B))
        n, p, omega, C = self.degree, self.p, self.omega, []
        for k in range(n):
            C_k = _dot(B[k::-1], A)  # the sum of A_i B_(k-i) for i up to k
            if k < n - 1:
                C_k += omega * _dot(B[:k:-1], A[k + 1 :])  # of A_i B_(n+k-i) above k
            C.append(C_k % p)
        record("base", "mul_omega", n - 1)
        record("base", "reduce", n)
        return tuple(C)

    def square(self, a: Coefficients) -> Coefficients:
        """Computes a^2 modulo f with m (m + 1) / 2 products in GF(p), since a_i a_j appears twice.
        That is the count in section 2.2 of Lee, and in section 3.2 of Lim and Hwang."""
        sums = [0] * (2 * self.degree - 1)
        for i, a_i in enumerate(a):
            twice, later = 2 * a_i, a[i + 1 :]
            sums[2 * i] += a_i * a_i
            for k, a_j in enumerate(later, 2 * i + 1):
                sums[k] += twice * a_j
            record("base", "mul", 1 + len(later))
        return self.remainder(sums)

    def remainder(self, sums: list[int]) -> Coefficients:
        """Folds at least m unreduced coefficients modulo f, then reduces them modulo p."""
        m, p, tail = self.degree, self.p, self._tail
        folded = range(len(sums) - 1, m - 1, -1)
        for k in folded:
            # A binomial's fold lands below x^m at once; other folds feed each other, and grow.
            high = sums[k] if self.is_binomial else self.reduce(sums[k])
            for i, c in tail:
                sums[k - m + i] += c * high
        record("base", "mul_omega", len(folded) * len(tail))
        record("base", "reduce", m)
        return tuple([total % p for total in sums[:m]])

    def reduce(self, total: int) -> int:
        record("base", "reduce")
        return total % self.p

    def times_omega(self, total: int) -> int:
        record("base", "mul_omega")
        return self.omega * total

    def frobenius(self, a: Coefficients, power: int) -> Coefficients:
        """Computes a^(p^power) for 0 < power < m. The map is linear over GF(p), so it is a matrix,
        which is found once. Modulo x^m - omega, x^(i p) is omega^(i p div m) x^(i p mod m). So each
        row has one weight, and the map takes m - 1 products in GF(p).

        It is section 2.3 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
        Exponentiation over GF(p^m)".
        """
        image = []
        for places, weights in self._frobenius_rows(power):
            if weights == [1]:
                image.append(a[places[0]])
            else:
                image.append(self.reduce(_dot(weights, [a[i] for i in places])))
        return tuple(image)

    def other_conjugates(self, a: Coefficients) -> Coefficients:
        """Computes a^(p + p^2 + ... + p^(m-1)) for m > 1."""
        product = conjugate_product(self.multiply, self.frobenius, a, self.degree - 1)
        return self.frobenius(product, 1)

    def constant_product(self, a: Coefficients, b: Coefficients) -> int:
        """Computes a b, which is known to lie in GF(p). With a binomial, m products give it."""
        if not self.is_binomial:
            return self.multiply(a, b)[0]
        return self.reduce(_dot(a[:1], b) + self.times_omega(_dot(a[1:], b[::-1])))

    def norm(self, a: Coefficients) -> int:
        return self.constant_product(a, self.other_conjugates(a)) if self.degree > 1 else a[0]

    def invert(self, A: Coefficients, subfield: str) -> Coefficients:
        """Computes 1 / A = A^(r-1) / A^r for A != 0, where r = 1 + p + ... + p^(n-1). The norm A^r
        lies in GF(p), where the only inversion is, and A^(r-1) is a product of conjugates.

        It is Bailey and Paar's form of Itoh and Tsujii's inversion, as printed in section 3.3 of
        Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)".
        """
        if self.degree == 1:
            return (self.prime.inverse(A[0], subfield),)
        others = self.other_conjugates(A)  # A^(r-1)
        norm = self.constant_product(A, others)  # A^r
        scale = self.prime.inverse(norm, subfield)
        return tuple([self.prime.multiply(scale, c) for c in others])

    def trace(self, a: Coefficients) -> int:
        return self.reduce(_dot(a, self._power_sums))

    @cached_property
    def _power_sums(self) -> list[int]:
        return power_sums(self.p, self.modulus)

    @cached_property
    def _ring(self) -> PackedRing:
        return PackedRing(self.p, self.modulus)

    def _frobenius_images(self, power: int) -> list[int]:
        """x^(j p^power) for each j, packed."""
        if power not in self._images:
            ring = self._ring
            image = ring.power(ring.x, self.p) if power == 1 else ring.x
            for _ in range(power if power > 1 else 0):
                image = ring.combine(ring.unpack(image), self._frobenius_images(1))
            self._images[power] = ring.powers(image)
        return self._images[power]

    def _frobenius_rows(self, power: int) -> list[tuple[list[int], list[int]]]:
        """The columns and values of the non-zero entries of each row."""
        if power not in self._rows:
            rows = zip(*map(self._ring.unpack, self._frobenius_images(power)), strict=True)
            self._rows[power] = [
                ([j for j, c in enumerate(row) if c], [c for c in row if c]) for row in rows
            ]
        return self._rows[power]


class PackedArithmetic(Arithmetic):
    """The same values from packed integers, for work that is not counted: m^2 steps of Python for
    a product would make degrees in the hundreds unusable."""

    def __init__(self, p: int, modulus: Coefficients) -> None:
        super().__init__(p, modulus)
        self._products_spent: Counter[int] = Counter()  # on each power of the Frobenius map

    def multiply(self, A: Coefficients, B: Coefficients) -> Coefficients:
        ring = self._ring
        return ring.unpack(ring.multiply(ring.pack(A), ring.pack(B)))

    def square(self, a: Coefficients) -> Coefficients:
        return self.multiply(a, a)

    def frobenius(self, a: Coefficients, power: int) -> Coefficients:
        if not any(a[1:]):
            return a
        ring = self._ring
        # A matrix takes m products to build, so powers are used until they have cost as much.
        if self._products_spent[power] < self.degree:
            self._products_spent[power] += power * self.p.bit_length()
            return ring.unpack(ring.power(ring.pack(a), self.p**power))
        return ring.unpack(ring.combine(a, self._frobenius_images(power)))

    def invert(self, A: Coefficients, subfield: str) -> Coefficients:
        return self._ring.unpack(self._ring.invert(self._ring.pack(A)))
