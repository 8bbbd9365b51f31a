"""Z[phi], where the Frobenius map satisfies phi^2 = t phi - q."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from math import gcd, prod
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # (x, y) is x + y phi


@dataclass(frozen=True)
class FrobeniusRing:
    q: int
    t: int

    def multiply(self, a: Pair, b: Pair) -> Pair:
        top = a[1] * b[1]
        return a[0] * b[0] - self.q * top, a[0] * b[1] + a[1] * b[0] + self.t * top

    def norm(self, a: Pair) -> int:
        x, y = a
        return x * x + self.t * x * y + self.q * y * y

    def conjugate(self, a: Pair) -> Pair:
        return a[0] + self.t * a[1], -a[1]

    def evaluate(self, digits: Iterable[int]) -> Pair:
        """The sum of digits[i] phi^i."""
        x = y = 0
        for digit in reversed(list(digits)):
            x, y = digit - self.q * y, x + self.t * y
        return x, y

    def power(self, n: int) -> Pair:
        return self.evaluate([0] * n + [1])

    def full_modulus(self, m: int) -> Pair:
        """phi^m - 1, which kills every point over GF(q^m)."""
        x, y = self.power(m)
        return x - 1, y

    def trace_modulus(self, m: int) -> Pair:
        """1 + phi + ... + phi^(m-1), which kills the points of trace zero."""
        return self.evaluate([1] * m)

    def annihilator(self, m: int, trace_zero: bool) -> Pair:
        return self.trace_modulus(m) if trace_zero else self.full_modulus(m)

    def curve_order(self, m: int) -> int:
        """#E(GF(q^m)) = q^m + 1 - V_m, by the Lucas sequence V_(i+1) = t V_i - q V_(i-1)."""
        previous, current = 2, self.t
        for _ in range(m - 1):
            previous, current = current, self.t * current - self.q * previous
        return int(self.q**m) + 1 - current

    def cyclotomic_norms(self, m: int) -> dict[int, int]:
        """The norm of the d-th cyclotomic polynomial at phi, for each d that divides m. Their
        product is `curve_order(m)`."""
        norms: dict[int, int] = {}
        for d in (d for d in range(1, m + 1) if m % d == 0):
            norms[d] = self.curve_order(d) // prod(norms[e] for e in norms if d % e == 0)
        return norms

    def reciprocal(self, m: int) -> list[int]:
        """The coefficients of 1 / (x^2 - t x + q) modulo x^m - 1, times `curve_order(m)`. With
        x^m - 1 = Q (x^2 - t x + q) + r + s x, they follow from the norm of r + s x."""
        r, s = self.full_modulus(m)
        quotient = [self.power(m - 1 - i)[1] for i in range(m)]
        shifted = zip(quotient, [0, *quotient], strict=False)
        products = [s * lower - (r + self.t * s) * same for same, lower in shifted]
        return [products[0] + s * s, *products[1:]]

    def remainder(self, a: Pair, modulus: Pair) -> Pair:
        """a less the multiple of the modulus that is nearest, coordinate by coordinate, in a
        basis 1, phi - s with s near t / 2, which is almost orthogonal."""
        norm = self.norm(modulus)
        x, y = self.multiply(a, self.conjugate(modulus))
        s = self.t // 2
        v = (2 * y + norm) // (2 * norm)
        u = (2 * (x + s * y) + norm) // (2 * norm) - s * v
        multiple = self.multiply((u, v), modulus)
        return a[0] - multiple[0], a[1] - multiple[1]

    def least_remainder(self, a: Pair, modulus: Pair) -> Pair:
        """That basis is reduced, so the remainder of least norm is a neighbour of this one."""
        (x, y), s = self.remainder(a, modulus), self.t // 2
        steps = ((u - s * v, v) for u, v in product((0, 1, -1), (0, 1, -1)))
        offsets = (self.multiply(modulus, step) for step in steps)
        return min(((x + dx, y + dy) for dx, dy in offsets), key=self.norm)

    def reduction(self, modulus: Pair) -> Callable[[int], Pair]:
        """The same for integers, in the basis 1, phi: Lemma 3 of Lee, Chee, Hwang and Ryou."""
        (r, s), norm = modulus, self.norm(modulus)
        r_ts, qs, half = r + self.t * s, self.q * s, norm // 2

        def remainder(k: int) -> Pair:
            u, v = (r_ts * k + half) // norm, (half - s * k) // norm
            return k - r * u + qs * v, -s * u - r_ts * v

        return remainder

    def in_ideal(self, a: Pair, generators: Iterable[Pair]) -> bool:
        """The ideal is a lattice of full rank, whose index a lowers unless it is a member."""
        vectors = [v for g in generators for v in (g, self.multiply(g, (0, 1)))]
        index = gcd(*(_cross(u, v) for u in vectors for v in vectors))
        return all(_cross(a, v) % index == 0 for v in vectors)


def _cross(a: Pair, b: Pair) -> int:
    return a[0] * b[1] - a[1] * b[0]
